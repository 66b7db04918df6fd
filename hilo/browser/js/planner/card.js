// The card to play from: the rules, and the limit with the time that keeps it.

import { ruleSetsIn, SIDES, titlesIn } from "#planner/sides.js";
import { data } from "#shared/data.js";
import { byId, element, say } from "#shared/page.js";
import { has } from "#shared/rules.js";
import { minutesIn } from "#shared/setup.js";
import { counted } from "#shared/words.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Outcome } from "#planner/simulate.js" */
/** @import { Phrase, Setup } from "#shared/data.js" */

/**
 * Shows a card for each set of rules.
 * @param {Setup} setup
 */
export function showCards(setup) {
  const titles = titlesIn(setup);
  for (const [i, rules] of ruleSetsIn(setup).entries()) {
    const side = SIDES[i];
    const steps = howToPlay(rules).map((step) => element("li", {}, step));
    say(`card-name-${side}`, titles[i]);
    byId(`card-steps-${side}`).replaceChildren(...steps);
    byId(`card-limit-${side}`).hidden = setup.limit === null;
    say(`card-sips-${side}`, `The limit is ${counted(setup.limit ?? 0, "sip")} each.`);
    say(`card-time-${side}`, "");
  }
}

/**
 * @param {Outcome[]} outcomes
 * @param {(Outcome | null)[]} longest for each, the longest evening that keeps the limit
 */
export function showStoppingTimes(outcomes, longest) {
  for (const [i, { setup }] of outcomes.entries()) {
    say(`card-time-${SIDES[i]}`, stoppingTime(setup, longest[i]));
  }
}

/** @param {Setup} setup @param {Outcome | null} longest */
function stoppingTime(setup, longest) {
  if (!longest) return "No evening of a minute or more keeps it on 19 nights in 20.";
  const minutes = counted(minutesIn(longest.setup), "minute");
  const pace = `${counted(setup.seconds_per_call, "second")} a call`;
  const players = counted(setup.seats.length, "player");
  return `Stop after ${minutes}. With ${players}, at ${pace}, that keeps it on at least 19 nights in 20.`;
}

/**
 * The rules in a few short paragraphs, from Python's phrases, as `hilo.explain.how_to_play` has them.
 * @param {Rules} rules
 */
export function howToPlay(rules) {
  const paragraphs = [];
  for (const phrases of data.card) {
    const texts = phrases.filter((phrase) => applies(phrase, rules)).map(([text]) => text);
    const joined = texts.join(" ").replace(/ (?=[,.])/g, ""); // a phrase may start with punctuation
    const filledIn = joined.replace(/{(\w+)}/g, (_, key) => Reflect.get(rules, key));
    if (filledIn) paragraphs.push(filledIn);
  }
  return paragraphs;
}

/** @param {Phrase} phrase @param {Rules} rules */
function applies([, when, unless], rules) {
  const ruledOut = Object.entries(unless).some(([key, values]) =>
    values.includes(Reflect.get(rules, key)),
  );
  return has(rules, when) && !ruledOut;
}
