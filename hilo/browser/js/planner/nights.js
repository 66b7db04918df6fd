// Many evenings at one table, played in slices so that the page stays alive.

import { playEvening } from "#engine/evening.js";
import { Game } from "#engine/game.js";
import { luckOf } from "#engine/luck.js";
import { callsIn } from "#shared/setup.js";

/** @import { Setup } from "#shared/data.js" */
/**
 * Sips for each evening, with shots counted in.
 * @typedef {{ seats: Float64Array[], average: Float64Array, unluckiest: Float64Array }} Nights
 */

const [FEWEST_EVENINGS, MOST_EVENINGS] = [500, 2000];
const CALLS_IN_ALL = 3_000_000;
const SLICE_MS = 12;
const MOST_KEPT = 50;

/**
 * A change of limit or of name plays nothing again, and nor does a suggestion.
 * @type {Map<string, Nights>}
 */
const kept = new Map();

/**
 * How many evenings an answer rests on. There are fewer of very long ones, to save the wait.
 * @param {Setup} setup
 */
export function eveningsFor(setup) {
  const affordable = 100 * Math.floor(CALLS_IN_ALL / callsIn(setup) / 100);
  return Math.min(Math.max(affordable, FEWEST_EVENINGS), MOST_EVENINGS);
}

/**
 * @param {Setup} setup
 * @param {number} evenings
 * @param {AbortSignal} signal
 * @param {(share: number) => void} [onProgress]
 */
export async function simulate(setup, evenings, signal, onProgress) {
  const { rules, seed, sips_per_shot } = setup;
  const players = setup.seats.map(({ name, ...habits }) => habits);
  const calls = callsIn(setup);
  const key = JSON.stringify([rules, players, calls, evenings, seed, sips_per_shot]);
  const known = kept.get(key);
  if (known) return known;

  const column = () => new Float64Array(evenings);
  const nights = { seats: players.map(column), average: column(), unluckiest: column() };
  for (let evening = 0, until = 0; evening < evenings; evening++) {
    if (performance.now() > until) {
      onProgress?.(evening / evenings);
      await nextTask();
      signal.throwIfAborted();
      until = performance.now() + SLICE_MS;
    }
    const game = new Game(rules, players.length);
    playEvening(game, players, calls, luckOf(BigInt(seed), evening));
    nights.seats.forEach((drunk, seat) => {
      drunk[evening] = game.sips[seat] + sips_per_shot * game.shots[seat];
      nights.average[evening] += drunk[evening] / players.length;
      nights.unluckiest[evening] = Math.max(nights.unluckiest[evening], drunk[evening]);
    });
  }
  if (kept.size === MOST_KEPT) kept.clear();
  kept.set(key, nights);
  return nights;
}

/** Lets taps and drawing in. A timer would wait 4 ms, and a second in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}
