// Works out all that depends on simulation, and puts each part on the page as it comes.

import { advise, withdrawAdvice } from "#planner/advice.js";
import { showAnswer, withdrawAnswer } from "#planner/answer.js";
import { showStoppingTimes } from "#planner/card.js";
import { showComparison, showLongestEvenings, withdrawComparison } from "#planner/comparison.js";
import { longestWithinLimit } from "#planner/gentler.js";
import { ruleSetsIn } from "#planner/sides.js";
import { simulate } from "#planner/simulate.js";
import { steadily } from "#planner/steady.js";
import { byId } from "#shared/page.js";

/** @import { Suggestion } from "#planner/gentler.js" */
/** @import { Outcome } from "#planner/simulate.js" */
/** @import { Setup } from "#shared/data.js" */

const SLOW_MS = 400; // after which the old answer turns grey, and a bar shows the progress

let running = new AbortController();

/** Stops the work, and marks the numbers on show as no longer final. */
export function stopWork() {
  running.abort();
  withdrawAnswer();
  withdrawComparison();
  withdrawAdvice();
}

/** @param {Setup} setup @param {(suggestion: Suggestion) => void} apply */
export async function startWork(setup, apply) {
  stopWork();
  running = new AbortController();
  const { signal } = running;
  try {
    const outcomes = await answer(setup, signal);
    if (setup.limit !== null) await keepLimit(outcomes, signal, apply);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** @param {Setup} setup @param {AbortSignal} signal */
async function answer(setup, signal) {
  const began = performance.now();
  const ruleSets = ruleSetsIn(setup);
  /** @type {Outcome[]} */
  const outcomes = [];
  /** @param {number} share */
  const showProgress = (share) => {
    if (performance.now() - began < SLOW_MS) return;
    byId("progress").setAttribute("value", String((outcomes.length + share) / ruleSets.length));
    byId("page").classList.add("slow");
  };
  for (const rules of ruleSets) {
    outcomes.push(await simulate({ ...setup, rules }, signal, showProgress));
  }
  signal.throwIfAborted();
  steadily(() => {
    byId("page").classList.remove("slow");
    showAnswer(outcomes[0]);
    if (setup.versus) showComparison(outcomes[0], outcomes[1]);
  });
  return outcomes;
}

/**
 * @param {Outcome[]} outcomes one for each set of rules
 * @param {AbortSignal} signal
 * @param {(suggestion: Suggestion) => void} apply
 */
async function keepLimit(outcomes, signal, apply) {
  const longest = await Promise.all(outcomes.map((each) => longestWithinLimit(each, signal)));
  signal.throwIfAborted();
  steadily(() => showStoppingTimes(outcomes, longest));
  if (outcomes.length > 1) steadily(() => showLongestEvenings(outcomes, longest));
  else await advise(outcomes[0], longest[0], signal, apply);
}
