// The answer in words.

import { HIGHER_OR_LOWER } from "#engine/rules.js";
import { idleSettings } from "#planner/idle.js";
import { BAD_NIGHTS, mean, overLimit, standardError, surelyLess } from "#planner/measures.js";
import { ruleSetsIn, SIDES } from "#planner/sides.js";
import { data } from "#shared/data.js";
import { nameOf } from "#shared/rules.js";
import { callsIn, minutesIn } from "#shared/setup.js";
import { amount, count, counted, isolated, listed } from "#shared/words.js";

/** @import { Summary } from "#planner/measures.js" */
/** @import { Outcome } from "#planner/simulate.js" */
/** @import { Setup } from "#shared/data.js" */

const ORDINAL_RULES = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {Setup} setup */
export function evening(setup) {
  const canPass = ruleSetsIn(setup).some(({ game }) => game === HIGHER_OR_LOWER);
  const withHabits = setup.seats.filter(
    (seat) => seat.like !== "casual" || seat.slips > 0 || (seat.never_passes && canPass),
  );
  const habits = withHabits.length ? `, ${withHabits.length} with habits` : "";
  return `${counted(minutesIn(setup), "minute")}, ${counted(setup.seats.length, "player")}${habits}`;
}

/**
 * A sentence for each setting that changes nothing.
 * @param {Setup} setup
 */
export function idle(setup) {
  const found = [];
  for (const [i, rules] of ruleSetsIn(setup).entries()) {
    const reasons = idleSettings(rules);
    const where = setup.versus ? `in ${SIDES[i]}` : "here";
    for (const { key, label } of data.settings) {
      if (reasons[key]) found.push(`“${label}” changes nothing ${where}, because ${reasons[key]}.`);
    }
  }
  return found.join(" ");
}

/** @param {Setup} setup */
export function standIns({ seats }) {
  const replaced = seats.filter(
    ({ name, like }) => like === "counter" && data.standIns.includes(name),
  );
  if (!replaced.length) return "";
  const who = listed(replaced.map(({ name }) => isolated(name)));
  return `This page has no expert or selfish player. It plays ${who} as a counter of cards.`;
}

/**
 * How often the limit is broken. Rounding never makes that seem to be never, always or rare enough.
 * @param {Summary} numbers
 */
export function nightsIn100({ over_limit: share, evenings }) {
  const simulated = `${count(evenings)} simulated nights`;
  if (share === 0) return `none of ${simulated}`;
  if (share === 1) return `all ${simulated}`;
  const in100 = Math.round(100 * share);
  if (in100 === 0 || in100 === 100) return `${count(share * evenings)} of ${simulated}`;
  const onlyRoundsToAim = share > BAD_NIGHTS && in100 <= 100 * BAD_NIGHTS;
  return `${onlyRoundsToAim ? "just over " : ""}${counted(in100, "night")} in 100`;
}

/** @param {Outcome} outcome */
export function whoDrinksMost({ setup: { seats }, sips }) {
  if (seats.length === 1) {
    return "Playing alone, you are both the average player and the unluckiest.";
  }
  const means = sips.seats.map(mean);
  const most = Math.max(...means);
  const least = Math.min(...means);
  const heaviest = sips.seats[means.indexOf(most)];
  const leaders = seats.filter((_, seat) => !surelyLess(sips.seats[seat], heaviest));
  if (leaders.length === seats.length || most - least <= data.fairMargin * mean(sips.average)) {
    return "No seat drinks clearly more than the others, so who drinks most is down to the cards.";
  }
  const names = listed(leaders.map(({ name }) => isolated(name)));
  const drink = leaders.length > 1 ? "drink" : "drinks";
  const decimals = amount(most) === amount(least) || most < 10 ? 1 : 0;
  const lightest = isolated(seats[means.indexOf(least)].name);
  return (
    `${names} ${drink} most: about ${count(most, decimals)} sips, ` +
    `against ${count(least, decimals)} for ${lightest}.`
  );
}

/**
 * Where the evening falls among the rulebooks' rule sets.
 * @param {Outcome} outcome
 */
export function place({ setup, numbers }) {
  const all = Object.entries(data.ranking);
  const others = all.filter(([name]) => name !== nameOf(setup.rules));
  const sipsPerCall = numbers.average_player / callsIn(setup);
  const harsher = others.filter(([, bySize]) => bySize[setup.seats.length - 1] > sipsPerCall);

  const ruleSets = `the rulebooks’ ${all.length} rule sets, in sips a call.`;
  if (harsher.length === all.length) return `This is gentler than all of ${ruleSets}`;
  if (harsher.length === 0 && others.length === all.length) {
    return `This is harsher than all of ${ruleSets}`;
  }
  return `This ranks about ${ordinal(harsher.length + 1)} harshest among ${ruleSets}`;
}

/** @param {number} number */
const ordinal = (number) => `${number}${ORDINAL_ENDINGS[ORDINAL_RULES.select(number)]}`;

/** @param {Outcome} outcome */
export function volume({ setup: { ml_per_sip, sips_per_shot, rules }, numbers }) {
  /** @param {number} sips */
  const ml = (sips) => `${significant(sips * ml_per_sip, 2)}\u00a0ml`;
  const shots = rules.shot_after ? ` A shot is counted as ${counted(sips_per_shot, "sip")}.` : "";
  return (
    `Assuming ${count(ml_per_sip, 1)}\u00a0ml a sip, the average player drinks ` +
    `${ml(numbers.average_player)}, and a bad night is ${ml(numbers.bad_night)}.${shots}`
  );
}

/** @param {Outcome} outcome */
export function eveningsPlayed({ setup, numbers }) {
  return (
    `Your browser played ${count(numbers.evenings)} evenings of ${counted(callsIn(setup), "call")}, ` +
    `assuming ${counted(setup.seconds_per_call, "second")} a call, from seed ${setup.seed}.`
  );
}

/** @param {Outcome} outcome */
export function method(outcome) {
  const { setup, sips } = outcome;
  const overIn100 = overLimit(sips, setup.limit).map((over) => 100 * over);
  const limit = standardError(overIn100)
    ? `, and the nights over the limit to ±${margin(overIn100)} in 100`
    : "";
  return (
    `${eveningsPlayed(outcome)} At 95% confidence, the average player’s sips are good to ` +
    `±${margin(sips.average)}${limit}.`
  );
}

/**
 * Half the width of the 95% interval for a sample's mean.
 * @param {Float64Array} sample
 */
export const margin = (sample) => significant(1.96 * standardError(sample), 1);

/** @param {number} number @param {number} digits */
const significant = (number, digits) =>
  number.toLocaleString("en", { maximumSignificantDigits: digits });
