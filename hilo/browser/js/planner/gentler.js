// The search for a gentler evening: a shorter one, or one small change of rules.

import { keepsLimit, surelyLess } from "#planner/measures.js";
import { nightsIn100 } from "#planner/sentences.js";
import { simulate } from "#planner/simulate.js";
import { clash, extras, has, settingsOf } from "#shared/rules.js";
import { callsIn, minutesIn } from "#shared/setup.js";
import { listed } from "#shared/words.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Outcome } from "#planner/simulate.js" */
/** @typedef {{ title: string, meaning?: string, rules: Rules }} Change */
/** @typedef {{ title: string, meaning?: string, outcome: Outcome }} Suggestion */

const LEAST_SAVING = 0.02; // of the unluckiest player's sips
const ROUNDING_ERROR = 1e-9;
const CAPS = [5, 3, 1];
const MORE_PILES = 3;
/**
 * Whether one of these helps at this table is for the simulation to say. None changes the deck, so
 * all are played on the same deals.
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
 * The evening as it is, if it keeps the limit, or else cut to the most whole minutes that do. It is
 * null if even one minute is too long. Sips only add up as play goes on, so bisection finds it.
 * @param {Outcome} now
 * @param {AbortSignal} signal
 */
export async function longestWithinLimit(now, signal) {
  if (keepsLimit(now.numbers)) return now;
  let longest = null;
  let shortEnough = 0;
  let tooLong = Math.ceil(minutesIn(now.setup));
  while (tooLong - shortEnough > 1) {
    const minutes = Math.floor((shortEnough + tooLong) / 2);
    const setup = { ...now.setup, minutes };
    if (callsIn(setup) === 0) {
      shortEnough = minutes; // at a slow pace, too short for even one call
      continue;
    }
    const outcome = await simulate(setup, signal);
    if (keepsLimit(outcome.numbers)) {
      shortEnough = minutes;
      longest = outcome;
    } else {
      tooLong = minutes;
    }
  }
  return longest;
}

/**
 * The changes of rules that help. Those that keep the limit come first, with the smallest change to
 * the evening on top. The others follow, with the most helpful on top.
 * @param {Outcome} now
 * @param {AbortSignal} signal
 */
export async function gentlerRules(now, signal) {
  /** @type {Suggestion[]} */
  const found = [];
  for (const steps of kindsOfChange(now.setup.rules)) {
    const suggestion = await bestStep(now, steps, signal);
    if (suggestion) found.push(suggestion);
  }
  found.sort(gentlestFirst);
  const enough = found.filter(({ outcome }) => keepsLimit(outcome.numbers));
  const notEnough = found.filter((each) => !enough.includes(each));
  return [...enough.reverse(), ...notEnough];
}

/**
 * The smallest step that keeps the limit, or else the largest that helps at all.
 * @param {Outcome} now
 * @param {Change[]} steps
 * @param {AbortSignal} signal
 */
async function bestStep(now, steps, signal) {
  let best = null;
  for (const { rules, ...words } of steps) {
    if (clash(rules)) continue;
    const outcome = await simulate({ ...now.setup, rules }, signal);
    if (!helps(outcome, now)) continue;
    best = { ...words, outcome };
    if (keepsLimit(outcome.numbers)) break;
  }
  return best;
}

/** @param {Outcome} changed @param {Outcome} now */
function helps(changed, now) {
  const after = changed.numbers;
  const before = now.numbers;
  const sparesUnluckiest =
    surelyLess(changed.sips.unluckiest, now.sips.unluckiest) &&
    after.unluckiest_player <= before.unluckiest_player * (1 - LEAST_SAVING);
  const nothingWorse =
    after.average_player <= before.average_player + ROUNDING_ERROR &&
    after.bad_night <= before.bad_night;
  const visiblyRarer =
    after.over_limit < before.over_limit && nightsIn100(after) !== nightsIn100(before);
  return sparesUnluckiest && nothingWorse && (visiblyRarer || before.over_limit === 1);
}

/** @param {Suggestion} first @param {Suggestion} second */
function gentlestFirst(first, second) {
  const one = first.outcome.numbers;
  const other = second.outcome.numbers;
  return one.over_limit - other.over_limit || one.unluckiest_player - other.unluckiest_player;
}

/**
 * Each kind of change to these rules, as its steps from the smallest to the largest.
 * @param {Rules} rules
 */
function kindsOfChange(rules) {
  const keys = settingsOf(rules.game).map(({ key }) => String(key));
  const caps = CAPS.filter((cap) => cap < (rules.max_sips ?? Infinity)).map((cap) => ({
    title: cap === 1 ? "Drink one sip a miss" : `Cap a pile at ${cap} sips`,
    rules: { ...rules, max_sips: cap },
  }));
  /** @type {Change[][]} */
  const kinds = [caps];
  if (keys.includes("piles")) {
    const piles = rules.piles + MORE_PILES;
    kinds.push([{ title: `Lay out ${piles} piles`, rules: { ...rules, piles } }]);
  }
  for (const settings of WORTH_TRYING) {
    const inThisGame = Object.keys(settings).every((key) => keys.includes(key));
    if (inThisGame && !has(rules, settings)) kinds.push([changeTo(rules, settings)]);
  }
  return kinds;
}

/**
 * A change of settings, titled by what it adds to the rules' name and drops from it.
 * @param {Rules} current
 * @param {Partial<Rules>} settings
 * @returns {Change}
 */
function changeTo(current, settings) {
  const rules = { ...current, ...settings };
  const before = extras(current);
  const after = extras(rules);
  const added = after.find(({ title }) => !before.some((each) => each.title === title));
  const gone = before.filter(({ title }) => !after.some((each) => each.title === title));
  const dropped = listed(gone.map(({ title }) => `“${title}”`));
  if (!added) return { title: `Drop ${dropped}`, rules };
  const title = dropped ? `Swap ${dropped} for “${added.title}”` : `Add “${added.title}”`;
  return { title, meaning: added.meaning, rules };
}
