// Evenings in the browser's local storage. Each has a key of its own and is written only there, so
// a new evening cannot overwrite an earlier one, or one that this page cannot read.

import { FORMAT_1_ID, fromFormat1 } from "#companion/format-1.js";
import { Replay } from "#companion/replay.js";
import { plain } from "#shared/rules.js";

/** @import { Evening } from "#companion/evening.js" */
/** @import { Rules } from "#engine/rules.js" */

const FORMAT = 2;
/** Sites that share a host each keep their own evenings. */
const SITE = new URL(".", location.href).pathname;
const KEY_PREFIX = `hilo-evening:${SITE}:`;
const FORMAT_1_KEY = `hilo-sitting:${SITE}`;

/** What the browser refused to keep, by id. It is newer than what is stored. @type {Map<string, Evening>} */
const unsaved = new Map();

export const isAllSaved = () => unsaved.size === 0;

/**
 * Whether a `storage` event is about this site's evenings. One fires for every key of the host.
 * @param {string | null} key
 */
export const isOurKey = (key) => key === FORMAT_1_KEY || Boolean(key?.startsWith(KEY_PREFIX));

/** The evenings, the most recently touched first, and the text of each that cannot be read. */
export function loadAll() {
  /** @type {Map<string, Evening>} */
  const byId = new Map();
  const unreadable = [];
  for (const [key, text] of storedEntries()) {
    try {
      const evening = read(key, text);
      // Format 1's own entry is left as it was, and gives way to the copy that has been played on.
      if (key !== FORMAT_1_KEY || !byId.has(evening.id)) byId.set(evening.id, evening);
    } catch {
      unreadable.push(text);
    }
  }
  const evenings = [...new Map([...byId, ...unsaved]).values()];
  return { evenings: evenings.sort((one, other) => other.touched - one.touched), unreadable };
}

/** @param {Evening} evening */
export function save(evening) {
  unsaved.set(evening.id, evening);
  try {
    for (const each of unsaved.values()) {
      localStorage.setItem(KEY_PREFIX + each.id, JSON.stringify({ format: FORMAT, ...each }));
      unsaved.delete(each.id);
    }
  } catch {
    // Storage is full or switched off. The next save tries again.
  }
}

/** @param {string} id */
export function remove(id) {
  unsaved.delete(id);
  for (const [key] of storedEntries()) {
    const isItsOriginal = key === FORMAT_1_KEY && id === FORMAT_1_ID;
    if (key === KEY_PREFIX + id || isItsOriginal) localStorage.removeItem(key);
  }
}

/** @returns {[key: string, text: string][]} */
function storedEntries() {
  try {
    return Object.entries(localStorage).filter(([key]) => isOurKey(key));
  } catch {
    return []; // storage is switched off
  }
}

/**
 * Throws unless the text is an evening that can be played from end to end.
 * @param {string} key
 * @param {string} text
 * @returns {Evening}
 */
function read(key, text) {
  const { format, ...stored } = JSON.parse(text);
  if (key !== FORMAT_1_KEY && format !== FORMAT) throw new Error("It has another format.");
  /** @type {Evening} */
  const found = key === FORMAT_1_KEY ? fromFormat1(stored) : stored;
  const evening = {
    ...found,
    games: found.games.map(({ rules, steps }) => ({ rules: withNewSettings(rules), steps })),
    nextRules: withNewSettings(found.nextRules),
    chosen: { ...found.chosen },
  };
  return new Replay(evening).evening;
}

/**
 * A setting that the site has gained since the rules were stored takes its plain value.
 * @param {Rules} rules
 */
const withNewSettings = (rules) => ({ ...plain(rules.game), ...rules });
