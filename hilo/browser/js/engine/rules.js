// The settings that this engine plays, and what they make of a call.

import { JOKER, rankOf, suitOf } from "#engine/cards.js";

/**
 * Python's `Rules`, under the same names. Higher or Lower has one pile.
 * @typedef {object} Rules
 * @property {string} game
 * @property {number} piles
 * @property {number} pass_after
 * @property {number} ranks
 * @property {number} suits
 * @property {number} decks
 * @property {string} ties
 * @property {number} tie_cost
 * @property {number | null} lucky_rank
 * @property {number | null} shot_after
 * @property {boolean} suit_bonus
 * @property {boolean} again
 * @property {number | null} max_sips
 * @property {boolean} same_call
 * @property {boolean} miss_ends_turn
 * @property {boolean} aces_low
 * @property {boolean} missed_card_stays
 * @property {boolean} missed_card_counts
 * @property {string} wrong_suit
 * @property {number} jokers
 * @property {boolean} tie_reopens
 */

/** @typedef {"higher" | "lower" | "same"} Call */

export const HIGHER_OR_LOWER = "higher-or-lower";

/** @type {(keyof Rules)[]} */
export const SUPPORTED = [
  "piles",
  "pass_after",
  "ranks",
  "suits",
  "decks",
  "ties",
  "tie_cost",
  "lucky_rank",
  "shot_after",
  "suit_bonus",
  "again",
  "max_sips",
  "same_call",
  "miss_ends_turn",
  "aces_low",
  "missed_card_stays",
  "missed_card_counts",
  "wrong_suit",
  "jokers",
  "tie_reopens",
];

/** @type {Call[]} */
export const HIGHER_LOWER = ["higher", "lower"];
/** @type {Call[]} */
const WITH_SAME = [...HIGHER_LOWER, "same"];

/**
 * A setting that the engine does not know would be ignored, so it is refused.
 * @param {Rules} rules
 */
export function requireSupported(rules) {
  const known = new Set(["game", ...SUPPORTED]);
  const unknown = Object.keys(rules).find((key) => !known.has(key));
  if (unknown) throw new Error(`The browser's engine does not play the setting ${unknown}.`);
}

/** @param {Rules} rules */
export const callsOf = (rules) => (rules.same_call ? WITH_SAME : HIGHER_LOWER);

/**
 * Whether two values tie. Jokers never do (R21).
 * @param {number} top
 * @param {number} value
 */
const isTie = (top, value) => value === top && value !== JOKER;

/**
 * Whether a call is right by the two values alone, whatever suit was named.
 * @param {Rules} rules
 * @param {Call} call
 * @param {number} top
 * @param {number} value
 */
export function isRight(rules, call, top, value) {
  if (top === JOKER || value === JOKER) return true;
  if (value === top) return call === "same" || rules.ties !== "miss";
  return call === (value > top ? "higher" : "lower");
}

/** @param {Rules} rules @param {number} sips */
export const capped = (rules, sips) => Math.min(sips, rules.max_sips ?? sips);

/**
 * The one place that judges a call and prices a miss (R15). Play uses it for the card that was
 * turned, and "A miss costs…" for each card that might be.
 * @param {Rules} rules
 * @param {{ call: Call, suit?: number }} move
 * @param {number} top the card called on
 * @param {number} card the card turned
 * @param {number} length the pile's, with that card
 * @returns {{ right: boolean, tie: boolean, cost: number }} `cost` is in sips, if it is a miss
 */
export function judge(rules, { call, suit }, top, card, length) {
  const tie = isTie(rankOf(top), rankOf(card));
  const wrongSuit = suit !== undefined && rankOf(card) !== JOKER && suit !== suitOf(card);
  const suitMisses = wrongSuit && rules.wrong_suit === "miss";
  const right = isRight(rules, call, rankOf(top), rankOf(card)) && !suitMisses;

  const counted = rules.missed_card_counts ? length : length - 1;
  const cost = capped(rules, counted) * (tie ? rules.tie_cost : 1);
  return { right, tie, cost };
}
