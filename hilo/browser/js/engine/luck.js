// Seeded shuffles and slips. An evening's decks depend only on the seed and the evening's number,
// so two rule sets with the same cards meet the same deals.

/** @import { Luck } from "#engine/evening.js" */

/** @param {bigint} seed @param {number} evening @returns {Luck} */
export function luckOf(seed, evening) {
  const forDecks = generator(seed, 2 * evening);
  return {
    random: generator(seed, 2 * evening + 1),
    shuffled(cards) {
      const deck = cards.slice();
      for (let i = deck.length - 1; i > 0; i--) {
        const other = Math.floor(forDecks() * (i + 1));
        const card = deck[i];
        deck[i] = deck[other];
        deck[other] = card;
      }
      return deck;
    },
  };
}

/**
 * Random numbers from 0 up to 1, by sfc32 (the Small Fast Counting generator).
 * @param {bigint} seed
 * @param {number} stream
 */
function generator(seed, stream) {
  const state = Int32Array.of(lowBits(seed), lowBits(seed >> 32n), stream, 1);
  const next = () => {
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return (result >>> 0) / 2 ** 32;
  };
  // Stirring makes close seeds give unrelated streams. A seed's bits above 64 are stirred in too.
  const stir = () => {
    for (let i = 0; i < 15; i++) next();
  };
  stir();
  for (let rest = seed >> 64n; rest > 0n; rest >>= 32n) {
    state[0] ^= lowBits(rest);
    stir();
  }
  return next;
}

/** @param {bigint} number */
const lowBits = (number) => Number(BigInt.asIntN(32, number));
