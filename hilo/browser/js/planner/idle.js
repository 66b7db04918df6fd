// Settings that are chosen, but that the other settings leave nothing to do. A test holds this to
// Python's `hilo.explain.idle_settings`.

import { deckSize } from "#engine/cards.js";
import { HIGHER_OR_LOWER } from "#engine/rules.js";
import { counted } from "#shared/words.js";

/** @import { Rules } from "#engine/rules.js" */

/**
 * Why each such setting changes nothing.
 * @param {Rules} rules
 */
export function idleSettings(rules) {
  const noTies = rules.suits * rules.decks === 1;
  const oneOfEach = "this deck has one card of each rank";
  const suitCanMiss = rules.suit_bonus && rules.wrong_suit === "miss";
  const longestPile = deckSize(rules) - rules.piles + 1;
  const mostMisses = rules.game === HIGHER_OR_LOWER ? deckSize(rules) - 1 : rules.piles;

  /** @type {Partial<Record<keyof Rules, string>>} */
  const why = {};
  if (rules.ties !== "miss" && noTies) why.ties = oneOfEach;
  if (rules.tie_cost > 1) {
    if (noTies) why.tie_cost = oneOfEach;
    else if (rules.ties !== "miss" && !suitCanMiss) why.tie_cost = "a tie is never a miss";
  }
  if (rules.shot_after && rules.shot_after > mostMisses && !rules.again) {
    why.shot_after = `a game cannot have more than ${counted(mostMisses, "miss", "misses")} in a row`;
  }
  if (rules.max_sips && rules.max_sips >= longestPile) {
    why.max_sips = `no pile can have more than ${longestPile} cards`;
  }
  if (!rules.missed_card_counts && rules.max_sips === 1) {
    why.missed_card_counts = "a pile is worth one sip either way";
  }
  if (rules.wrong_suit === "miss" && !rules.suit_bonus) {
    why.wrong_suit = "nobody names a suit without Suit Bonus";
  }
  if (rules.tie_reopens) {
    if (noTies) why.tie_reopens = oneOfEach;
    else if (rules.again) why.tie_reopens = "no pile is ever closed under Again";
    else if (rules.ties === "miss" && !rules.same_call) why.tie_reopens = "every tie is a miss";
  }
  return why;
}
