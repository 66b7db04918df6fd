// A sitting is its steps. Everything else is worked out by playing them again through the engine,
// so undoing one is only leaving it off.

import { cardOf, rankOf } from "#engine/cards.js";
import { Game } from "#engine/game.js";
import { chance, likeliest } from "#engine/odds.js";

/** @import { Drink } from "#engine/game.js" */
/** @import { Call } from "#engine/rules.js" */
/** @import { Setup } from "#shared/data.js" */

/**
 * @typedef {{ kind: "lay", value: number }
 *   | { kind: "call", place: number, call: Call, value: number }
 *   | { kind: "turn" | "gift", seat: number }
 *   | { kind: "game" }} Step
 * @typedef {{ chance: number, bestChance: number }} Odds
 * @typedef {Odds & { seat: number, place: number, call: Call, top: number, right: boolean }} Called
 * @typedef {{ game: number, value: number, called?: Called }} Row one for each card turned
 */

/** @param {Setup} setup @param {Step[]} steps */
export function replay({ rules, seats }, steps) {
  const game = new Game(rules, seats.length);
  /** @type {Row[]} */
  const rows = [];
  /** What the last step led to. @type {Drink[]} */
  let drinks = [];
  let [number, reopened, cutShort] = [0, -1, false];

  for (const step of steps) {
    if (step.kind === "gift") {
      redirect(game, drinks, step.seat);
      continue;
    }
    game.drinks = drinks = [];
    reopened = -1;
    cutShort = step.kind === "game" && !game.over;
    if (step.kind === "game") game.begin(++number);
    if (step.kind === "turn") game.pass(step.seat);
    if (step.kind === "lay") {
      game.lay(cardOf(step.value));
      rows.push({ game: number + 1, value: step.value });
    }
    if (step.kind === "call") {
      const { place, call, value } = step;
      const closed = game.piles.findIndex((pile) => !pile.length);
      const odds = { chance: chance(game, step), bestChance: chance(game, likeliest(game)) };
      const before = { seat: game.seat, place, call, top: rankOf(game.top(place)), ...odds };
      rows.push({
        game: number + 1,
        value,
        called: { ...before, right: game.call(step, cardOf(value)) },
      });
      if (game.piles[closed]?.length) reopened = closed;
    }
  }
  const last = steps.findLast(({ kind }) => kind !== "gift");
  return { game, number: number + 1, rows, drinks, reopened, cutShort, last };
}

/** @typedef {ReturnType<typeof replay>} Played */

/**
 * A seat's sips beyond the limit: 0 at it, and negative under it.
 * @param {Setup} setup
 * @param {Game} game
 * @param {number} seat
 */
export const pastLimit = ({ limit, sips_per_shot }, { sips, shots }, seat) =>
  sips[seat] + sips_per_shot * shots[seat] - (limit ?? Infinity);

/**
 * The engine gives to the left, and a real player to anyone.
 * @param {Game} game
 * @param {Drink[]} drinks
 * @param {number} seat
 */
function redirect(game, drinks, seat) {
  for (const gift of drinks.filter(({ cause }) => cause === "gift")) {
    game.sips[gift.seat] -= gift.sips;
    game.sips[seat] += gift.sips;
    gift.seat = seat;
  }
}
