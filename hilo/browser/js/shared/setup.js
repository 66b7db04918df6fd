// What follows from a setup, and what makes one impossible.

import { data } from "#shared/data.js";
import { clash, has } from "#shared/rules.js";
import { count, counted } from "#shared/words.js";

/** @import { Seat, Setup } from "#shared/data.js" */

const { high: MOST_CALLS = 0 } = data.numbers.calls;
const { high: MOST_MINUTES = 0 } = data.numbers.minutes;

/** @param {Setup} setup */
export function callsIn({ minutes, seconds_per_call, calls }) {
  return minutes === null ? calls : Math.round((minutes * 60) / seconds_per_call);
}

/** @param {Setup} setup */
export function minutesIn({ minutes, seconds_per_call, calls }) {
  return minutes ?? Number(((calls * seconds_per_call) / 60).toPrecision(6));
}

/**
 * The minutes that an evening may last at this setup's pace, as a sentence.
 * @param {Setup} setup
 */
export function minutesAllowed({ seconds_per_call }) {
  const least = Math.ceil((1000 * seconds_per_call) / 60) / 1000; // one call, rounded up
  const most = Math.min(Math.floor((MOST_CALLS * seconds_per_call) / 60), MOST_MINUTES);
  const range = `from ${count(least, 3)} to ${counted(most, "minute")}`;
  return `At ${counted(seconds_per_call, "second")} a call, an evening lasts ${range}.`;
}

/** @param {number} seat from 0 @returns {Seat} */
export const emptySeat = (seat) => ({ ...data.emptySeat, name: `Seat ${seat + 1}` });

/**
 * These seats, cut short or filled up with empty ones.
 * @param {Seat[]} seats
 * @param {number} length
 */
export const seated = (seats, length) => Array.from({ length }, (_, i) => seats[i] ?? emptySeat(i));

/** @param {Seat[]} one @param {Seat[]} other */
export const sameSeats = (one, other) =>
  one.length === other.length && one.every((seat, i) => has(seat, other[i]));

/** @param {Setup} setup @param {number} seat @param {Partial<Seat>} changes @returns {Setup} */
export function withSeat(setup, seat, changes) {
  return { ...setup, seats: setup.seats.with(seat, { ...setup.seats[seat], ...changes }) };
}

/**
 * Whether two names are one person's. As in a record of real games, case does not matter.
 * @param {string} one
 * @param {string} other
 */
export function sameName(one, other) {
  // Going through upper case folds "ß" to "ss", as Python's `casefold` does.
  return one.toUpperCase().toLowerCase() === other.toUpperCase().toLowerCase();
}

/**
 * Why this setup cannot be played, or "".
 * @param {Setup} setup
 */
export function faultOf(setup) {
  const calls = callsIn(setup);
  if (calls < 1 || calls > MOST_CALLS) return minutesAllowed(setup);
  const names = setup.seats.map(({ name }) => name);
  const repeated = names.find((name, i) => names.slice(0, i).some((each) => sameName(each, name)));
  if (repeated) return `The name “${repeated}” is taken. Give each seat its own.`;
  return clash(setup.rules) || (setup.versus ? clash(setup.versus) : "");
}
