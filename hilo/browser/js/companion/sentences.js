// What has happened, and what to do next, in words.

import { isPlaceholder, present, withId } from "#companion/people.js";
import { JOKER } from "#engine/cards.js";
import { missCosts } from "#engine/odds.js";
import { callsOf, capped, HIGHER_OR_LOWER } from "#engine/rules.js";
import { faceOf, has, titleOf } from "#shared/rules.js";
import { counted, isolated, listed } from "#shared/words.js";

/** @import { Evening, Terms } from "#companion/evening.js" */
/** @import { Person } from "#companion/people.js" */
/** @import { Called, Drink, Event, Replay } from "#companion/replay.js" */
/** @import { Rules } from "#engine/rules.js" */

/** @param {Person} person */
export const named = ({ name }) => isolated(name);

/** As in "the 7". @param {Rules} rules @param {number} value */
export const cardName = (rules, value) => `the ${value === JOKER ? "joker" : faceOf(rules, value)}`;

/** @param {{ sips: number, shots: number }} totals */
export function drunk({ sips, shots }) {
  return shots ? `${counted(sips, "sip")}, ${counted(shots, "shot")}` : counted(sips, "sip");
}

/** @param {number | null} limit */
const limitInWords = (limit) => (limit === null ? "none" : counted(limit, "sip"));

/** The limit and, if shots have been played for, how they count toward it. @param {Evening} evening */
export function limitOf({ limit, sipsPerShot, games }) {
  const shotsCount = limit !== null && games.some(({ rules }) => rules.shot_after);
  const shot = shotsCount ? `, with a shot counted as ${counted(sipsPerShot, "sip")}` : "";
  return limitInWords(limit) + shot;
}

/** @param {Evening} evening */
export function dateOf({ began }) {
  if (began === null) return "Undated evening";
  return new Date(began).toLocaleDateString("en-GB", { dateStyle: "full" });
}

// What has happened

/** @param {Event} event */
export function told(event) {
  switch (event.kind) {
    case "game":
      return `Game ${event.game} is ${titleOf(event.rules)}.`;
    case "lay": {
      const { rules, value, place, drinks } = event;
      const laid = `${faceOf(rules, value)} starts ${pileName(rules, place)}.`;
      return [laid, ...otherDrinks(drinks)].join(" ");
    }
    case "call":
      return toldCall(event);
    case "gift":
      return `${named(event.from)} gives the sip to ${named(event.to)}.`;
    case "turn":
      return `The turn goes from ${named(event.from)} to ${named(event.to)}.`;
    case "people":
      return peopleChanges(event.before, event.after).join(" ") || "Someone away changes place.";
  }
}

/** @param {Called} call */
function toldCall({ rules, person, made, value, right, drinks, reopened }) {
  const said = `${made.call} on ${faceOf(rules, made.top)} and got ${faceOf(rules, value)}`;
  const miss = drinks.find(({ cause }) => cause === "miss");
  const shot = drinks.some(({ cause }) => cause === "shot") ? " and a shot" : "";
  const outcome = right ? "right" : `a miss, for ${counted(miss?.sips ?? 0, "sip")}${shot}`;
  const sentences = [`${named(person)} said ${said}: ${outcome}.`, ...otherDrinks(drinks)];
  if (reopened !== undefined) sentences.push(`Pile ${reopened + 1} is back.`);
  return sentences.join(" ");
}

/** What is drunk for anything but a miss. @param {Drink[]} drinks */
function otherDrinks(drinks) {
  const sentences = drinks.some(({ cause }) => cause === "post") ? ["Everyone takes a sip."] : [];
  for (const { person, cause, sips } of drinks) {
    const amount = counted(sips, "sip");
    if (cause === "gift") sentences.push(`${named(person)} is given ${amount}.`);
    if (cause === "deck") sentences.push(`${named(person)} drinks ${amount} for the last card.`);
  }
  return sentences;
}

/** @param {Rules} rules @param {number} place */
const pileName = (rules, place) => (rules.piles > 1 ? `pile ${place + 1}` : "the pile");

/**
 * The last event worth reading. A new pile is plain to see, and a gift is told with its call.
 * @param {Event[]} events
 */
function latestNews(events) {
  /** @param {Event} event */
  const isNews = (event) =>
    event.kind === "lay" ? event.drinks.length > 0 : event.kind !== "gift";
  return events.findLast(isNews) ?? events[0];
}

/** @param {Replay} replay */
export function news({ events }) {
  const last = events[events.length - 1];
  if (last.kind !== "game" || !last.lastWasCutShort) return told(latestNews(events));
  return `Game ${last.game - 1} ended early, and Undo brings it back. ${told(last)}`;
}

/** Who has just drunk, and is at the limit or over it. @param {Replay} replay */
export function limitNews(replay) {
  const event = latestNews(replay.events);
  const drinkers = "drinks" in event ? event.drinks.map(({ person }) => person) : [];
  const reached = [...new Set(drinkers)].filter(({ id }) => replay.totalsOf(id).pastLimit >= 0);
  if (!reached.length) return "";
  if (reached.length > 1) return `${reached.length} people have reached the limit.`;
  const isOver = replay.totalsOf(reached[0].id).pastLimit > 0;
  return `${named(reached[0])} is ${isOver ? "over" : "at"} the limit.`;
}

