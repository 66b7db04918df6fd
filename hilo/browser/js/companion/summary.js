// The page below the board: the last few steps, the rules in force, the scorecard and the records.

import { button } from "#companion/buttons.js";
import { hasBegun } from "#companion/evening.js";
import { gamesAndRules, reviewCommand, ruleSetsPlayed } from "#companion/exports.js";
import { scorecard, worstCalls } from "#companion/scorecard.js";
import { dateOf, leftOut, limitOf, told } from "#companion/sentences.js";
import { mistake, whoPlayedWell, whoseLuckWasRemarkable } from "#companion/verdicts.js";
import { byId, element, say } from "#shared/page.js";
import { has, titleOf } from "#shared/rules.js";
import { count, counted } from "#shared/words.js";

/** @import { Evening } from "#companion/evening.js" */
/** @import { Replay } from "#companion/replay.js" */
/** @import { Score } from "#companion/scorecard.js" */

const RECENT_STEPS = 5;

/** @param {string} id @param {string[]} items */
export function showList(id, items) {
  byId(id).replaceChildren(...items.map((item) => element("li", {}, item)));
}

/** @param {Replay} replay */
export function showSummary(replay) {
  showList("recent", replay.events.slice(-RECENT_STEPS).reverse().map(told));
  showTerms(replay);
  showScorecard(replay);
  showRecords(replay);
}

/** @param {Replay} replay */
function showTerms({ evening, game: { rules } }) {
  const { nextRules } = evening;
  say("date", hasBegun(evening) ? dateOf(evening) : "Tonight");
  say("title", titleOf(rules));
  say("left-out", leftOut(rules));
  say("next-title", titleOf(nextRules));
  byId("next-terms").hidden = has(rules, nextRules);
  say("limit", limitOf(evening));
}

/** @param {Replay} replay */
function showScorecard(replay) {
  const scores = scorecard(replay);
  const mistakes = worstCalls(replay.calls).map((call) => mistake(call, replay.people));
  byId("scorecard").hidden = !scores.length;
  say("play-verdict", whoPlayedWell(scores));
  say("luck-verdict", whoseLuckWasRemarkable(scores));
  byId("scores").replaceChildren(...scores.map(scoreRow));
  byId("mistakes").hidden = !mistakes.length;
  showList("worst-calls", mistakes);
}

/** @param {Score} score */
function scoreRow({ person, calls, misses, unavoidable, avoidable, luck }) {
  /** @type {(name: string, value: number, text: string) => HTMLElement} */
  const figure = (name, value, text) =>
    element("data", { class: name, value: String(value) }, text);
  const outOf = element("small", {}, "in ", figure("calls", calls, count(calls)));
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, element("bdi", {}, person.name)),
    element("td", {}, figure("misses", misses, count(misses)), outOf),
    element("td", {}, figure("unavoidable", unavoidable, unavoidable.toFixed(1))),
    element("td", {}, figure("avoidable", avoidable, avoidable.toFixed(1))),
    element("td", {}, figure("luck", luck, signed(luck))),
  );
}

/** @param {number} number */
function signed(number) {
  const size = Math.abs(number).toFixed(1);
  if (size === "0.0") return size;
  return (number > 0 ? "+" : "−") + size;
}

/** @param {Replay} replay */
function showRecords(replay) {
  const records = ruleSetsPlayed(replay).map((set, i) => {
    const parts = reviewCommand(set).flatMap((part) => [element("span", {}, part), " "]);
    const save = button("download", i, "Save the record", element("small", {}, gamesAndRules(set)));
    return element("li", {}, save, element("code", {}, ...parts));
  });
  byId("take-away").hidden = !records.length;
  byId("records").replaceChildren(...records);
  byId("copied").replaceChildren();
}

/** @param {Evening[]} evenings all but the one on show */
export function showOtherEvenings(evenings) {
  const items = evenings.map((evening) => {
    const calls = evening.games.flatMap(({ steps }) => steps).filter(({ kind }) => kind === "call");
    const size = `${counted(evening.games.length, "game")}, ${counted(calls.length, "call")}`;
    return element(
      "li",
      {},
      element("span", {}, dateOf(evening), element("small", {}, size)),
      button("reopen", evening.id, "Reopen"),
      button("askToDelete", evening.id, "Delete"),
    );
  });
  byId("other-evenings").replaceChildren(...items);
}
