// Rules as people speak of them: by their house rules, and by name.

import { deckSize, LOWEST, rankOfFace } from "#engine/cards.js";
import { data } from "#shared/data.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { RulebookRule } from "#shared/data.js" */

/** @param {string} game */
export const plain = (game) => data.games[game].plain;

/** The study's own rule sets. @type {{ name: string, rules: Rules }[]} */
export const studyVariants = data.variants.map(({ name, ...settings }) => ({
  name: data.mark + name,
  rules: { ...plain(settings.game), ...settings },
}));

/** @param {string} game */
export const settingsOf = (game) => data.settings.filter(({ only }) => !only || only === game);

/**
 * Whether `whole` has each key of `part`, with the same value.
 * @param {object} whole
 * @param {object} part
 */
export function has(whole, part) {
  return Object.entries(part).every(([key, value]) => Reflect.get(whole, key) === value);
}

/**
 * The house rules in force, out of the game's own rulebook.
 * @param {Rules} rules
 */
export function houseRules(rules) {
  return data.houseRules.filter(
    (rule) => rule.rulebook === rules.game && has(rules, rule.settings),
  );
}

/**
 * These rules, with a house rule's settings back at their plain values.
 * @param {Rules} rules
 * @param {RulebookRule} rule
 * @returns {Rules}
 */
export function without(rules, rule) {
  const before = Object.entries(plain(rules.game)).filter(([key]) => key in rule.settings);
  return { ...rules, ...Object.fromEntries(before) };
}

/**
 * The settings that neither the plain game nor a house rule accounts for.
 * @param {Rules} rules
 */
export function ownSettings(rules) {
  const named = { ...plain(rules.game) };
  for (const rule of houseRules(rules)) Object.assign(named, rule.settings);
  return settingsOf(rules.game).filter(({ key }) => rules[key] !== named[key]);
}

/**
 * Each house rule and setting in force, as it is named and with its meaning.
 * @param {Rules} rules
 */
export function extras(rules) {
  const settings = ownSettings(rules).map(({ key, wording, meaning }) => {
    if (rules[key] === 1 && wording.for_one) return { title: wording.for_one, meaning };
    return { title: wording.pattern.replace("{}", String(rules[key])), meaning };
  });
  return [...houseRules(rules), ...settings];
}

/**
 * As Python's `Rules.name`.
 * @param {Rules} rules
 */
export function nameOf(rules) {
  return [data.games[rules.game], ...extras(rules)].map(({ title }) => title).join(" + ");
}

/**
 * The rules' name, after the study's own name for them if it has one.
 * @param {Rules} rules
 */
export function titleOf(rules) {
  const name = nameOf(rules);
  const variant = studyVariants.find((each) => has(rules, each.rules));
  return variant && variant.name !== data.mark + name ? `${variant.name}: ${name}` : name;
}

/**
 * What is printed on a card of this value.
 * @param {Rules} rules
 * @param {number} value
 */
export const faceOf = (rules, value) => data.faces[rules.aces_low ? "low" : "high"][value];

/**
 * Why these settings cannot be combined, or "".
 * @param {Rules} rules
 */
export function clash(rules) {
  if (deckSize(rules) <= rules.piles) {
    return `A deck needs more cards than piles, not ${deckSize(rules)} for ${rules.piles}.`;
  }
  if (rules.lucky_rank && rankOfFace(rules, rules.lucky_rank) >= LOWEST + rules.ranks) {
    return "The lucky rank must be in the deck.";
  }
  return "";
}
