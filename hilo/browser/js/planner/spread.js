// A histogram of the unluckiest player's sips in an evening.

import { quantile } from "#planner/measures.js";
import { element } from "#shared/page.js";
import { amount, count, counted } from "#shared/words.js";

const MOST_BARS = 40;
const MOST_TICKS = 5;

/** @param {HTMLElement} frame @param {Float64Array} sips @param {number | null} limit */
export function drawSpread(frame, sips, limit) {
  const markedLimit = limit !== null && isNear(limit, sips) ? limit : null;
  const low = Math.min(...sips, markedLimit ?? Infinity);
  const high = Math.max(...sips, markedLimit ?? -Infinity);
  const { start, width, heights } = histogram(sips, low, high, markedLimit ?? 0);
  const tallest = Math.max(...heights);
  /** @param {number} value */
  const percentAlong = (value) => (100 * (value - start)) / (heights.length * width);

  const bars = heights.map((height, bar) => {
    const over = limit !== null && start + (bar + 1) * width > limit;
    return element("i", { class: over && "over", style: `height: ${(100 * height) / tallest}%` });
  });
  const values = ticks(low, high);
  const withUnit = values[Math.floor(values.length / 2)];
  const labels = values.map((value) => {
    // A whole number's bar ends at that number, so its middle is half a sip before.
    const style = `left: ${percentAlong(value - 0.5)}%`;
    const text = value === withUnit ? counted(value, "sip") : count(value);
    return element("span", { class: "tick-mark", style }, text);
  });
  frame.replaceChildren(...bars, ...labels);
  if (markedLimit !== null) frame.append(limitLine(markedLimit, percentAlong(markedLimit)));

  const [least, most] = [0.05, 0.95].map((share) => amount(quantile(sips, share)));
  frame.ariaLabel = `A bar chart. On 9 nights in 10, it is from ${least} to ${most} sips.`;
}

/**
 * Whether the limit can be drawn without squeezing the bars into a corner.
 * @param {number} limit
 * @param {Float64Array} sips
 */
function isNear(limit, sips) {
  const low = Math.min(...sips);
  const high = Math.max(...sips);
  const reach = Math.max(2 * (high - low), 10);
  return limit > low - reach && limit < high + reach;
}

/**
 * Bars from `low` to `high`, with an empty one at each end. A bar counts the values above its left
 * edge, up to and including its right one.
 * @param {Float64Array} sample
 * @param {number} low
 * @param {number} high
 * @param {number} edge a value that must fall between two bars
 */
function histogram(sample, low, high, edge) {
  const width = Math.ceil((high - low + 1) / MOST_BARS);
  const start = edge + width * (Math.ceil((low - edge) / width) - 2);
  /** @param {number} value */
  const barOf = (value) => Math.ceil((value - start) / width) - 1;
  /** @type {number[]} */
  const heights = Array(barOf(high) + 2).fill(0);
  for (const value of sample) heights[barOf(value)]++;
  return { start, width, heights };
}

/** @param {number} limit @param {number} percentAlong */
function limitLine(limit, percentAlong) {
  const kind = percentAlong > 60 ? "line label-left" : "line";
  const style = `left: ${percentAlong}%`;
  return element("span", { class: kind, style }, `Your limit, ${count(limit, 2)}`);
}

/**
 * Round numbers between two others.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  const most = high < 1000 ? MOST_TICKS : MOST_TICKS / 2; // long labels need more room
  const leastStep = Math.max((high - low) / most, 1);
  const power = 10 ** Math.floor(Math.log10(leastStep));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= leastStep) ?? 10);
  const values = [];
  for (let value = step * Math.ceil(low / step); value <= high; value += step) values.push(value);
  return values;
}
