// A setup as an address, such as "players=7&rules=beat-the-deck+post&max_sips=1&name1=Host".

import { data } from "#shared/data.js";
import { intendedKey, isOurs, isSetting, splitSeatKey, VERSUS } from "#shared/keys.js";
import { has, houseRules, ownSettings } from "#shared/rules.js";
import { emptySeat, faultOf, sameSeats, seated, withSeat } from "#shared/setup.js";
import { readRules, withTypedSetting } from "#shared/typed-rules.js";
import { Refusal, readName, readNumber, readSeed, readValue } from "#shared/values.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Seat, Setup } from "#shared/data.js" */
/** @typedef {[key: string, text: string]} Part */
/** @typedef {{ part: string, why: string }} Problem */

/**
 * What an address states, as against what it leaves to the defaults. `seats` is their number or
 * anything about one of them. "limit=none" states that there is no limit.
 * @typedef {{ rules: boolean, seats: boolean, limit: boolean }} Stated
 */

/** What a link for someone else states, so that it outlasts a change to the site's study. */
const FOR_SHARING = { rules: true, seats: true, limit: false };
const NUMBER_KEYS = /** @type {const} */ ([
  "minutes",
  "calls",
  "limit",
  "seconds_per_call",
  "sips_per_shot",
  "ml_per_sip",
  "seed",
]);

// Writing

/**
 * @param {Setup} setup
 * @param {Stated} stated what to write even where it is the default
 */
export function writeAddress(setup, stated = FOR_SHARING) {
  const { rules, versus, seats } = setup;
  const ownSeats = !sameSeats(seats, data.defaults.seats);
  /** @type {Part[]} */
  const parts = [];
  if (stated.seats || ownSeats) parts.push(["players", String(seats.length)]);
  if (stated.rules || !has(rules, data.defaults.rules)) parts.push(...ruleParts(rules, "rules"));
  if (versus) parts.push(...ruleParts(versus, "versus", VERSUS));
  for (const key of NUMBER_KEYS) {
    if (key === "calls" && setup.minutes !== null) continue;
    if (setup[key] !== data.defaults[key] || (key === "limit" && stated.limit)) {
      parts.push([key, String(setup[key] ?? "none")]);
    }
  }
  if (ownSeats) parts.push(...seatParts(seats));
  return String(new URLSearchParams(parts));
}

/**
 * The address of the planner's "Keep score" link. It states only what the host chose. Even if that
 * is nothing, the companion can tell that they have just been looking at the default setup.
 * @param {Setup} setup
 * @param {Stated} chosen
 */
export function addressFromPlanner(setup, chosen) {
  return [writeAddress({ ...setup, versus: null }, chosen), "from=planner"]
    .filter(Boolean)
    .join("&");
}

/** @param {Rules} rules @param {string} key @returns {Part[]} */
function ruleParts(rules, key, prefix = "") {
  const names = [rules.game, ...houseRules(rules).map(({ name }) => name)];
  /** @type {Part[]} */
  const parts = [[key, names.join(" ")]];
  for (const setting of ownSettings(rules)) {
    parts.push([prefix + setting.key, String(rules[setting.key] ?? "none")]);
  }
  return parts;
}

/** @param {Seat[]} seats @returns {Part[]} */
function seatParts(seats) {
  /** @type {Part[]} */
  const parts = [];
  for (const [i, seat] of seats.entries()) {
    for (const key of data.seatKeys) {
      if (seat[key] !== emptySeat(i)[key]) parts.push([`${key}${i + 1}`, String(seat[key])]);
    }
  }
  // An address that describes no seat, and has the study's number of them, means the study's seats.
  const ambiguous = !parts.length && seats.length === data.defaults.seats.length;
  return ambiguous ? [["like1", seats[0].like]] : parts;
}

// Reading

/**
 * The setup that an address describes, without the parts that cannot be honoured.
 * @param {string} address
 * @returns {{ setup: Setup, problems: Problem[], stated: Stated, fromPlanner: boolean }}
 */
