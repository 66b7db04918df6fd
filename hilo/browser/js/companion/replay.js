// Plays an evening's steps through the engine. The engine has seats, which are those of the people
// present, and this turns what happens in a seat into what happens to a person.

import { leftwardsFrom, present, withId } from "#companion/people.js";
import { cardOf, rankOf } from "#engine/cards.js";
import { Game } from "#engine/game.js";
import { chance, likeliest } from "#engine/odds.js";
import { callsOf } from "#engine/rules.js";

/** @import { Evening, Step } from "#companion/evening.js" */
/** @import { Person } from "#companion/people.js" */
/** @import { Cause } from "#engine/game.js" */
/** @import { Call, Rules } from "#engine/rules.js" */

/** @typedef {{ person: Person, cause: Cause, sips: number, shots: number }} Drink */
/** @typedef {{ place: number, call: Call, top: number, chance: number }} Choice */
/** @typedef {{ game: number, rules: Rules, value: number, drinks: Drink[] }} Card */
/** @typedef {Card & { kind: "lay", place: number }} Laid */
/**
 * `reopened` is the place of a pile that the call brought back.
 * @typedef {Card & { kind: "call", person: Person, made: Choice, best: Choice, right: boolean,
 *   reopened?: number }} Called
 */
/**
 * What came of one step, or of a game's start. Each Undo takes back one event.
 * @typedef {Laid | Called
 *   | { kind: "game", game: number, rules: Rules, lastWasCutShort: boolean }
 *   | { kind: "gift" | "turn", from: Person, to: Person }
 *   | { kind: "people", before: Person[], after: Person[] }} Event
 */

export class Replay {
  /** @type {Event[]} */
  events = [];
  /** The current game's, from 1. */
  number = 0;
  /** The ids of those who were due to open the last game and this one. @type {number | null} */
  #lastOpener = null;
  /** @type {number | null} */
  #opener = null;
  /** Whether the opener has called or handed over the turn. */
  #opened = false;
  /** Who made this game's last call, and the misses in a row that it left. */
  #run = { id: -1, misses: 0 };

