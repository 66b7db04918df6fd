// What the host can take away: a CSV record for each set of rules played, and the totals as text.

import { withId } from "#companion/people.js";
import { dateOf, drunk, limitOf } from "#companion/sentences.js";
import { faceOf, has, houseRules, ownSettings, titleOf } from "#shared/rules.js";
import { counted, listed } from "#shared/words.js";

/** @import { Evening } from "#companion/evening.js" */
/** @import { Replay } from "#companion/replay.js" */
/** @import { Rules } from "#engine/rules.js" */
/** @typedef {{ rules: Rules, games: number[], file: string }} RuleSet the games played under it */

/** Tells Excel that a file is UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * Each set of rules under which a call was made, in the order that they were first played.
 * @param {Replay} replay
 */
export function ruleSetsPlayed({ calls, evening }) {
  /** @type {RuleSet[]} */
  const sets = [];
  for (const { rules, game } of calls) {
    let set = sets.find((each) => has(each.rules, rules));
    if (!set) {
      set = { rules, games: [], file: `${isoDate(evening)}-${sets.length + 1}-${rules.game}.csv` };
      sets.push(set);
    }
    if (!set.games.includes(game)) set.games.push(game);
  }
  return sets;
}

/** As in "Games 1 and 3: Beat the Deck + Post". @param {RuleSet} set */
export function gamesAndRules({ rules, games }) {
  return `${games.length > 1 ? "Games" : "Game"} ${listed(games.map(String))}: ${titleOf(rules)}`;
}

/**
 * The record that `hilo review` reads. A game's label is its number in the evening.
 * @param {Replay} replay
 * @param {RuleSet} set
 */
export function recordOf({ cards, people, evening }, { rules, games }) {
  const lines = [quoted(`${isoDate(evening)}: ${titleOf(rules)}`), "game,player,pile,call,card"];
  for (const card of cards.filter(({ game }) => games.includes(game))) {
    let call = ["", "", ""];
    if (card.kind === "call") {
      const { name } = withId(people, card.person.id) ?? card.person;
      call = [nameCell(name), String(card.made.place + 1), card.made.call];
    }
    lines.push([card.game, ...call, faceOf(rules, card.value)].join(","));
  }
  return `${BYTE_ORDER_MARK}${lines.join("\n")}\n`;
}

/** The command that reviews that record, in parts that a line should not break. @param {RuleSet} set */
export function reviewCommand({ rules, file }) {
  const house = houseRules(rules).map(({ name }) => `--house ${name}`);
  const settings = ownSettings(rules).map(({ key }) => `--set ${key}=${rules[key]}`);
  return ["hilo review", rules.game, file, ...house, ...settings];
}

/** @param {Replay} replay */
export function totalsText(replay) {
  const { evening, people, calls } = replay;
  const lines = [`${dateOf(evening)}: ${counted(calls.length, "call")}`];
  lines.push(...ruleSetsPlayed(replay).map(gamesAndRules));
  if (evening.limit !== null) lines.push(`Limit: ${limitOf(evening)}`);
  lines.push("");
  for (const { id, name } of people) {
    const totals = replay.totalsOf(id);
    lines.push(`${name}: ${drunk(totals)}${totals.pastLimit > 0 ? " (over the limit)" : ""}`);
  }
  return lines.join("\n");
}

/** The day on the host's own calendar, as in "2026-03-05". @param {Evening} evening */
function isoDate({ began }) {
  if (began === null) return "undated";
  const day = new Date(began);
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** @param {string} text */
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

/** @param {string} name */
function nameCell(name) {
  // `hilo review` takes a cell of dashes for a blank, which would mean the last person named.
  if (/^[-–—:]+$/.test(name)) return quoted(`(${name})`);
  // The apostrophe keeps a spreadsheet from running a formula, as in hilo/spreadsheet.py.
  return quoted(/^[=+\-@]/.test(name) ? `'${name}` : name);
}
