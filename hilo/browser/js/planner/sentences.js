// The answer in words.

import { BAD_NIGHTS, mean, standardError, surelyLess } from "#planner/measures.js";
import { data } from "#shared/data.js";
import { nameOf } from "#shared/rules.js";
import { callsIn, minutesIn } from "#shared/setup.js";
import { amount, count, counted, isolated, listed } from "#shared/words.js";

/** @import { Suggestion } from "#planner/gentler.js" */
/** @import { Summary } from "#planner/measures.js" */
/** @import { Nights } from "#planner/nights.js" */
/** @import { Setup } from "#shared/data.js" */

const ORDINALS = new Map([
  ["one", "st"],
  ["two", "nd"],
  ["few", "rd"],
  ["other", "th"],
]);

/** @param {Setup} setup */
export function evening(setup) {
  const habits = setup.seats.filter(
    (seat) => seat.like !== "casual" || seat.slips || seat.never_passes,
  );
  const who =
    counted(setup.seats.length, "player") +
    (habits.length ? ` (${habits.length} with habits)` : "");
  return `${who}, ${counted(minutesIn(setup), "minute")}`;
}

/** @param {Summary} numbers */
export function nightsIn100({ over_limit: share, evenings }) {
  if (share === 0 || share === 1) return `${share ? "all" : "none of"} ${count(evenings)} nights`;
  const whole = Math.round(100 * share);
  if (whole % 100 === 0) return `${count(share * evenings)} of ${count(evenings)} nights`;
  const onlyRoundsToGoal = share > BAD_NIGHTS && whole <= 100 * BAD_NIGHTS;
  return `${onlyRoundsToGoal ? "just over " : ""}${counted(whole, "night")} in 100`;
}

/** @param {Setup} setup @param {Nights} nights */
export function whoDrinksMost({ seats }, nights) {
  if (seats.length === 1) {
    return "Playing alone, you are both the average player and the unluckiest.";
  }
  const means = nights.seats.map(mean);
  const [most, least] = [Math.max(...means), Math.min(...means)];
  const top = nights.seats[means.indexOf(most)];
  const leaders = seats.filter((_, seat) => !surelyLess(nights.seats[seat], top));
  if (leaders.length === seats.length || most - least <= data.fairMargin * mean(nights.average)) {
    return "No seat drinks clearly more than the others, so who drinks most is down to the cards.";
  }
  const names = listed(leaders.map(({ name }) => isolated(name)));
  const drink = leaders.length > 1 ? "drink" : "drinks";
  const digits = amount(most) === amount(least) || most < 10 ? 1 : 0;
  return (
    `${names} ${drink} most: about ${count(most, digits)} sips, ` +
    `against ${count(least, digits)} for ${isolated(seats[means.indexOf(least)].name)}.`
  );
}

/**
 * Where the evening falls among the rulebooks' rule sets.
 * @param {Setup} setup
 * @param {Summary} numbers
 */
export function place(setup, { average_player }) {
  const ranked = Object.entries(data.ranking);
  const others = ranked.filter(([name]) => name !== nameOf(setup.rules));
  const harsher = others.filter(
    ([, sips]) => sips[setup.seats.length - 1] > average_player / callsIn(setup),
  ).length;
  let rank = `ranks about ${ordinal(harsher + 1)} for harshness among the`;
  if (harsher === ranked.length) rank = "is gentler than all";
  if (!harsher && others.length === ranked.length) rank = "is harsher than all";
  const { calls } = data.defaults;
  const minutes = counted(minutesIn({ ...setup, minutes: null, calls }), "minute");
  const length =
    callsIn(setup) === calls
      ? ""
      : ` They last ${minutes}, and piles left undrunk flatter whichever evening is shorter.`;
  return (
    `Call for call, this ${rank} ${ranked.length} rule sets that the rulebooks allow. ` +
    `Those are played by the book, at a sip for each card.${length}`
  );
}

/** @param {number} number */
function ordinal(number) {
  return `${number}${ORDINALS.get(new Intl.PluralRules("en", { type: "ordinal" }).select(number))}`;
}

/** @param {Setup} setup @param {Summary} numbers */
export function volume({ ml_per_sip, sips_per_shot, rules }, { average_player, bad_night }) {
  /** @param {number} sips */
  const ml = (sips) =>
    `${(sips * ml_per_sip).toLocaleString("en", { maximumSignificantDigits: 2 })}\u00a0ml`;
  const shots = rules.shot_after ? ` A shot is counted as ${counted(sips_per_shot, "sip")}.` : "";
  return (
    `Assuming ${count(ml_per_sip, 1)}\u00a0ml a sip, the average player drinks ` +
    `${ml(average_player)}, and a bad night is ${ml(bad_night)}.${shots}`
  );
}

/** @param {Setup} setup */
export function standIns({ seats }) {
  const names = seats.filter(
    ({ name, like }) => like === "counter" && data.standIns.includes(name),
  );
  if (!names.length) return "";
  const who = listed(names.map(({ name }) => isolated(name)));
  return `This page has no expert or selfish player. It plays ${who} as a counter of cards.`;
}

/** @param {Setup} setup @param {Nights} nights */
export function method(setup, { average, unluckiest }) {
  /** @param {Float64Array} sample */
  const margin = (sample) =>
    (1.96 * standardError(sample)).toLocaleString("en", { maximumSignificantDigits: 1 });
  const over = unluckiest.map((sips) => (sips > (setup.limit ?? Infinity) ? 100 : 0));
  const limit = standardError(over)
    ? `, and the nights over the limit to ±${margin(over)} in 100`
    : "";
  return (
    `Your browser played ${count(average.length)} evenings of ${counted(callsIn(setup), "call")}, ` +
    `assuming ${counted(setup.seconds_per_call, "second")} a call, from seed ${setup.seed}. At ` +
    `95% confidence, the average player’s sips are good to ±${margin(average)}${limit}.`
  );
}

/**
 * @param {Summary} numbers
 * @param {Suggestion[] | null} suggestions null while they are being tried
 */
export function verdict(numbers, suggestions) {
  const { over_limit } = numbers;
  const now = `The limit is broken on ${nightsIn100(numbers)}.`;
  if (!over_limit) return now;
  if (!suggestions) return `${now} Trying small changes on the same deals…`;
  if (!suggestions.length) return `${now} No small change that was tried clearly helps.`;
  const goal = `${100 * BAD_NIGHTS} in 100`;
  if (over_limit <= BAD_NIGHTS) {
    return `${now} On the same deals, a small change makes that rarer still.`;
  }
  if (suggestions[0].enough) {
    return `${now} On the same deals, one change can bring that to about ${goal} or fewer.`;
  }
  return `${now} No one change is enough to bring that to ${goal}. Apply one, and then look again.`;
}

/** @param {Suggestion} suggestion */
export function effect({ numbers, enough }) {
  return (
    `${enough ? "Broken" : "Not enough alone: broken"} on ${nightsIn100(numbers)}. ` +
    `The unluckiest drinks ${amount(numbers.unluckiest_player)} sips.`
  );
}
