// The form for the limit and the next game's rules. Its controls are in the template, each named
// for its setting.

import { playable } from "#companion/link.js";
import { data } from "#shared/data.js";
import { byId, say } from "#shared/page.js";
import { clash, has, plain, studyVariants, titleOf, without } from "#shared/rules.js";
import { Refusal, readValue } from "#shared/values.js";

/** @import { Evening } from "#companion/evening.js" */
/** @import { Rules } from "#engine/rules.js" */

const form = byId("rules-form");
const limitBox = /** @type {HTMLInputElement} */ (byId("limit-box"));

/** The rules that the form shows. */
let rules = data.defaults.rules;
/** Each game's rules as they last stood, so that a switch of game and back loses nothing. @type {Map<string, Rules>} */
let lastRulesOf = new Map();

/** @param {Evening} evening */
export function fillRulesForm({ games, nextRules, limit }) {
  lastRulesOf = new Map(games.map((game) => [game.rules.game, game.rules]));
  limitBox.value = String(limit ?? "");
  show(nextRules);
}

/** Throws a `Refusal` if the rules cannot be played, or the limit is no number. */
export function readRulesForm() {
  if (clash(rules)) throw new Refusal(clash(rules));
  try {
    const limit = readValue(limitBox.value, data.numbers.limit);
    return { rules, limit: limit === null ? null : Number(limit) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(`“${limitBox.value}” cannot be the limit. ${error.message}`);
  }
}

/** @param {Rules} next */
function show(next) {
  rules = next;
  lastRulesOf.set(rules.game, rules);
  say("rules-chosen", titleOf(rules));
  for (const row of form.querySelectorAll("label")) {
    const { game } = row.dataset;
    row.hidden = Boolean(game) && game !== rules.game;
  }
  for (const box of form.querySelectorAll("input")) {
    if (box.name === "game") box.checked = box.value === rules.game;
    if (box.name === "house") box.checked = has(rules, data.houseRules[Number(box.value)].settings);
  }
  for (const menu of form.querySelectorAll("select")) showMenu(menu);
}

/** @param {HTMLSelectElement} menu each option's value is JSON */
function showMenu(menu) {
  if (menu.name === "variant") {
    menu.value = String(studyVariants.findIndex((variant) => has(rules, variant.rules)));
    return;
  }
  const value = JSON.stringify(Reflect.get(rules, menu.name));
  // A link may have brought a number that the menu does not offer.
  if (![...menu.options].some((option) => option.value === value)) menu.add(new Option(value));
  menu.value = value;
}

/** @param {HTMLInputElement} control one that has just changed @returns {Rules} */
function rulesAfter({ name, value, checked }) {
  if (name === "game") return lastRulesOf.get(value) ?? plain(value);
  if (name === "variant") return playable(studyVariants[Number(value)].rules);
  if (name === "house") {
    const rule = data.houseRules[Number(value)];
    return checked ? { ...rules, ...rule.settings } : without(rules, rule);
  }
  return { ...rules, [name]: JSON.parse(value) };
}

// These are not in the template, where a large study's names would escape compression.
const variantOptions = studyVariants.map(({ name }, index) => new Option(name, String(index)));
form.querySelector("[name=variant]")?.append(...variantOptions);

form.addEventListener("change", ({ target }) => {
  if (target !== limitBox) show(rulesAfter(/** @type {HTMLInputElement} */ (target)));
});
