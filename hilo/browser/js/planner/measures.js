// What the simulated evenings come to, and which differences between them are real.

/** @import { Sips } from "#planner/simulate.js" */

/** A bad night is the worst 1 in 20. */
export const BAD_NIGHTS = 0.05;
const STANDARD_ERRORS = 3;

/** @param {Float64Array} sample */
export const mean = (sample) => sample.reduce((sum, value) => sum + value, 0) / sample.length;

/**
 * The value that this share of the sample does not exceed.
 * @param {Float64Array} sample
 * @param {number} share
 */
export const quantile = (sample, share) => sample.toSorted()[Math.ceil(share * sample.length) - 1];

/** @param {Float64Array} sample */
export function standardError(sample) {
  const middle = mean(sample);
  return Math.sqrt(mean(sample.map((value) => (value - middle) ** 2)) / (sample.length - 1));
}

/**
 * One sample less another, evening by evening.
 * @param {Float64Array} one
 * @param {Float64Array} other
 */
export const pairedDifferences = (one, other) => one.map((value, i) => value - other[i]);

/**
 * Whether one sample's mean is below another's by more than chance would give.
 * @param {Float64Array} one
 * @param {Float64Array} other
 */
export function surelyLess(one, other) {
  const gaps = pairedDifferences(other, one);
  return mean(gaps) > STANDARD_ERRORS * standardError(gaps);
}

/**
 * For each evening, 1 if anyone drinks more than the limit, and otherwise 0.
 * @param {Sips} sips
 * @param {number | null} limit
 */
export function overLimit({ unluckiest }, limit) {
  return unluckiest.map((drunk) => (limit !== null && drunk > limit ? 1 : 0));
}

/**
 * The page's main numbers, under the names of its outputs, and how many evenings they rest on.
 * @param {Sips} sips
 * @param {number | null} limit
 */
export function summary(sips, limit) {
  return {
    evenings: sips.average.length,
    average_player: mean(sips.average),
    unluckiest_player: mean(sips.unluckiest),
    bad_night: quantile(sips.unluckiest, 1 - BAD_NIGHTS),
    over_limit: mean(overLimit(sips, limit)),
  };
}

/** @typedef {ReturnType<typeof summary>} Summary */

/**
 * A limit is kept if only bad nights break it.
 * @param {Summary} numbers
 */
export const keepsLimit = ({ over_limit }) => over_limit <= BAD_NIGHTS;
