// Storage format 1 held one list of steps, for fixed seats under one set of rules, and no date.

import { peopleIn } from "#companion/people.js";

/** @import { Evening } from "#companion/evening.js" */
/** @import { Call } from "#engine/rules.js" */
/** @import { Setup } from "#shared/data.js" */

/**
 * @typedef {{ kind: "lay", value: number }
 *   | { kind: "call", place: number, call: Call, value: number }
 *   | { kind: "turn", seat: number }
 *   | { kind: "gift", seat: number }
 *   | { kind: "game" }} OldStep
 */

export const FORMAT_1_ID = "format-1";

/**
 * @param {{ table: Setup, steps: OldStep[], place?: number, call?: Call }} stored
 * @returns {Evening}
 */
export function fromFormat1({ table, steps, place, call }) {
  const { rules } = table;
  /** @type {Evening["games"]} */
  const games = [{ rules, steps: [] }];
  for (const step of steps) {
    const game = games[games.length - 1];
    if (step.kind === "game") {
      games.push({ rules, steps: [] });
    } else if (step.kind === "gift") {
      game.steps.push({ kind: "gift", person: step.seat });
    } else if (step.kind === "turn") {
      // That page let misses in a row go with the turn. The shots that it poured still count.
      game.steps.push({ kind: "turn", person: step.seat, inheritsMisses: true });
    } else {
      game.steps.push(step);
    }
  }
  return {
    id: FORMAT_1_ID,
    began: null,
    played: 0,
    touched: 0,
    people: peopleIn(table.seats),
    games,
    nextRules: rules,
    limit: table.limit,
    sipsPerShot: table.sips_per_shot,
    chosen: { place, call },
  };
}
