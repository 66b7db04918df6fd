// "Keep it gentle": how often the limit is broken, and the changes that would help.

import { gentlerRules } from "#planner/gentler.js";
import { keepsLimit } from "#planner/measures.js";
import { nightsIn100 } from "#planner/sentences.js";
import { steadily } from "#planner/steady.js";
import { byId, element, say } from "#shared/page.js";
import { minutesIn } from "#shared/setup.js";
import { amount, counted } from "#shared/words.js";

/** @import { Suggestion } from "#planner/gentler.js" */
/** @import { Outcome } from "#planner/simulate.js" */

const MOST_SUGGESTED = 3;

export function withdrawAdvice() {
  byId("suggestions").replaceChildren();
  say("verdict", "Working it out…");
}

/**
 * @param {Outcome} now
 * @param {Outcome | null} longest the longest evening that keeps the limit
 * @param {AbortSignal} signal
 * @param {(suggestion: Suggestion) => void} apply
 */
export async function advise(now, longest, signal, apply) {
  const broken = `The limit is broken on ${nightsIn100(now.numbers)}.`;
  if (now.numbers.over_limit === 0) return steadily(() => say("verdict", broken));

  const shorter = longest && longest !== now ? [stoppingEarly(longest)] : [];
  steadily(() => {
    say("verdict", `${broken} Trying small changes on the same deals…`);
    byId("suggestions").append(...shorter.map((each) => listItem(each, apply)));
  });

  const changes = (await gentlerRules(now, signal)).slice(0, MOST_SUGGESTED - shorter.length);
  signal.throwIfAborted();
  steadily(() => {
    say("verdict", `${broken} ${prospects(now, [...shorter, ...changes])}`);
    byId("suggestions").append(...changes.map((each) => listItem(each, apply)));
  });
}

/** @param {Outcome} outcome @returns {Suggestion} */
function stoppingEarly(outcome) {
  return {
    title: `Stop after ${counted(minutesIn(outcome.setup), "minute")}`,
    meaning: "That is the longest evening that keeps the limit under these rules.",
    outcome,
  };
}

/** @param {Outcome} now @param {Suggestion[]} suggestions */
function prospects(now, suggestions) {
  if (keepsLimit(now.numbers)) {
    const rarer = suggestions.length ? " A small change would make it rarer still." : "";
    return `That meets the aim of 5 in 100 or fewer.${rarer}`;
  }
  if (!suggestions.length) return "No small change that was tried clearly helps.";
  if (keepsLimit(suggestions[0].outcome.numbers)) {
    return "One change can bring that to 5 in 100 or fewer.";
  }
  return "No change that was tried brings that to 5 in 100 alone. Apply one, and look again.";
}

/** @param {Suggestion} suggestion @param {(suggestion: Suggestion) => void} apply */
function listItem(suggestion, apply) {
  const { numbers } = suggestion.outcome;
  const effect =
    `${keepsLimit(numbers) ? "Broken" : "Not enough alone: broken"} on ${nightsIn100(numbers)}. ` +
    `The unluckiest drinks ${amount(numbers.unluckiest_player)} sips.`;
  const button = element(
    "button",
    { type: "button" },
    element("b", {}, suggestion.title),
    element("small", {}, suggestion.meaning ?? ""),
    element("span", {}, effect),
  );
  button.onclick = () => apply(suggestion);
  return element("li", {}, button);
}
