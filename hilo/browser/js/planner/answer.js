// Plays a table's evenings, and puts the answer and the suggestions on the page as they come.

import { suggest } from "#planner/gentler.js";
import { summary } from "#planner/measures.js";
import { eveningsFor, simulate } from "#planner/nights.js";
import * as sentences from "#planner/sentences.js";
import { drawSpread } from "#planner/spread.js";
import { steadily } from "#planner/steady.js";
import { byId, element, say } from "#shared/page.js";
import { amount, counted, percent } from "#shared/words.js";

/** @import { Suggestion } from "#planner/gentler.js" */
/** @import { Summary } from "#planner/measures.js" */
/** @import { Nights } from "#planner/nights.js" */
/** @import { Setup } from "#shared/data.js" */

const SLOW_MS = 400; // after which the old answer turns grey, and a bar shows the progress

let work = new AbortController();

/** Stops any work, and marks the numbers on show as no longer final. */
export function withdrawAnswer() {
  work.abort();
  for (const output of document.querySelectorAll("output")) delete output.dataset.value;
  byId("suggestions").replaceChildren();
  byId("running").hidden = true;
  say("verdict", "");
}

/** @param {Setup} setup @param {(suggestion: Suggestion) => void} apply takes up a suggestion */
export async function answer(setup, apply) {
  withdrawAnswer();
  work = new AbortController();
  const { signal } = work;
  const began = performance.now();
  byId("running").hidden = false;
  try {
    const nights = await simulate(setup, eveningsFor(setup), signal, (share) => {
      if (performance.now() - began < SLOW_MS) return;
      byId("progress").setAttribute("value", String(share));
      byId("page").classList.add("slow");
    });
    signal.throwIfAborted();
    const numbers = summary(nights, setup.limit);
    steadily(() => showAnswer(setup, nights, numbers));
    if (!numbers.over_limit) return;
    const suggestions = await suggest(setup, nights, signal);
    signal.throwIfAborted();
    steadily(() => showSuggestions(numbers, suggestions, apply));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** @param {Setup} setup @param {Nights} nights @param {Summary} numbers */
function showAnswer(setup, nights, numbers) {
  const { limit } = setup;
  byId("page").classList.remove("slow");
  say("limit", limit === null ? "the limit" : counted(limit, "sip"));
  for (const output of document.querySelectorAll("output")) {
    const value = Reflect.get(numbers, output.name);
    output.value = "…";
    if (output.name === "over_limit" && limit === null) continue;
    output.value = output.name === "over_limit" ? sentences.nightsIn100(numbers) : amount(value);
    output.dataset.value = String(value);
  }
  drawSpread(byId("spread"), nights.unluckiest, limit);
  say("who", sentences.whoDrinksMost(setup, nights));
  say("place", sentences.place(setup, numbers));
  say("volume", sentences.volume(setup, numbers));
  say("how", sentences.method(setup, nights));
  say("verdict", sentences.verdict(numbers, null));

  const running = [
    [amount(numbers.average_player), "average"],
    [amount(numbers.unluckiest_player), "unluckiest"],
    [amount(numbers.bad_night), "bad night"],
    ...(limit === null ? [] : [[percent(numbers.over_limit), "over the limit"]]),
  ];
  byId("running").replaceChildren(
    ...running.map(([value, what]) => element("span", {}, value, element("small", {}, what))),
  );
}

/**
 * @param {Summary} numbers
 * @param {Suggestion[]} suggestions
 * @param {(suggestion: Suggestion) => void} apply
 */
function showSuggestions(numbers, suggestions, apply) {
  say("verdict", sentences.verdict(numbers, suggestions));
  for (const suggestion of suggestions) {
    const button = element(
      "button",
      { type: "button" },
      element("b", {}, suggestion.title),
      element("small", {}, suggestion.meaning ?? ""),
      element("span", {}, sentences.effect(suggestion)),
    );
    button.onclick = () => apply(suggestion);
    byId("suggestions").append(element("li", {}, button));
  }
}
