// One table's play, a card at a time. It holds no deck and makes no choice: whoever drives it
// says which card was turned and what was called. Seats and places count from 0.

import { deckSize, JOKER, LOWEST, rankOf, rankOfFace, suitOf } from "#engine/cards.js";
import { capped, HIGHER_OR_LOWER, judge, requireSupported } from "#engine/rules.js";

/** @import { Call, Rules } from "#engine/rules.js" */
/** @typedef {{ place: number, call: Call, suit?: number }} Move */
/** @typedef {"miss" | "deck" | "post" | "gift" | "shot"} Cause */
/** @typedef {{ seat: number, cause: Cause, sips: number, shots: number }} Drink */

export class Game {
  /** The cards in each place, with the top one last. A closed pile has none. @type {number[][]} */
  piles = [];
  /** The places that need a card before anyone can call. @type {number[]} */
  waiting = [];
  /** The card that ended the last pile in each place. @type {number[]} */
  closedBy = [];
  /** The cards turned since the last shuffle, oldest first. @type {number[]} */
  seen = [];
  /** The pile that each of those went on. @type {number[][]} */
  wentOn = [];
  /** How many cards of each value are in the deck. */
  unseen = new Int32Array(JOKER + 1);
  cardsLeft = 0;
  seat = 0;
  streak = 0;
  misses = 0;
  /** Give it a list to have every drink noted there. @type {Drink[] | null} */
  drinks = null;

  /** @param {Rules} rules @param {number} seats */
  constructor(rules, seats) {
    requireSupported(rules);
    this.rules = rules;
    this.seats = seats;
    this.sips = new Int32Array(seats);
    this.shots = new Int32Array(seats);
    this.layOut();
  }

  // What anyone can see

  get over() {
    return !this.cardsLeft || !(this.waiting.length || this.piles.some((pile) => pile.length));
  }

  /** Whether the table beat the deck (R8), or null where there is no such thing (R10). */
  get won() {
    if (this.rules.game === HIGHER_OR_LOWER || this.rules.again) return null;
    return !this.cardsLeft && this.piles.some((pile) => pile.length);
  }

  get mayPass() {
    const { game, pass_after } = this.rules;
    return game === HIGHER_OR_LOWER && this.streak >= pass_after && !this.over;
  }

  get left() {
    return (this.seat + 1) % this.seats;
  }

  /** @param {number} place */
  top(place) {
    const pile = this.piles[place];
    return pile[pile.length - 1];
  }

  // What can be done

  /**
   * Starts a game with a fresh shuffle. Seats take it in turns to open (R13).
   * @param {number} number
   */
  begin(number) {
    this.layOut();
    this.seat = number % this.seats;
    this.streak = this.misses = 0;
  }

  /**
   * Starts a pile in the first place that is waiting.
   * @param {number} card
   */
  lay(card) {
    this.turn(card, /** @type {number} */ (this.waiting.shift()));
    this.drinkIfDeckEnds();
  }

  /**
   * One call and its penalties. Returns whether it was right.
   * @param {Move} move
   * @param {number} card
   */
  call(move, card) {
    const { rules } = this;
    const { place, suit } = move;
    const length = this.piles[place].length + 1;
    const { right, tie, cost } = judge(rules, move, this.top(place), card, length);
    this.turn(card, place);

    let gift = 0;
    if (right && suit === suitOf(card)) gift += capped(rules, length);
    if (rules.lucky_rank && rankOf(card) === rankOfFace(rules, rules.lucky_rank)) gift += 1;
    if (gift && this.seats > 1) this.drink(this.left, "gift", gift);
    if (tie && rules.ties === "post") {
      for (let seat = 0; seat < this.seats; seat++) this.drink(seat, "post", 1);
    }
    if (right) this.survive(tie);
    else this.miss(place, card, cost);
    this.drinkIfDeckEnds();
    return right;
  }

  /**
   * Gives the turn to the player on the left, or to anyone.
   * @param {number} seat
   */
  pass(seat = this.left) {
    this.seat = seat;
    this.streak = 0;
  }

  /**
   * Carries on with another number of seats, whose sips and shots start from 0.
   * @param {number} seats
   * @param {number} seat whose turn it is
   */
  reseat(seats, seat) {
    this.seats = seats;
    this.seat = seat;
    this.sips = new Int32Array(seats);
    this.shots = new Int32Array(seats);
  }

  /** Makes a new deck of the discards or, with none, of every card (R14). Returns its cards. */
  gather() {
    const { seen, wentOn } = this;
    const open = new Set(this.piles);
    const discards = seen.filter((_, i) => !open.has(wentOn[i]));
    if (!discards.length) {
      this.layOut();
      return seen;
    }
    this.seen = seen.filter((_, i) => open.has(wentOn[i]));
    this.wentOn = wentOn.filter((pile) => open.has(pile));
    for (const card of discards) this.unseen[rankOf(card)]++;
    this.cardsLeft = discards.length;
    return discards;
  }

  // What follows from it

  /** @private */
  layOut() {
    const { piles, ranks, suits, decks, jokers } = this.rules;
    this.piles = [];
    this.waiting = [];
    for (let place = 0; place < piles; place++) {
      this.piles.push([]);
      this.waiting.push(place);
    }
    this.seen = [];
    this.wentOn = [];
    this.unseen.fill(suits * decks, LOWEST, LOWEST + ranks);
    this.unseen[JOKER] = jokers;
    this.cardsLeft = deckSize(this.rules);
  }

  /** @private @param {number} card @param {number} place */
  turn(card, place) {
    this.piles[place].push(card);
    this.seen.push(card);
    this.wentOn.push(this.piles[place]);
    this.unseen[rankOf(card)]--;
    this.cardsLeft--;
  }

  /** @private @param {boolean} tie */
  survive(tie) {
    this.streak++;
    this.misses = 0;
    if (tie && this.rules.tie_reopens) {
      const closed = this.piles.findIndex((pile) => !pile.length);
      if (closed >= 0) this.piles[closed] = [this.closedBy[closed]]; // R22
    }
    if (this.rules.game !== HIGHER_OR_LOWER) this.pass();
  }

  /** @private @param {number} place @param {number} card @param {number} cost */
  miss(place, card, cost) {
    const { rules } = this;
    if (cost) this.drink(this.seat, "miss", cost);
    this.piles[place] = [];
    this.closedBy[place] = card;
    this.streak = 0;
    if (++this.misses === rules.shot_after) {
      this.drink(this.seat, "shot", 0, 1);
      this.misses = 0;
    }
    if (rules.missed_card_stays && this.cardsLeft)
      this.piles[place] = [card]; // R16
    else if (rules.game === HIGHER_OR_LOWER || rules.again) this.waiting.push(place);
    if (rules.miss_ends_turn) this.pass();
  }

  /**
   * In Higher or Lower, whatever pile the deck's last card is on gets drunk (R5).
   * @private
   */
  drinkIfDeckEnds() {
    if (this.cardsLeft || this.rules.game !== HIGHER_OR_LOWER || !this.piles[0].length) return;
    this.drink(this.seat, "deck", capped(this.rules, this.piles[0].length));
    this.piles[0] = [];
  }

  /** @private @param {number} seat @param {Cause} cause @param {number} sips */
  drink(seat, cause, sips, shots = 0) {
    this.sips[seat] += sips;
    this.shots[seat] += shots;
    this.drinks?.push({ seat, cause, sips, shots });
  }
}
