// What an address asks of an evening, and the address that describes an evening.

import { isPlaceholder, peopleIn, present, unusedId, withId } from "#companion/people.js";
import { readAddress, writeAddress } from "#shared/address.js";
import { emptySeat, sameName } from "#shared/setup.js";

/** @import { Terms } from "#companion/evening.js" */
/** @import { Person } from "#companion/people.js" */
/** @import { Replay } from "#companion/replay.js" */
/** @import { Rules } from "#engine/rules.js" */
/** @import { Seat, Setup } from "#shared/data.js" */
/** @typedef {ReturnType<typeof readLink>} Link */

const NEEDS_SUITS = {
  part: "wrong_suit=miss",
  why: "This page asks for no suits, so it could not tell a miss from a right call.",
};

/** These rules, without the one setting that this page cannot follow. @param {Rules} rules */
export const playable = (rules) => ({ ...rules, wrong_suit: "free" });

/** @param {string} address */
export function readLink(address) {
  const { setup, problems, stated, fromPlanner } = readAddress(address);
  return {
    setup: { ...setup, rules: playable(setup.rules) },
    problems: setup.rules.wrong_suit === "miss" ? [...problems, NEEDS_SUITS] : problems,
    // Someone who comes from the planner expects the rules that it showed, even if they chose none.
    stated: {
      ...stated,
      rules: stated.rules || fromPlanner,
      sipsPerShot: new URLSearchParams(address).has("sips_per_shot"),
    },
  };
}

/** @param {Setup} setup @returns {Terms} */
export function termsOfSetup({ seats, rules, limit, sips_per_shot }) {
  return { people: peopleIn(seats), rules, limit, sipsPerShot: sips_per_shot };
}

/** @param {Replay} replay @returns {Terms} */
export function termsInForce({ people, evening }) {
  const { nextRules, limit, sipsPerShot } = evening;
  return { people, rules: nextRules, limit, sipsPerShot };
}

/**
 * The evening's terms as the link would have them. What it does not state stays as it is.
 * @param {Link} link
 * @param {Replay} replay
 * @returns {Terms}
 */
export function termsAskedBy({ setup, stated }, replay) {
  const inForce = termsInForce(replay);
  const names = correctedNames(setup.seats, replay);
  return {
    people: stated.seats ? peopleAskedBy(names, replay) : inForce.people,
    rules: stated.rules ? setup.rules : inForce.rules,
    limit: stated.limit ? setup.limit : inForce.limit,
    sipsPerShot: stated.sipsPerShot ? setup.sips_per_shot : inForce.sipsPerShot,
  };
}

/**
 * The seats' names as they are spelt now, since a link may be older than a correction.
 * @param {Seat[]} seats
 * @param {Replay} replay
 */
function correctedNames(seats, { events, people }) {
  const names = seats.map(({ name }) => name);
  const earlier = events.flatMap((event) => (event.kind === "people" ? event.before : []));
  for (const { id, name: oldName } of earlier) {
    const person = withId(people, id);
    const isInUse = people.some(({ name }) => sameName(name, oldName));
    if (!person || isInUse || isPlaceholder(oldName)) continue;
    const seat = names.findIndex((name) => sameName(name, oldName));
    // A link that has both spellings means two people.
    if (seat >= 0 && !names.some((name) => sameName(name, person.name))) names[seat] = person.name;
  }
  return names;
}

/**
 * A link knows people only by name, so it never gives one person's sips to another name.
 * @param {string[]} names
 * @param {Replay} replay
 */
function peopleAskedBy(names, replay) {
  const known = [...replay.people];
  /** @param {string} name */
  const named = (name) => known.find((person) => sameName(person.name, name));
  // A seat without a name is taken by someone already at the table whom the link does not name.
  const unnamed = replay.present.filter((person) => !names.some((name) => named(name) === person));

  /** @type {Person[]} */
  const people = [];
  for (const name of names) {
    let person = named(name) ?? (isPlaceholder(name) ? unnamed.shift() : undefined);
    if (!person) {
      person = { id: unusedId(known), name, away: false };
      known.push(person);
    }
    people.push({ ...person, away: false });
  }
  // Whoever the link leaves out keeps their place in the list, if there is anything to keep.
  for (const [position, person] of replay.people.entries()) {
    const isLeftOut = !people.some(({ id }) => id === person.id);
    if (isLeftOut && (person.away || replay.hasPlayed(person.id))) {
      people.splice(position, 0, { ...person, away: true });
    }
  }
  return people;
}

/**
 * @param {Terms} terms
 * @param {Setup} setup supplies what only the planner uses, such as the minutes and people's habits
 */
export function addressOf({ people, rules, limit, sipsPerShot }, setup) {
  const seats = present(people).map(({ name }, position) => {
    const planned = setup.seats.find((seat) => sameName(seat.name, name));
    return { ...(planned ?? emptySeat(position)), name };
  });
  return writeAddress({ ...setup, seats, rules, limit, sips_per_shot: sipsPerShot });
}
