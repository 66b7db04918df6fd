// Values as people type them, in an address or a field.

import { data } from "#shared/data.js";
import { minutesAllowed } from "#shared/setup.js";
import { count, plainText } from "#shared/words.js";

/** @import { Allowed, Setup, Value } from "#shared/data.js" */

/** What was typed cannot be used. The message says what could. */
export class Refusal extends Error {}

const YES_OR_NO = new Map([
  ["yes", "true"],
  ["1", "true"],
  ["no", "false"],
  ["0", "false"],
]);

/**
 * A name without its case and punctuation, as Python matches names.
 * @param {string} name
 */
export const squashed = (name) =>
  name
    .toLowerCase()
    .replace("×", "x")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @param {string} typed @param {Allowed} allowed @returns {Value} */
export function readValue(typed, { choices, low = 0, high = 0, whole, optional }) {
  const text = typed.trim().toLowerCase();
  if (optional && ["", "none"].includes(text)) return null;
  if (choices) {
    const choice = choices.find((each) => String(each) === (YES_OR_NO.get(text) ?? text));
    if (choice === undefined) throw new Refusal(`Choose from: ${choices.join(", ")}.`);
    return choice;
  }
  const number = toNumber(text);
  if (number >= low && number <= high && (!whole || Number.isInteger(number))) return number;
  const kind = whole ? "a whole number" : "a number";
  throw new Refusal(`Give ${kind} from ${count(low, 3)} to ${count(high)}.`);
}

/**
 * Stricter than `Number`, which would take "" for 0 and "0x10" for 16.
 * @param {string} text
 */
const toNumber = (text) => (/^[\d.e+-]+$/.test(text) ? Number(text) : Number.NaN);

/**
 * One of a setup's numbers. The range of the minutes depends on its pace.
 * @param {Setup} setup
 * @param {string} key
 * @param {string} typed
 */
export function readNumber(setup, key, typed) {
  try {
    return readValue(typed, data.numbers[key]);
  } catch (error) {
    throw key === "minutes" ? new Refusal(`Give a number. ${minutesAllowed(setup)}`) : error;
  }
}

/**
 * A seed's digits. A long one never passes through a `Number`, which would round it.
 * @param {string} typed
 */
export function readSeed(typed) {
  const text = typed.trim();
  const digits = Number.isSafeInteger(toNumber(text)) ? String(toNumber(text)) : text;
  if (/^\d+$/.test(digits) && BigInt(digits) <= BigInt(data.largestSeed)) return digits;
  throw new Refusal(`Give the digits of a whole number from 0 to ${data.largestSeed}.`);
}

/** @param {string} typed */
export function readName(typed) {
  const name = plainText(typed);
  if ([...name].length > data.longestName) {
    throw new Refusal(`A name has at most ${data.longestName} characters.`);
  }
  return name;
}
