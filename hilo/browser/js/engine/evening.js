// An evening of simulated players: a fixed number of calls, over as many decks as it takes.

import { wholeDeck } from "#engine/cards.js";
import { choose } from "#engine/players.js";

/** @import { Game } from "#engine/game.js" */
/** @import { Habits } from "#engine/players.js" */
/** @typedef {{ shuffled: (cards: number[]) => number[], random: () => number }} Luck */

/**
 * Game after game (R13) or, under `again`, one long game (R14).
 * @param {Game} game one that has not begun
 * @param {Habits[]} players
 * @param {number} calls
 * @param {Luck} luck
 */
export function playEvening(game, players, calls, { shuffled, random }) {
  const whole = wholeDeck(game.rules);
  let callsLeft = calls;
  for (let round = 0; callsLeft > 0; round++) {
    const sameGame = game.rules.again && round > 0;
    if (!sameGame) game.begin(round);
    const deck = shuffled(sameGame ? game.gather() : whole);
    callsLeft -= playDeck(game, players, deck, callsLeft, random);
  }
}

/**
 * Plays until the game is over or the calls are used up, and returns how many were made.
 * @param {Game} game
 * @param {Habits[]} players
 * @param {number[]} deck the first card first
 * @param {number} calls
 * @param {() => number} random
 */
export function playDeck(game, players, deck, calls, random) {
  const next = () => deck[deck.length - game.cardsLeft];
  for (let made = 0; ; made++) {
    while (game.waiting.length && game.cardsLeft) game.lay(next());
    if (game.over || made === calls) return made;
    if (game.mayPass && !players[game.seat].never_passes) game.pass();
    game.call(choose(game, players[game.seat], random), next());
  }
}
