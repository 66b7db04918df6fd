// Plays written deals through the browser's engine, and gives the rows of Python's tables.

import { cardOf, rankOf } from "#engine/cards.js";
import { playDeck, playEvening } from "#engine/evening.js";
import { Game } from "#engine/game.js";
import { luckOf } from "#engine/luck.js";
import { missCosts } from "#engine/odds.js";

/** @import { Move } from "#engine/game.js" */
/** @import { Habits } from "#engine/players.js" */
/** @import { Rules } from "#engine/rules.js" */
/** @typedef {{ rules: Rules, players: Habits[] }} Table */
/** @typedef {[value: number, suit: number | null][]} Deck */

class Traced extends Game {
  /** @type {unknown[][]} */
  callRows = [];
  /** @type {unknown[][]} */
  drinkRows = [];

  /** @param {Move} move @param {number} card */
  call(move, card) {
    const who = [this.callRows.length + 1, this.seat + 1, move.place + 1];
    const what = [rankOf(this.top(move.place)), move.call === "higher", rankOf(card)];
    const length = this.piles[move.place].length + 1;
    this.drinks = [];
    const right = super.call(move, card);
    this.callRows.push([...who, ...what, right, length, this.cardsLeft, move.call === "same"]);
    this.noteDrinks();
    return right;
  }

  /** @param {number} card */
  lay(card) {
    this.drinks = [];
    super.lay(card);
    this.noteDrinks();
  }

  noteDrinks() {
    for (const { seat, cause, sips, shots } of this.drinks ?? []) {
      this.drinkRows.push([this.callRows.length, seat + 1, cause, sips, shots]);
    }
  }

  get seatRows() {
    return [...this.sips].map((sips, seat) => [sips, this.shots[seat]]);
  }
}

/** @param {Deck} deck */
const packed = (deck) => deck.map(([value, suit]) => cardOf(value, suit ?? 0));
const random = () => 0.5; // these players slip always or never

/** @param {Table & { decks: Deck[] }} setup */
export function games({ rules, players, decks }) {
  return decks.map((deck) => {
    const game = new Traced(rules, players.length);
    playDeck(game, players, packed(deck), Infinity, random);
    const end = [game.cardsLeft, game.piles.filter((pile) => pile.length).length, game.won];
    return { calls: game.callRows, drinks: game.drinkRows, seats: game.seatRows, games: [end] };
  });
}

/** @param {Table & { calls: number, decks: Deck[] }} setup once its decks are used, cards are sorted */
export function evening({ rules, players, calls, decks }) {
  const game = new Traced(rules, players.length);
  const written = decks.map(packed);
  /** @param {number[]} cards */
  const shuffled = (cards) => written.shift() ?? cards.toSorted((a, b) => a - b);
  playEvening(game, players, calls, { shuffled, random });
  return { drinks: game.drinkRows, seats: game.seatRows };
}

/** @param {Rules} rules @param {number[]} values the cards that start the piles */
export function costsOfHigher(rules, values) {
  const game = new Game(rules, 1);
  for (const value of values) game.lay(cardOf(value));
  return missCosts(game, { place: 0, call: "higher" });
}

/** @param {string} seed */
export const firstShuffle = (seed) => luckOf(BigInt(seed), 0).shuffled([...Array(52).keys()]);
