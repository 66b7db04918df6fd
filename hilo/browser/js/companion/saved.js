// The sitting, kept in this browser after every tap. It holds its own table, so that no link and
// no later build of the site can change what its steps mean.

import { plain } from "#shared/rules.js";

/** @import { Step } from "#companion/record.js" */
/** @import { Call } from "#engine/rules.js" */
/** @import { Setup } from "#shared/data.js" */
/**
 * `place` and `call` are a call whose card is not yet turned.
 * @typedef {{ setup: Setup, steps: Step[], place?: number, call?: Call }} Sitting
 */

/** Sites that share a host each keep their own. */
const KEY = `hilo-sitting:${new URL(".", location.href).pathname}`;

/**
 * The sitting in progress, if there is one.
 * @returns {Sitting | null}
 */
export function load() {
  try {
    const { table, ...play } = JSON.parse(localStorage.getItem(KEY) ?? "");
    const rules = { ...plain(table.rules.game), ...table.rules }; // the site may have gained a setting
    const setup = { ...table, rules, versus: null, seed: String(BigInt(table.seed)) };
    return play.steps.length ? { ...play, setup } : null;
  } catch {
    return null;
  }
}

/**
 * Returns whether the browser kept it.
 * @param {Sitting} sitting
 */
export function save({ setup, ...play }) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ table: setup, ...play }));
    return true;
  } catch {
    return false;
  }
}