export function readAddress(address) {
  const given = new URLSearchParams(address);
  const parts = [...given]
    .filter(([key]) => isOurs(key) || intendedKey(key))
    .sort(([one], [other]) => readingOrder(one) - readingOrder(other));
  const keys = parts.map(([key]) => key);
  const describesSeats = keys.some(splitSeatKey);
  const { seats } = data.defaults;
  const start = { ...data.defaults, seats: describesSeats ? seated([], seats.length) : seats };

  // Some parts are possible only together, such as two decks and 60 piles. So the setup is checked
  // after each part only if the whole is impossible, to find out which part to blame.
  let read = readParts(start, parts, { checkEach: false });
  if (faultOf(read.setup)) read = readParts(start, parts, { checkEach: true });

  const stated = {
    rules: given.has("rules") || keys.some(isSetting),
    seats: given.has("players") || describesSeats,
    limit: given.has("limit"),
  };
  return { ...read, stated, fromPlanner: given.get("from") === "planner" };
}

/**
 * A key is read after those that it builds on.
 * @param {string} key
 */
function readingOrder(key) {
  const bare = key.replace(VERSUS, "");
  if (["rules", "versus"].includes(key)) return 0;
  if (["players", "seconds_per_call", "decks", "jokers"].includes(bare)) return 1;
  if (key === "calls" || key.startsWith("remembers")) return 3;
  return 2;
}

/** @param {Setup} start @param {Part[]} parts @param {{ checkEach: boolean }} options */
function readParts(start, parts, { checkEach }) {
  let setup = start;
  /** @type {Problem[]} */
  const problems = [];
  /** @type {Map<string, string>} */
  const accepted = new Map();
  for (const [key, text] of parts) {
    if (accepted.get(key) === text) continue;
    try {
      if (accepted.has(key)) throw new Refusal(`The address gives ${key} twice.`);
      const next = withPart(setup, key, text, accepted);
      if (checkEach && faultOf(next)) throw new Refusal(faultOf(next));
      setup = next;
      accepted.set(key, text);
      if (key === "rules" || key === "versus") problems.push(...readRules(text).problems);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push({ part: `${key}=${text}`, why: error.message });
    }
  }
  return { setup, problems };
}

/**
 * @param {Setup} setup
 * @param {string} key
 * @param {string} text
 * @param {Map<string, string>} accepted the parts so far
 * @returns {Setup}
 */
function withPart(setup, key, text, accepted) {
  if (!isOurs(key)) throw new Refusal(`There is no such key. Did you mean ${intendedKey(key)}?`);
  if (key === "rules" || key === "versus") return { ...setup, [key]: readRules(text).rules };
  if (isSetting(key)) {
    const house = houseRulesIn(accepted.get("rules"));
    return { ...setup, rules: withTypedSetting(setup.rules, key, text, house) };
  }
  if (key.startsWith(VERSUS)) {
    if (!setup.versus) throw new Refusal("It needs rules to compare with, given as versus.");
    const house = houseRulesIn(accepted.get("versus"));
    const setting = key.slice(VERSUS.length);
    return { ...setup, versus: withTypedSetting(setup.versus, setting, text, house) };
  }
  const ofSeat = splitSeatKey(key);
  if (ofSeat) return withSeatPart(setup, ofSeat.seat, ofSeat.seatKey, text);
  if (key === "seed") return { ...setup, seed: readSeed(text) };
  if (key === "players") {
    const players = Number(readValue(text, data.numbers.players));
    return players === setup.seats.length ? setup : { ...setup, seats: seated([], players) };
  }
  if (key === "calls" && accepted.has("minutes")) {
    throw new Refusal("Give minutes or calls, not both.");
  }
  return { ...setup, [key]: readNumber(setup, key, text) };
}

/** @param {string | undefined} text */
const houseRulesIn = (text) => (text ? readRules(text).house : []);

/** @param {Setup} setup @param {number} seat @param {keyof Seat} key @param {string} text */
function withSeatPart(setup, seat, key, text) {
  if (!setup.seats[seat]) throw new Refusal(`The seats run from 1 to ${setup.seats.length}.`);
  if (key === "name")
    return withSeat(setup, seat, { name: readName(text) || emptySeat(seat).name });
  const value = readValue(text, data.habits[key]);
  if (key === "remembers" && value !== null && setup.seats[seat].like !== "counter") {
    throw new Refusal(`It needs like${seat + 1}=counter.`);
  }
  return withSeat(setup, seat, { [key]: value });
}
