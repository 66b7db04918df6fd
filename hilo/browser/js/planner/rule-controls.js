// The controls for the game, its house rules and its settings.

import { HIGHER_OR_LOWER } from "#engine/rules.js";
import { idleSettings } from "#planner/idle.js";
import { checkbox, menu, radio } from "#planner/widgets.js";
import { data } from "#shared/data.js";
import { clash, has, ownSettings, plain, studyVariants, without } from "#shared/rules.js";
import { capitalised, listed } from "#shared/words.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Field } from "#planner/widgets.js" */
/** @import { Allowed, RulebookRule, Setting, Setup, Value } from "#shared/data.js" */

/** What most tables change. The other settings are under "More rules". */
const COMMON = ["max_sips", "jokers", "aces_low"];
/** These are ticked as house rules. */
const ONLY_HOUSE_RULES = ["suit_bonus", "again"];
/** A menu cannot hold every number of a long range, so it has the small ones and a few round ones. */
const MENU_NUMBERS = [...Array(21).keys(), 25, 30, 40, 50, 100];

/** The settings that both games have and that no house rule sets. */
const sharedSettings = data.settings.filter(
  ({ key, only }) => !only && !data.houseRules.some(({ settings }) => key in settings),
);

/**
 * A game keeps its own house rules and settings. Those that the games share go with the table.
 * @param {(game: string) => Rules} lastRulesOf that game's rules when it was last on show
 */
export function gameControls(lastRulesOf) {
  return Object.entries(data.games).map(([game, { title }]) =>
    radio({
      name: "game",
      label: title,
      meaning:
        game === HIGHER_OR_LOWER
          ? "One pile, and a turn lasts until you pass."
          : "A grid of piles, and one call each in turn.",
      get: ({ rules }) => rules.game === game,
      set(setup) {
        const shared = Object.fromEntries(sharedSettings.map(({ key }) => [key, setup.rules[key]]));
        const rules = { ...lastRulesOf(game), ...shared };
        return { ...setup, rules: clash(rules) ? lastRulesOf(game) : rules };
      },
    }),
  );
}

/** A menu of the study's own rule sets, if it has any. */
export function variantControls() {
  if (!studyVariants.length) return [];
  /** @type {Field<number>} */
  const field = {
    name: "variant",
    label: "Start from",
    meaning: "The rule sets that this site was built for.",
    get: ({ rules }) => studyVariants.findIndex((variant) => has(rules, variant.rules)),
    set: (setup, i) => ({ ...setup, rules: studyVariants[i]?.rules ?? setup.rules }),
  };
  return [menu(field, [-1, ...studyVariants.keys()], (i) => studyVariants[i]?.name ?? "Choose")];
}

export const houseControls = () => data.houseRules.map(houseControl);

export function commonControls() {
  return COMMON.flatMap((name) => data.settings.filter(({ key }) => key === name)).map(
    settingControl,
  );
}

export function moreControls() {
  const elsewhere = [...COMMON, ...ONLY_HOUSE_RULES];
  return data.settings.filter(({ key }) => !elsewhere.includes(key)).map(settingControl);
}

/**
 * What is in force under "More rules" that no house rule's tick shows, so that the fold hides nothing.
 * @param {Rules} rules
 */
export function moreInForce(rules) {
  const changed = ownSettings(rules).filter(({ key }) => !COMMON.includes(key));
  const words = changed.map((setting) => {
    const { key, label } = setting;
    return isSwitch(setting) ? label : `${label}: ${valueInWords(key, rules[key])}`;
  });
  return words.length ? `In force: ${listed(words.map((each) => `“${each}”`))}` : "";
}

/** @param {RulebookRule} rule */
function houseControl(rule) {
  return checkbox({
    name: rule.name,
    label: rule.title,
    meaning: rule.meaning,
    only: rule.rulebook,
    get: ({ rules }) => has(rules, rule.settings),
    set: (setup, ticked) =>
      withSettings(setup, ticked ? rule.settings : without(setup.rules, rule)),
  });
}

/** @param {Setting} setting */
function settingControl(setting) {
  const { key, label, meaning, only, allowed } = setting;
  /** @type {Field<Value>} */
  const field = {
    name: key,
    label,
    meaning: key === "max_sips" ? `${meaning} For one sip a miss, choose “Flat”.` : meaning,
    only,
    get: ({ rules }) => rules[key],
    set: (setup, value) => withSettings(setup, { [key]: value }),
    remark({ rules }) {
      const why = idleSettings(rules)[key];
      return why ? `This changes nothing here, because ${why}.` : "";
    },
  };
  if (!isSwitch(setting)) {
    return menu(field, menuValues(allowed), (value) => valueInWords(key, value));
  }
  const off = plain(only ?? HIGHER_OR_LOWER)[key];
  const [on] = menuValues(allowed).filter((value) => value !== off);
  return checkbox({
    ...field,
    get: (setup) => field.get(setup) === on,
    set: (setup, ticked) => field.set(setup, ticked ? on : off),
  });
}

/** @param {Setup} setup @param {Partial<Rules>} settings @returns {Setup} */
const withSettings = (setup, settings) => ({ ...setup, rules: { ...setup.rules, ...settings } });

/** @param {Setting} setting */
const isSwitch = ({ allowed }) => allowed.choices?.length === 2;

/** @param {Allowed} allowed @returns {Value[]} */
function menuValues({ choices, low = 0, high = 0, optional }) {
  if (choices) return choices;
  const numbers = MENU_NUMBERS.filter((number) => number >= low && number <= high);
  return optional ? [null, ...numbers] : numbers;
}

/** @param {keyof Rules} key @param {Value} value */
function valueInWords(key, value) {
  if (key === "max_sips" && value === null) return "No cap";
  if (key === "max_sips" && value === 1) return "Flat: 1 sip";
  if (value === null || value === 0) return "None";
  if (key === "lucky_rank") return data.faces.high[Number(value)];
  return capitalised(String(value));
}