  /** Throws if a step could not have happened. @param {Evening} evening */
  constructor(evening) {
    this.evening = evening;
    this.people = evening.people;
    this.game = new Game(evening.games[0].rules, this.present.length);
    for (const { rules, steps } of evening.games) {
      this.events.push(this.#startGame(rules));
      for (const step of steps) this.events.push(this.#take(step));
    }
  }

  // How things stand

  get present() {
    return present(this.people);
  }

  /** Whose turn it is. */
  get caller() {
    return this.present[this.game.seat];
  }

  get cards() {
    return this.events.filter((event) => event.kind === "lay" || event.kind === "call");
  }

  get calls() {
    return this.events.filter((event) => event.kind === "call");
  }

  /** The pile that the next call is on. The only one open needs no tap. */
  get place() {
    const open = this.openPlaces;
    return open.length === 1 ? open[0] : this.evening.chosen.place;
  }

  get openPlaces() {
    return [...this.game.piles.keys()].filter((place) => this.game.piles[place].length);
  }

  /** The last call's gift, while there is a choice of who gets it and the host has not said. */
  get openGift() {
    const last = this.events.findLast(({ kind }) => kind !== "lay");
    if (last?.kind !== "call" || this.present.length < 3) return null;
    const gift = last.drinks.find(({ cause }) => cause === "gift");
    return gift ? { from: last.person, to: gift.person } : null;
  }

  /**
   * What someone has drunk all evening. `pastLimit` is 0 at the limit, and negative under it.
   * @param {number} id
   */
  totalsOf(id) {
    const { limit, sipsPerShot } = this.evening;
    let sips = 0;
    let shots = 0;
    for (const drink of this.cards.flatMap(({ drinks }) => drinks)) {
      if (drink.person.id !== id) continue;
      sips += drink.sips;
      shots += drink.shots;
    }
    return { sips, shots, pastLimit: sips + sipsPerShot * shots - (limit ?? Infinity) };
  }

  /** Whether someone has called or drunk, and so must stay in the list. @param {number} id */
  hasPlayed(id) {
    const { sips, shots } = this.totalsOf(id);
    return sips + shots > 0 || this.calls.some(({ person }) => person.id === id);
  }

  // Taking the steps

  /** @param {Rules} rules @returns {Event} */
  #startGame(rules) {
    const lastWasCutShort = this.number > 0 && !this.game.over;
    this.number++;
    this.game = new Game(rules, this.present.length);
    this.#lastOpener = this.#opener;
    this.#opened = false;
    this.#run = { id: -1, misses: 0 };
    this.#seatOpener();
    return { kind: "game", game: this.number, rules, lastWasCutShort };
  }

  /** The turn to open goes round to the left (R13), past anyone who is away. */
  #seatOpener() {
    const [opener] = present(leftwardsFrom(this.people, this.#lastOpener));
    this.#opener = opener.id;
    this.game.reseat(this.present.length, this.#seatOf(opener.id));
  }

  /** @param {Step} step @returns {Event} */
  #take(step) {
    switch (step.kind) {
      case "lay":
        return this.#lay(step.value);
      case "call":
        return this.#call(step, step.value);
      case "gift":
        return this.#redirectGift(step.person);
      case "turn":
        return this.#handOver(step.person, step.inheritsMisses);
      case "people":
        return this.#changePeople(step.people);
      default:
        throw new Error("There is no such step.");
    }
  }

  /** @param {number} value @returns {Laid} */
  #lay(value) {
    const [place] = this.game.waiting;
    if (place === undefined) throw new Error("No pile needs a card.");
    const card = this.#turnCard(value, () => this.game.lay(cardOf(value)));
    return { kind: "lay", place, ...card };
  }

  /** @param {{ place: number, call: Call }} move @param {number} value @returns {Called} */
  #call(move, value) {
    const { game, caller, openPlaces } = this;
    if (!openPlaces.includes(move.place) || !callsOf(game.rules).includes(move.call)) {
      throw new Error("That call cannot be made.");
    }
    const made = this.#choice(move);
    const best = this.#choice(likeliest(game));
    let right = false;
    const card = this.#turnCard(value, () => {
      right = game.call(move, cardOf(value));
    });
    this.#opened = true;
    this.#run = { id: caller.id, misses: game.misses };
    const reopened = this.openPlaces.find((place) => !openPlaces.includes(place));
    return { kind: "call", person: caller, made, best, right, reopened, ...card };
  }

  /** @param {{ place: number, call: Call }} move @returns {Choice} */
  #choice({ place, call }) {
    const top = rankOf(this.game.top(place));
    return { place, call, top, chance: chance(this.game, { place, call }) };
  }

  /** @param {number} value @param {() => void} play hands the card to the engine @returns {Card} */
  #turnCard(value, play) {
    const { game, present } = this;
    if (!(game.unseen[value] > 0)) throw new Error("That card is not in the deck.");
    game.drinks = [];
    play();
    const drinks = game.drinks.map(({ seat, ...drink }) => ({ ...drink, person: present[seat] }));
    return { game: this.number, rules: game.rules, value, drinks };
  }

  /** The engine gives to the left, and a real player to anyone. @param {number} id @returns {Event} */
  #redirectGift(id) {
    const to = this.present[this.#seatOf(id)];
    const [call] = this.calls.slice(-1);
    for (const drink of call.drinks) {
      if (drink.cause === "gift") drink.person = to;
    }
    return { kind: "gift", from: call.person, to };
  }

  /** @param {number} id @returns {Event} */
  #handOver(id, inheritsMisses = false) {
    const { game, caller } = this;
    game.pass(this.#seatOf(id));
    this.#opened = true;
    // Misses in a row are one person's, unless a miss ends the turn and they run on round (R17).
    if (!game.rules.miss_ends_turn && !inheritsMisses) {
      game.misses = id === this.#run.id ? this.#run.misses : 0;
    }
    return { kind: "turn", from: caller, to: this.caller };
  }

  /** @param {Person[]} after @returns {Event} */
  #changePeople(after) {
    const { people: before, caller } = this;
    this.people = after;
    if (this.#opened) {
      // The caller keeps the turn. If they have gone, it goes to the left of where they sat.
      const inLine = [caller, ...leftwardsFrom(before, caller.id), ...after];
      const [next] = inLine.filter(({ id }) => withId(this.present, id));
      this.game.reseat(this.present.length, this.#seatOf(next.id));
      if (next.id !== caller.id) this.#handOver(next.id);
    } else {
      this.#seatOpener();
    }
    return { kind: "people", before, after };
  }

  /** @param {number} id */
  #seatOf(id) {
    const seat = this.present.findIndex((person) => person.id === id);
    if (seat < 0) throw new Error("That person is not at the table.");
    return seat;
  }
}
