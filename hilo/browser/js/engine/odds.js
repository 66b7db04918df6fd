// What the cards not yet turned make of a call.

import { cardOf, JOKER, LOWEST, rankOf } from "#engine/cards.js";
import { callsOf, judge } from "#engine/rules.js";

/** @import { Game, Move } from "#engine/game.js" */
/** @import { Call } from "#engine/rules.js" */
/** @typedef {(top: number, call: Call) => number} Merit how good a call on a value seems */

/**
 * How many cards lie on the called side of the top card.
 * @param {Int32Array} counts the number of cards of each value
 * @param {number} top
 * @param {Call} call
 */
export function onSide(counts, top, call) {
  let found = 0;
  if (call === "higher") for (let value = top + 1; value < JOKER; value++) found += counts[value];
  if (call === "lower") for (let value = LOWEST; value < top; value++) found += counts[value];
  return found;
}

/**
 * How many cards in the deck would not be a miss.
 * @param {Game} game
 * @param {number} top
 * @param {Call} call
 */
export function rightCards({ rules, unseen, cardsLeft }, top, call) {
  if (top === JOKER) return cardsLeft;
  const ties = call === "same" || rules.ties !== "miss" ? unseen[top] : 0;
  return onSide(unseen, top, call) + ties + unseen[JOKER];
}

/** @param {Game} game @param {Move} move */
export function chance(game, { place, call }) {
  return rightCards(game, rankOf(game.top(place)), call) / game.cardsLeft;
}

/**
 * What this move would cost, for each value in the deck that would make it a miss.
 * @param {Game} game
 * @param {Move} move one that names no suit
 */
export function missCosts(game, move) {
  const top = game.top(move.place);
  const length = game.piles[move.place].length + 1;
  const costs = [];
  for (let value = LOWEST; value <= JOKER; value++) {
    const { right, cost } = judge(game.rules, move, top, cardOf(value), length);
    if (game.unseen[value] && !right) costs.push(cost);
  }
  return costs;
}

/**
 * The move most likely to be right.
 * @param {Game} game
 */
export function likeliest(game) {
  return best(game, callsOf(game.rules), (top, call) => rightCards(game, top, call));
}

/**
 * The move of most merit: among equals, the first pile and then the first call (R19).
 * @param {Game} game
 * @param {Call[]} calls
 * @param {Merit} merit
 * @returns {Move}
 */
export function best(game, calls, merit) {
  const move = { place: 0, call: calls[0], suit: undefined };
  let most = -Infinity;
  // A second pile with the same top is no better, so each value is tried once. This is the
  // planner's hottest loop, which is why the set of those values is a bit mask.
  let tried = 0;
  for (let place = 0; place < game.piles.length; place++) {
    if (!game.piles[place].length) continue;
    const top = rankOf(game.top(place));
    if (tried & (1 << top)) continue;
    tried |= 1 << top;
    for (const call of calls) {
      const score = merit(top, call);
      if (score > most) {
        most = score;
        move.place = place;
        move.call = call;
      }
    }
  }
  return move;
}
