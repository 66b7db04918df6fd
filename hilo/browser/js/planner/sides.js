// The two sides of a comparison. A is a setup's `rules`, and B is its `versus`.

import { titleOf } from "#shared/rules.js";

/** @import { Setup } from "#shared/data.js" */
/** @typedef {"A" | "B"} Side */

/** @type {Side[]} */
export const SIDES = ["A", "B"];

/** @param {Setup} setup */
export const ruleSetsIn = ({ rules, versus }) => (versus ? [rules, versus] : [rules]);

/**
 * The setup with this side's rules as its `rules`. Doing that twice gives the same setup back.
 * @param {Side} side
 * @param {Setup} setup
 * @returns {Setup}
 */
export function fromSide(side, setup) {
  const { rules, versus } = setup;
  return side === "B" && versus ? { ...setup, rules: versus, versus: rules } : setup;
}

/**
 * The title of each set of rules, after its side's letter if there are two.
 * @param {Setup} setup
 */
export function titlesIn(setup) {
  if (!setup.versus) return [titleOf(setup.rules)];
  return ruleSetsIn(setup).map((rules, i) => `${SIDES[i]}: ${titleOf(rules)}`);
}
