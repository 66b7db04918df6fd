// Rules as an address spells them: "beat-the-deck post", and then settings such as max_sips=1.

import { data } from "#shared/data.js";
import { has, plain, settingsOf, studyVariants } from "#shared/rules.js";
import { Refusal, readValue, squashed } from "#shared/values.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Problem } from "#shared/address.js" */
/** @import { RulebookRule } from "#shared/data.js" */

/**
 * One of the study's variants, or a game and its house rules in any order. A bad house rule is
 * left out, and listed among the problems.
 * @param {string} text
 * @returns {{ rules: Rules, house: RulebookRule[], problems: Problem[] }}
 */
export function readRules(text) {
  const words = text.split(/[\s+,]+/).filter(Boolean);
  const games = Object.keys(data.games);
  const game = games.find((each) => words.some((word) => spells(word, each)));
  // A variant's star may be left out, unless its name would then spell a game.
  const variant = studyVariants.find(
    ({ name }) => name === text || (!game && name === data.mark + text),
  );
  if (variant) return { rules: variant.rules, house: [], problems: [] };
  if (!game) {
    const names = [...games, ...studyVariants.map(({ name }) => name)];
    throw new Refusal(`It needs one of: ${names.join(", ")}.`);
  }

  let rules = plain(game);
  const house = [];
  const problems = [];
  for (const word of words.filter((each) => !spells(each, game))) {
    try {
      const rule = findHouseRule(game, word);
      rules = keeping(house, { ...rules, ...rule.settings });
      house.push(rule);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push({ part: word, why: error.message });
    }
  }
  return { rules, house, problems };
}

/**
 * @param {Rules} rules
 * @param {string} key
 * @param {string} text the setting's value
 * @param {RulebookRule[]} house the house rules that the address names, which must stay in force
 */
export function withTypedSetting(rules, key, text, house) {
  const settings = settingsOf(rules.game);
  const setting = settings.find((each) => each.key === key);
  if (!setting) {
    const keys = settings.map((each) => each.key).join(", ");
    const { title } = data.games[rules.game];
    throw new Refusal(`That is a setting of the other game. ${title} has: ${keys}.`);
  }
  return keeping(house, { ...rules, [key]: readValue(text, setting.allowed) });
}

/** @param {string} word @param {string} name */
const spells = (word, name) => squashed(word) === squashed(name);

/**
 * A game can play any house rule whose settings it has, from either rulebook.
 * @param {string} game
 * @param {string} word
 */
function findHouseRule(game, word) {
  const keys = settingsOf(game).map(({ key }) => String(key));
  const playable = data.houseRules.filter(({ settings }) =>
    Object.keys(settings).every((key) => keys.includes(key)),
  );
  const rule = playable.find(({ name }) => spells(word, name));
  if (rule) return rule;
  const names = playable.map(({ name }) => name).join(", ");
  throw new Refusal(`${data.games[game].title} has no such house rule. Choose from: ${names}.`);
}

/**
 * Returns the rules, or refuses them if they undo one of these house rules.
 * @param {RulebookRule[]} house
 * @param {Rules} rules
 */
function keeping(house, rules) {
  const undone = house.find((rule) => !has(rules, rule.settings));
  if (!undone) return rules;
  throw new Refusal(`That clashes with the house rule ${undone.title}. Keep one of the two.`);
}
