// Small changes that make an evening gentler. None changes the deck, so all meet the same deals.

import { BAD_NIGHTS, summary, surelyLess } from "#planner/measures.js";
import { simulate } from "#planner/nights.js";
import { nightsIn100 } from "#planner/sentences.js";
import { extras, settingsOf } from "#shared/rules.js";
import { callsIn, faultOf, minutesIn } from "#shared/setup.js";
import { counted, listed } from "#shared/words.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Summary } from "#planner/measures.js" */
/** @import { Nights } from "#planner/nights.js" */
/** @import { Setup } from "#shared/data.js" */
/** @typedef {{ title: string, meaning?: string, setup: Setup }} Change */
/** @typedef {Change & { numbers: Summary, enough: boolean }} Suggestion */

const MOST_SUGGESTED = 3;
const LEAST_SAVING = 0.02; // of the unluckiest player's sips
const CAPS = [5, 3, 1];
const SHARES_OF_THE_TIME = [3 / 4, 2 / 3, 1 / 2];
const MORE_PILES = 3;
/**
 * Each is only tried: whether it helps at this table is for the simulation to say.
 * @type {Partial<Rules>[]}
 */
const WORTH_TRYING = [
  { ties: "right" },
  { tie_cost: 1 },
  { lucky_rank: null },
  { shot_after: null },
  { suit_bonus: false },
  { wrong_suit: "free" },
  { missed_card_counts: false },
  { miss_ends_turn: true },
  { pass_after: 2 },
];

/**
 * Those that are enough come first, the mildest of them first, and then those that help most.
 * @param {Setup} setup
 * @param {Nights} nights its own
 * @param {AbortSignal} signal
 */
export async function suggest(setup, nights, signal) {
  const now = summary(nights, setup.limit);
  /** @type {Suggestion[]} */
  const found = [];
  for (const ladder of ladders(setup)) {
    let best;
    for (const change of ladder.filter((each) => !faultOf(each.setup))) {
      const then = await simulate(change.setup, now.evenings, signal);
      const numbers = summary(then, setup.limit);
      if (!surelyLess(then.unluckiest, nights.unluckiest) || !isGentler(numbers, now)) continue;
      best = { ...change, numbers, enough: numbers.over_limit <= BAD_NIGHTS };
      if (best.enough) break;
    }
    if (best) found.push(best);
  }
  const enough = found.filter((each) => each.enough).sort((a, b) => byHarshness(b, a));
  return [...enough, ...found.filter((each) => !each.enough).sort(byHarshness)].slice(
    0,
    MOST_SUGGESTED,
  );
}

/** @param {Summary} then @param {Summary} now */
function isGentler(then, now) {
  const rounding = 1e-9;
  const rarer = then.over_limit < now.over_limit && nightsIn100(then) !== nightsIn100(now);
  return (
    then.unluckiest_player <= now.unluckiest_player * (1 - LEAST_SAVING) &&
    then.average_player <= now.average_player + rounding &&
    then.bad_night <= now.bad_night &&
    (rarer || now.over_limit === 1)
  );
}

/** @param {Suggestion} one @param {Suggestion} other */
function byHarshness({ numbers: one }, { numbers: other }) {
  return one.over_limit - other.over_limit || one.unluckiest_player - other.unluckiest_player;
}

/**
 * Each kind of change, from its smallest step to its largest.
 * @param {Setup} setup
 * @returns {Change[][]}
 */
function ladders(setup) {
  const { rules } = setup;
  const keys = settingsOf(rules.game).map(({ key }) => String(key));
  /** @param {Partial<Rules>} settings */
  const under = (settings) => ({ ...setup, rules: { ...rules, ...settings } });

  const caps = CAPS.filter((cap) => cap < (rules.max_sips ?? Infinity)).map((cap) => ({
    title: cap === 1 ? "Drink one sip a miss" : `Cap a pile at ${cap} sips`,
    setup: under({ max_sips: cap }),
  }));
  const times = SHARES_OF_THE_TIME.map((share) => roundMinutes(share * minutesIn(setup)))
    .map((minutes) => ({
      title: `Stop after ${counted(minutes, "minute")}`,
      setup: { ...setup, minutes },
    }))
    .filter((change) => callsIn(change.setup) < callsIn(setup));
  const piles = rules.piles + MORE_PILES;
  const wider = keys.includes("piles")
    ? [{ title: `Lay out ${piles} piles`, setup: under({ piles }) }]
    : [];
  const others = WORTH_TRYING.filter((settings) =>
    Object.entries(settings).every(
      ([key, value]) => keys.includes(key) && Reflect.get(rules, key) !== value,
    ),
  ).map((settings) => [described(rules, under(settings))]);
  return [caps, times, wider, ...others];
}

/** @param {number} minutes */
const roundMinutes = (minutes) =>
  minutes < 20 ? Math.round(minutes) : 5 * Math.round(minutes / 5);

/**
 * A change of rules, by the names that it adds and drops.
 * @param {Rules} rules
 * @param {Setup} setup
 * @returns {Change}
 */
function described(rules, setup) {
  const [before, after] = [rules, setup.rules].map(extras);
  const added = after.find(({ title }) => !before.some((each) => each.title === title));
  const gone = before.filter(({ title }) => !after.some((each) => each.title === title));
  const dropped = listed(gone.map(({ title }) => `“${title}”`));
  if (!added) return { title: `Drop ${dropped}`, setup };
  const title = dropped ? `Swap ${dropped} for “${added.title}”` : `Add “${added.title}”`;
  return { title, meaning: added.meaning, setup };
}
