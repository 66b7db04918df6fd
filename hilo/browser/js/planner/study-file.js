// A setup as a study file, for `hilo report --study`.

import { ruleSetsIn, SIDES } from "#planner/sides.js";
import { data } from "#shared/data.js";
import { houseRules, ownSettings } from "#shared/rules.js";
import { callsIn } from "#shared/setup.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Seat, Setup } from "#shared/data.js" */

export const STUDY_FILE = "our-table.toml";

/** @param {Setup} setup */
export function studyFile(setup) {
  const { seats, seconds_per_call, sips_per_shot, ml_per_sip } = setup;
  const heading = section(`# Build this table's site with: hilo report --study ${STUDY_FILE}`, {
    title: "Our table",
    players: seats.length,
    seed: BigInt(setup.seed),
    calls: callsIn(setup),
    seconds_per_call,
    sips_per_shot,
    ml_per_sip,
  });
  const variants = ruleSetsIn(setup).map((rules, i) =>
    variantSection(setup.versus ? `Rules ${SIDES[i]}` : "Our rules", rules),
  );
  return [heading, ...variants, ...seats.map(seatSection)].join("\n");
}

/** @param {string} name @param {Rules} rules */
function variantSection(name, rules) {
  const house = houseRules(rules).map((rule) => rule.name);
  const settings = Object.fromEntries(ownSettings(rules).map(({ key }) => [key, rules[key]]));
  return section("[[variant]]", { name, game: rules.game, house, ...settings });
}

/** @param {Seat} seat */
function seatSection(seat) {
  const keys = data.seatKeys.filter((key) => key === "name" || seat[key] !== data.emptySeat[key]);
  return section("[[seat]]", Object.fromEntries(keys.map((key) => [key, seat[key]])));
}

/** @param {string} heading @param {object} values */
function section(heading, values) {
  const lines = Object.entries(values).map(([key, value]) => `${key} = ${toml(value)}`);
  return `${heading}\n${lines.join("\n")}\n`;
}

/**
 * TOML writes text, numbers, booleans and lists as JSON does.
 * @param {unknown} value
 */
const toml = (value) => (typeof value === "bigint" ? String(value) : JSON.stringify(value));
