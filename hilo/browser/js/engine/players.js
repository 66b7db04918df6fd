// The simulated players. They choose as Python's do, and give every gift to the left.

import { JOKER, LOWEST, rankOf, suitOf } from "#engine/cards.js";
import { best, likeliest, onSide } from "#engine/odds.js";
import { HIGHER_LOWER, isRight } from "#engine/rules.js";

/** @import { Game, Move } from "#engine/game.js" */
/** @import { Merit } from "#engine/odds.js" */
/** @import { Call, Rules } from "#engine/rules.js" */

/**
 * @typedef {object} Habits
 * @property {string} like "casual", "tally" or "counter"
 * @property {number | null} remembers how many cards, for a counter who forgets
 * @property {number} slips the chance of saying higher for lower, or the reverse
 * @property {boolean} never_passes
 */

/** @param {Game} game @param {Habits} player @param {() => number} random */
export function choose(game, player, random) {
  const knowsDeck = player.like === "counter" && !player.remembers;
  const move = knowsDeck ? likeliest(game) : guess(game, player);
  if (move.call === "same") return move;
  if (player.slips && random() < player.slips) move.call = opposite(move.call);
  if (game.rules.suit_bonus) {
    move.suit = knowsDeck ? likeliestSuit(game, move) : nextSuit(game, move);
  }
  return move;
}

/**
 * The move of a player who does not know the whole deck.
 * @param {Game} game
 * @param {Habits} player
 */
function guess(game, { like, remembers }) {
  const { rules } = game;
  if (like === "casual") {
    return best(game, HIGHER_LOWER, (top, call) =>
      top === JOKER ? Infinity : ranksOn(rules, top, call),
    );
  }
  const believed = remembers ? byLastCards(game, remembers) : byTally(game);
  return best(game, HIGHER_LOWER, (top, call) => {
    if (top === JOKER) return Infinity;
    // Where a tie is right, only the far side of the top card can hurt.
    return rules.ties === "miss" ? believed(top, call) : -believed(top, opposite(call));
  });
}

/** @param {Call} call @returns {Call} */
const opposite = (call) => (call === "higher" ? "lower" : "higher");

/**
 * How many of the game's ranks lie on the called side.
 * @param {Rules} rules
 * @param {number} top
 * @param {Call} call
 */
function ranksOn(rules, top, call) {
  return call === "higher" ? LOWEST + rules.ranks - 1 - top : top - LOWEST;
}

/**
 * The cards on the called side, for a player who takes the deck to be whole but for the last few.
 * @param {Game} game
 * @param {number} cards
 * @returns {Merit}
 */
function byLastCards({ rules, seen }, cards) {
  const gone = new Int32Array(JOKER + 1);
  for (let i = Math.max(seen.length - cards, 0); i < seen.length; i++) gone[rankOf(seen[i])]++;
  const copies = rules.suits * rules.decks;
  return (top, call) => copies * ranksOn(rules, top, call) - onSide(gone, top, call);
}

/**
 * The cards on the called side, for a player who knows only how many more high cards than low ones
 * are left, and takes that surplus to be spread evenly over the ranks.
 * @param {Game} game
 * @returns {Merit}
 */
function byTally({ rules, unseen, cardsLeft }) {
  const middle = LOWEST + (rules.ranks - 1) / 2;
  let spareHighs = 0;
  for (let value = LOWEST; value < JOKER; value++) {
    spareHighs += Math.sign(value - middle) * unseen[value];
  }
  // An average rank has cardsLeft / ranks cards. A high rank has spareHighs / highOrLowRanks more,
  // and a low rank as many fewer. Both are scaled to whole numbers, so that equal scores are equal.
  const highOrLowRanks = Math.max(rules.ranks - (rules.ranks % 2), 1);
  const perRank = cardsLeft * highOrLowRanks;
  const tilt = spareHighs * rules.ranks;
  return (top, call) => {
    const called = ranksOn(rules, top, call);
    // Where the called side reaches past the middle, its high and low ranks cancel in pairs.
    const uncancelled = Math.min(called, rules.ranks - called);
    return perRank * called + (call === "higher" ? tilt : -tilt) * uncancelled;
  };
}

/** @param {Game} game @param {Move} move */
const nextSuit = (game, { place }) => (suitOf(game.top(place)) + 1) % game.rules.suits;

/**
 * The suit that has lost the fewest cards that would be right.
 * @param {Game} game
 * @param {Move} move
 */
function likeliestSuit(game, { place, call }) {
  const top = rankOf(game.top(place));
  const gone = Array(game.rules.suits).fill(0);
  for (const card of game.seen) {
    if (rankOf(card) !== JOKER && isRight(game.rules, call, top, rankOf(card))) {
      gone[suitOf(card)]++;
    }
  }
  return gone.indexOf(Math.min(...gone));
}
