// The keys of an address, and how to tell a mistyped one from a tag that some app has added.

import { data } from "#shared/data.js";
import { squashed } from "#shared/values.js";

/** Starts the key of a setting of the rules to compare with, as in "versus.max_sips". */
export const VERSUS = "versus.";

const SETTING_KEYS = data.settings.map(({ key }) => String(key));
const KEYS = [
  "rules",
  "versus",
  "seed",
  ...Object.keys(data.numbers),
  ...SETTING_KEYS,
  ...SETTING_KEYS.map((key) => VERSUS + key),
];
/** A study file has these, where an address has `rules`. */
const STUDY_FILE_KEYS = ["game", "house", "variant"];
/** A key of this many letters may be two letters out, and a shorter one only one. */
const LONG_KEY = 8;

/** @param {string} key */
export const isSetting = (key) => SETTING_KEYS.includes(key);

/**
 * The parts of a key such as "name3", with the seat counted from 0. It is null for any other key.
 * @param {string} key
 */
export function splitSeatKey(key) {
  const [, word, number] = key.match(/^(\D+)(\d+)$/) ?? [];
  const seatKey = data.seatKeys.find((each) => each === word);
  return seatKey ? { seatKey, seat: Number(number) - 1 } : null;
}

/** @param {string} key */
export const isOurs = (key) => KEYS.includes(key) || splitSeatKey(key) !== null;

/**
 * The key of ours that an unknown one was probably meant to be, if there is one.
 * @param {string} key
 */
export function intendedKey(key) {
  if (STUDY_FILE_KEYS.includes(key)) return "rules";
  const typed = squashed(key);
  const seat = typed.match(/\d+$/)?.[0] ?? "1";
  const candidates = [...KEYS, ...data.seatKeys.map((word) => word + seat)];
  return candidates.find((candidate) => {
    const ours = squashed(candidate);
    // People seldom mistype a first letter, and a tag such as "feed" is no slip for "seed".
    return typed[0] === ours[0] && withinEdits(typed, ours, ours.length < LONG_KEY ? 1 : 2);
  });
}

/**
 * Whether this many edits can turn one word into the other. An edit adds, drops or changes a
 * letter, or swaps two neighbours.
 * @param {string} one
 * @param {string} other
 * @param {number} edits
 * @returns {boolean}
 */
function withinEdits(one, other, edits) {
  if (one === other) return true;
  if (one[0] === other[0]) return withinEdits(one.slice(1), other.slice(1), edits);
  if (edits === 0) return false;
  const swapped = one.charAt(1) + one.charAt(0) + one.slice(2);
  return (
    withinEdits(one, other.slice(1), edits - 1) ||
    withinEdits(one.slice(1), other, edits - 1) ||
    withinEdits(one.slice(1), other.slice(1), edits - 1) ||
    withinEdits(swapped, other, edits - 1)
  );
}
