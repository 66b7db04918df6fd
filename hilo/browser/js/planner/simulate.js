// Plays many evenings of one setup, in short slices so that the page keeps responding.

import { playEvening } from "#engine/evening.js";
import { Game } from "#engine/game.js";
import { luckOf } from "#engine/luck.js";
import { summary } from "#planner/measures.js";
import { callsIn } from "#shared/setup.js";

/** @import { Summary } from "#planner/measures.js" */
/** @import { Setup } from "#shared/data.js" */

/**
 * Sips, with shots counted in. Each array has a value for each evening.
 * @typedef {{ seats: Float64Array[], average: Float64Array, unluckiest: Float64Array }} Sips
 */
/** @typedef {{ setup: Setup, sips: Sips, numbers: Summary }} Outcome */

const FEWEST_EVENINGS = 500;
const MOST_EVENINGS = 2000;
const CALLS_IN_ALL = 3_000_000;
const SLICE_MS = 12;
const CACHE_SIZE = 100;

/** So that a new limit, a new name or Back plays nothing again. @type {Map<string, Sips>} */
const cache = new Map();

/**
 * @param {Setup} setup
 * @param {AbortSignal} signal
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<Outcome>}
 */
export async function simulate(setup, signal, onProgress) {
  const habits = setup.seats.map(({ name, ...rest }) => rest);
  const key = JSON.stringify([
    setup.rules,
    habits,
    callsIn(setup),
    setup.seed,
    setup.sips_per_shot,
  ]);
  const sips = cache.get(key) ?? (await playEvenings(setup, signal, onProgress));
  if (cache.size === CACHE_SIZE) cache.clear();
  cache.set(key, sips);
  return { setup, sips, numbers: summary(sips, setup.limit) };
}

/** @param {Setup} setup @param {AbortSignal} signal @param {(share: number) => void} [onProgress] */
async function playEvenings(setup, signal, onProgress) {
  const { rules, seats, sips_per_shot } = setup;
  const seed = BigInt(setup.seed);
  const calls = callsIn(setup);
  const evenings = eveningsOf(calls);
  const column = () => new Float64Array(evenings);
  const sips = { seats: seats.map(column), average: column(), unluckiest: column() };

  let sliceEnd = 0;
  for (let evening = 0; evening < evenings; evening++) {
    if (performance.now() > sliceEnd) {
      onProgress?.(evening / evenings);
      await nextTask();
      signal.throwIfAborted();
      sliceEnd = performance.now() + SLICE_MS;
    }
    const game = new Game(rules, seats.length);
    playEvening(game, seats, calls, luckOf(seed, evening));

    const drunk = seats.map((_, seat) => game.sips[seat] + sips_per_shot * game.shots[seat]);
    for (const [seat, amount] of drunk.entries()) sips.seats[seat][evening] = amount;
    sips.unluckiest[evening] = Math.max(...drunk);
    // Whole numbers are summed first, so that rules that only move sips have the very same average.
    sips.average[evening] = (sum(game.sips) + sips_per_shot * sum(game.shots)) / seats.length;
  }
  return sips;
}

/** @param {Int32Array} counts */
const sum = (counts) => counts.reduce((total, each) => total + each, 0);

/**
 * How many evenings of this many calls to play. There are fewer of long ones, to save the wait.
 * @param {number} calls
 */
function eveningsOf(calls) {
  const affordable = 100 * Math.floor(CALLS_IN_ALL / calls / 100);
  return Math.min(Math.max(affordable, FEWEST_EVENINGS), MOST_EVENINGS);
}

/** Lets the browser draw and handle taps. A timer would wait 4 ms, or a second in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}
