// Each person's misses, split and judged as Python's `measures.scorecard` does it.

/** @import { Person } from "#companion/people.js" */
/** @import { Called, Replay } from "#companion/replay.js" */
/** @typedef {ReturnType<typeof scoreOf>} Score */

/** Nobody with fewer calls is judged, on their play or on their luck. */
export const CALLS_TO_JUDGE = 10;
/** The chance that a verdict on the whole table is a fluke. */
const ALPHA = 0.05;

/**
 * A score for each person who has called, in the order that they first did.
 * @param {Replay} replay
 */
export function scorecard({ calls, people }) {
  const ids = [...new Set(calls.map(({ person }) => person.id))];
  const callers = ids.flatMap((id) => people.filter((person) => person.id === id));
  const deviations = critical(Infinity, callers.length);
  return callers.map((person) => {
    const own = calls.filter((call) => call.person.id === person.id);
    return scoreOf(person, own, deviations);
  });
}

/**
 * @param {Person} person
 * @param {Called[]} calls
 * @param {number} deviations the standard deviations beyond which luck is remarkable
 */
function scoreOf(person, calls, deviations) {
  const misses = calls.filter(({ right }) => !right).length;
  const unavoidable = sum(calls.map(({ best }) => 1 - best.chance));
  const avoidable = sum(calls.map(chanceGivenUp));
  const luck = misses - unavoidable - avoidable;
  const luckSd = Math.sqrt(sum(calls.map(({ made }) => made.chance * (1 - made.chance))));
  const luckLimit = deviations * luckSd + 0.5; // the half allows for misses being whole numbers
  const rate = avoidable / calls.length;
  const squares = sum(calls.map((call) => (chanceGivenUp(call) - rate) ** 2));
  const judged = calls.length >= CALLS_TO_JUDGE;
  return {
    person,
    calls: calls.length,
    misses,
    unavoidable,
    avoidable,
    luck,
    judged,
    luckIsRemarkable: judged && Math.abs(luck) > luckLimit,
    /** Avoidable misses per call, and the calls' summed squared deviations from it. */
    rate,
    squares,
  };
}

/**
 * Those with enough calls, from the best play to the worst, and which of them surely played worse
 * than the first.
 * @param {Score[]} scores
 */
export function standings(scores) {
  const ranked = scores.filter(({ judged }) => judged).sort((one, other) => one.rate - other.rate);
  const [leader, ...others] = ranked;
  const worse = others.filter((other) => {
    const fewerCalls = Math.min(leader.calls, other.calls);
    const margin = critical(fewerCalls - 1, others.length) * errorOfGap(leader, other);
    return other.rate - leader.rate > margin;
  });
  return { ranked, worse };
}

/**
 * The calls that gave up the most chance of being right, the worst first.
 * @param {Called[]} calls
 */
export function worstCalls(calls) {
  const mistakes = calls.filter((call) => chanceGivenUp(call) > 0);
  return mistakes.sort((one, other) => chanceGivenUp(other) - chanceGivenUp(one)).slice(0, 3);
}

/** @param {Called} call */
const chanceGivenUp = ({ best, made }) => best.chance - made.chance;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * The standard error of the gap between two rates: Welch's or Student's, whichever is larger.
 * Welch's alone would take a few faultless calls for certainty, since they have no variance.
 * @param {Score} one
 * @param {Score} other
 */
function errorOfGap(one, other) {
  const welch = sum([one, other].map(({ squares, calls }) => squares / (calls - 1) / calls));
  const pooled = (one.squares + other.squares) / (one.calls + other.calls - 2);
  return Math.sqrt(Math.max(welch, pooled * (1 / one.calls + 1 / other.calls)));
}

/**
 * The two-sided critical value of Student's t, with Bonferroni's correction. It is found by summing
 * the density inwards from the tail. With infinite degrees of freedom, it is the normal's.
 * @param {number} degrees of freedom, at least 9
 * @param {number} comparisons
 */
function critical(degrees, comparisons) {
  const step = 1 / 256;
  const farthest = 12;
  /** @param {number} t */
  const density = (t) =>
    degrees === Infinity ? Math.exp(-(t ** 2) / 2) : (1 + t ** 2 / degrees) ** (-(degrees + 1) / 2);
  const strips = Array.from({ length: farthest / step }, (_, i) => density((i + 0.5) * step));
  let tail = (sum(strips) * ALPHA) / comparisons;
  while (tail > 0) tail -= strips.pop() ?? Infinity;
  return (strips.length + 0.5) * step;
}
