// What has just happened, and what to do next.

import { pastLimit } from "#companion/record.js";
import { missCosts } from "#engine/odds.js";
import { callsOf, capped, HIGHER_OR_LOWER } from "#engine/rules.js";
import { faceOf, titleOf } from "#shared/rules.js";
import { counted, isolated } from "#shared/words.js";

/** @import { Played } from "#companion/record.js" */
/** @import { Drink, Game } from "#engine/game.js" */
/** @import { Call, Rules } from "#engine/rules.js" */
/** @import { Setup } from "#shared/data.js" */

/** @param {Setup} setup @param {number} seat */
const named = ({ seats }, seat) => isolated(seats[seat].name);

/** @param {Setup} setup @param {Played} played */
export function news(setup, { number, last, rows, drinks, reopened, cutShort }) {
  if (cutShort) return `Game ${number - 1} ended early. Undo brings it back.`;
  if (!rows.some((row) => row.called)) return titleOf(setup.rules);
  const called = last?.kind === "call" && rows[rows.length - 1].called;
  const told = drinks.map((drink) => drinking(setup, drink));
  if (reopened >= 0) told.push(`Pile ${reopened + 1} is back.`);
  if (called) {
    const [top, card] = [called.top, last.value].map((value) => faceOf(setup.rules, value));
    told.unshift(`${card} on ${top}: “${called.call}” was ${called.right ? "right" : "a miss"}.`);
  }
  return [...new Set(told)].join(" ");
}

/**
 * Who has just drunk, and is at the limit or over it.
 * @param {Setup} setup
 * @param {Played} played
 */
export function limitNews(setup, { game, drinks }) {
  const drinkers = [...new Set(drinks.map(({ seat }) => seat))];
  const seats = drinkers.filter((seat) => pastLimit(setup, game, seat) >= 0);
  if (seats.length > 1) return `${seats.length} players have reached the limit.`;
  if (!seats.length) return "";
  return `${named(setup, seats[0])} is ${pastLimit(setup, game, seats[0]) ? "over" : "at"} the limit.`;
}

/** @param {Setup} setup @param {Drink} drink */
function drinking(setup, { seat, cause, sips }) {
  if (cause === "post") return "Everyone takes a sip.";
  if (cause === "shot") return "And a shot.";
  const why = cause === "deck" ? " for the deck’s last card" : "";
  const takes = cause === "gift" ? "is given" : "drinks";
  return `${named(setup, seat)} ${takes} ${counted(sips, "sip")}${why}.`;
}

/** @param {Setup} setup @param {Played} played */
export function turn(setup, { game, number }) {
  if (!game.over) return `${named(setup, game.seat)} to call`;
  if (game.won === null) return `Game ${number} is over`;
  return game.won ? "You beat the deck!" : "The deck wins";
}

/** @param {Game} game @param {number | undefined} place the pile chosen @param {Call} [call] */
export function prompt(game, place, call) {
  const { rules } = game;
  if (game.over) return "Shuffle all the cards for the next game.";
  if (game.waiting.length) {
    const pile = rules.piles > 1 ? `pile ${game.waiting[0] + 1}` : "the pile";
    return `Tap the card that starts ${pile}.`;
  }
  const cost = costOfMiss(game, place, call);
  if (place === undefined) return `Tap a pile. ${cost}`;
  if (call) return `Tap the card turned. ${cost}`;
  if (game.cardsLeft === 1 && rules.game === HIGHER_OR_LOWER) {
    return `Last card. ${cost} A right call costs ${capped(rules, game.piles[0].length + 1)}.`;
  }
  return `${game.mayPass && game.seats > 1 ? "Call or pass" : "Tap the call"}. ${cost}`;
}

/**
 * The range of what a miss would cost, over the piles and calls that may still be chosen.
 * @param {Game} game
 * @param {number} [chosenPlace]
 * @param {Call} [chosenCall]
 */
function costOfMiss(game, chosenPlace, chosenCall) {
  const open = [...game.piles.keys()].filter((place) => game.piles[place].length);
  const places = chosenPlace === undefined ? open : [chosenPlace];
  const calls = chosenCall ? [chosenCall] : callsOf(game.rules);
  const costs = places.flatMap((place) =>
    calls.flatMap((call) => missCosts(game, { place, call })),
  );
  if (!costs.length) return "No card left would be a miss.";
  const [least, most] = [Math.min(...costs), Math.max(...costs)];
  const from = least < most ? `${least} to ` : "";
  const shot = game.misses + 1 === game.rules.shot_after ? " and a shot" : "";
  return `A miss costs ${from}${counted(most, "sip")}${shot}.`;
}

/**
 * The parts of these rules that the page does not follow.
 * @param {Rules} rules
 */
export function leftOut({ suit_bonus, again }) {
  return [
    suit_bonus &&
      "This page asks for no suits, so the gifts of Suit Bonus are left out of the sips.",
    again &&
      "It follows one pass through the deck. To play on, shuffle all the cards for a new game.",
  ]
    .filter(Boolean)
    .join(" ");
}
