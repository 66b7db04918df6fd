// The answer for one set of rules.

import { mean } from "#planner/measures.js";
import * as sentences from "#planner/sentences.js";
import { drawSpread } from "#planner/spread.js";
import { byId, element, say } from "#shared/page.js";
import { sameSeats, seated } from "#shared/setup.js";
import { amount, counted, percent } from "#shared/words.js";

/** @import { Summary } from "#planner/measures.js" */
/** @import { Outcome } from "#planner/simulate.js" */
/** @import { Setup } from "#shared/data.js" */

/** Only a final number has a `data-value`. */
export function withdrawAnswer() {
  for (const output of document.querySelectorAll("output")) delete output.dataset.value;
}

/** @param {Outcome} outcome */
export function showAnswer(outcome) {
  const { setup, sips, numbers } = outcome;
  const running = [
    [amount(numbers.average_player), "average"],
    [amount(numbers.unluckiest_player), "unluckiest"],
    [amount(numbers.bad_night), "bad night"],
  ];
  showOutput(numbers, "average_player");
  showOutput(numbers, "unluckiest_player");
  showOutput(numbers, "bad_night");
  if (setup.limit !== null) {
    say("limit", counted(setup.limit, "sip"));
    showOutput(numbers, "over_limit", sentences.nightsIn100(numbers));
    running.push([percent(numbers.over_limit), "over limit"]);
  }
  showRunningAnswer(running);
  drawSpread(byId("spread"), sips.unluckiest, setup.limit);
  showSeats(outcome);
  say("who", sentences.whoDrinksMost(outcome));
  say("place", sentences.place(outcome));
  say("volume", sentences.volume(outcome));
  say("how", sentences.method(outcome));
}

/**
 * Fills the bar that follows the reader down the page.
 * @param {string[][]} figures each a value and its label
 */
export function showRunningAnswer(figures) {
  byId("running-figures").replaceChildren(
    ...figures.map(([value, label]) =>
      element("span", {}, value, " ", element("small", {}, label)),
    ),
  );
}

/**
 * Seats are worth listing once any has a name or a habit.
 * @param {Setup} setup
 */
export const listsSeats = ({ seats }) => !sameSeats(seats, seated([], seats.length));

/** @param {Summary} numbers @param {keyof Summary} name */
function showOutput(numbers, name, text = amount(numbers[name])) {
  const output = byId(name);
  output.textContent = text;
  output.dataset.value = String(numbers[name]);
}

/** @param {Outcome} outcome */
function showSeats({ setup, sips }) {
  const rows = setup.seats.map(({ name }, seat) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, element("bdi", {}, name)),
      element("td", {}, amount(mean(sips.seats[seat]))),
    ),
  );
  byId("seat-rows").replaceChildren(...rows);
  byId("seat-sips").hidden = !listsSeats(setup);
}