// What would change

/**
 * A sentence for each kind of difference. There are none if the two are the same.
 * @param {Person[]} before
 * @param {Person[]} after
 */
export function peopleChanges(before, after) {
  /** @type {string[]} */
  const sentences = [];
  /** @param {Person[]} people @param {string} one what one of them does @param {string} several */
  const tell = (people, one, several) => {
    const verb = people.length > 1 ? several : one;
    if (people.length) sentences.push(`${listed(people.map(named))} ${verb}.`);
  };
  const newcomers = after.filter(({ id }) => !withId(before, id));
  const removed = before.filter(({ id }) => !withId(after, id));
  const leavers = after.filter(({ id, away }) => away && withId(present(before), id));
  const returners = present(after).filter(({ id }) => withId(before, id)?.away);
  tell(newcomers, "joins", "join");
  tell(returners, "is back", "are back");
  tell(leavers, "is away", "are away");
  tell(removed, "is off the list", "are off the list");
  let seatsWereNamed = false;
  for (const person of after) {
    const was = withId(before, person.id) ?? person;
    if (was.name === person.name) continue;
    if (isPlaceholder(was.name)) seatsWereNamed = true;
    else sentences.push(`${named(was)} is now called ${named(person)}.`);
  }

  const stayed = present(before).filter(({ id }) => withId(present(after), id));
  const reseated = after.filter(({ id }) => withId(stayed, id));
  const inOrder = present(after).map(named);
  if (seatsWereNamed) {
    sentences.push(`The players are ${listed(inOrder)}.`);
  } else if (reseated.some(({ id }, position) => id !== stayed[position].id)) {
    sentences.push(`The order is now ${inOrder.join(", ")}.`);
  }
  return sentences;
}

/** @param {Terms} before @param {Terms} after @param {boolean} fromNextGame */
export function termsChanges(before, after, fromNextGame) {
  const sentences = peopleChanges(before.people, after.people);
  if (!has(before.rules, after.rules)) {
    const which = fromNextGame ? "The next game" : "This game";
    sentences.push(`${which} is ${titleOf(after.rules)}.`);
  }
  if (before.limit !== after.limit) {
    const limits = `from ${limitInWords(before.limit)} to ${limitInWords(after.limit)}`;
    sentences.push(`The limit goes ${limits}.`);
  }
  if (before.sipsPerShot !== after.sipsPerShot) {
    sentences.push(`A shot counts as ${counted(after.sipsPerShot, "sip")}.`);
  }
  return sentences;
}

// What comes next

/** @param {Replay} replay */
export function headline({ game, caller }) {
  if (!game.over) return `${named(caller)} to call`;
  if (game.won === null) return "Game over";
  return game.won ? "You beat the deck!" : "The deck wins";
}

/** @param {Replay} replay */
export function prompt(replay) {
  const { game, place, evening } = replay;
  const { rules } = game;
  if (game.over) return "Shuffle all the cards, and tap “Next game”.";
  if (game.waiting.length) return `Tap the card that starts ${pileName(rules, game.waiting[0])}.`;
  const cost = costOfMiss(replay);
  if (place === undefined) return `Tap a pile. ${cost}`;
  if (evening.chosen.call) return `Tap the card turned. ${cost}`;
  if (game.cardsLeft === 1 && rules.game === HIGHER_OR_LOWER) {
    return `Last card. ${cost} Even a right call costs ${capped(rules, game.piles[0].length + 1)}.`;
  }
  return `${game.mayPass && game.seats > 1 ? "Call or pass" : "Tap the call"}. ${cost}`;
}

/**
 * The range of what a miss would cost, over the piles and calls that may still be chosen.
 * @param {Replay} replay
 */
function costOfMiss({ game, place: chosenPlace, openPlaces, evening }) {
  const places = chosenPlace === undefined ? openPlaces : [chosenPlace];
  const calls = evening.chosen.call ? [evening.chosen.call] : callsOf(game.rules);
  const costs = places.flatMap((place) =>
    calls.flatMap((call) => missCosts(game, { place, call })),
  );
  if (!costs.length) return "No card left would be a miss.";
  const least = Math.min(...costs);
  const most = Math.max(...costs);
  const from = least < most ? `${least} to ` : "";
  const shot = game.misses + 1 === game.rules.shot_after ? " and a shot" : "";
  return `A miss costs ${from}${counted(most, "sip")}${shot}.`;
}

/** The parts of these rules that the page does not follow. @param {Rules} rules */
export function leftOut({ suit_bonus, again }) {
  if (suit_bonus) return "This page asks for no suits, so it leaves out the gifts of Suit Bonus.";
  if (again) return "This page follows one pass through the deck. Then shuffle for a new game.";
  return "";
}
