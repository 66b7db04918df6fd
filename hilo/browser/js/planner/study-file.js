// A table as a study file, for `hilo report --study`.

import { data } from "#shared/data.js";
import { has, houseRules, ownSettings } from "#shared/rules.js";
import { callsIn } from "#shared/setup.js";

/** @import { Setup } from "#shared/data.js" */

/** @param {Setup} setup */
export function studyFile(setup) {
  const { rules, seats, versus, minutes, limit, seed, ...numbers } = setup;
  const variant = {
    name: "Our rules",
    game: rules.game,
    house: houseRules(rules).map(({ name }) => name),
    ...Object.fromEntries(ownSettings(rules).map(({ key }) => [key, rules[key]])),
  };
  const stated = seats.map(({ name, ...habits }) => {
    const own = Object.entries(habits).filter(
      ([key, value]) => !has(data.emptySeat, { [key]: value }),
    );
    return { name, ...Object.fromEntries(own) };
  });
  const sections = [
    "# Build this table's site with: hilo report --study our-table.toml\n" +
      lines({ title: "Our table", players: seats.length, ...numbers, calls: callsIn(setup) }) +
      `seed = ${seed}\n`,
    `[[variant]]\n${lines(variant)}`,
    ...stated.map((seat) => `[[seat]]\n${lines(seat)}`),
  ];
  return sections.join("\n");
}

/**
 * TOML writes these values as JSON does, text and its escapes included.
 * @param {object} keys
 */
function lines(keys) {
  return Object.entries(keys)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");
}
