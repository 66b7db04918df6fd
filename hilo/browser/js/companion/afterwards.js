// The scorecard, as `measures.scorecard` gives it, and the record that `hilo.review` reads.

import { faceOf, houseRules, ownSettings } from "#shared/rules.js";

/** @import { Row } from "#companion/record.js" */
/** @import { Rules } from "#engine/rules.js" */
/** @import { Setup } from "#shared/data.js" */

export const RECORD_FILE = "our-game.csv";

/**
 * A line for each player, in the order that they first called.
 * @param {Row[]} rows
 */
export function scorecard(rows) {
  const calls = rows.flatMap(({ called }) => called ?? []);
  return [...new Set(calls.map(({ seat }) => seat))].map((seat) => {
    const own = calls.filter((call) => call.seat === seat);
    /** @param {(call: (typeof own)[0]) => number} part */
    const sum = (part) => own.reduce((total, call) => total + part(call), 0);
    const misses = sum(({ right }) => Number(!right));
    const unavoidable = sum(({ bestChance }) => 1 - bestChance);
    const avoidable = sum(({ chance, bestChance }) => bestChance - chance);
    const luck = misses - unavoidable - avoidable;
    const luck_sd = Math.sqrt(sum(({ chance }) => chance * (1 - chance)));
    return { seat, calls: own.length, misses, unavoidable, avoidable, luck, luck_sd };
  });
}

/** @param {Setup} setup @param {Row[]} rows */
export function recordFile({ rules, seats }, rows) {
  const lines = rows.map(({ game, value, called }) => {
    const call = called
      ? [asText(seats[called.seat].name), called.place + 1, called.call]
      : ["", "", ""];
    return [game, ...call, faceOf(rules, value)].join(",");
  });
  // The mark tells Excel that this is UTF-8.
  return `\ufeffgame,player,pile,call,card\n${lines.map((line) => `${line}\n`).join("")}`;
}

/**
 * A cell that no spreadsheet takes for a formula, as in hilo/spreadsheet.py.
 * @param {string} name
 */
const asText = (name) => `"${/^[=+\-@]/.test(name) ? "'" : ""}${name.replaceAll('"', '""')}"`;

/**
 * The command, in the parts that a line should not break.
 * @param {Rules} rules
 */
export function reviewCommand(rules) {
  const house = houseRules(rules).map(({ name }) => `--house ${name}`);
  const settings = ownSettings(rules).map(({ key }) => `--set ${key}=${rules[key]}`);
  return ["hilo review", rules.game, RECORD_FILE, ...house, ...settings];
}
