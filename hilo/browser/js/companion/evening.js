// An evening is its people and the games that they played. Only what the host tapped is kept here.
// Turns, sips and scores are worked out from it by replay.js, so to undo a step is to leave it off.

/** @import { Person } from "#companion/people.js" */
/** @import { Call, Rules } from "#engine/rules.js" */

/**
 * One thing that the host tapped in. `person` is a person's id.
 * - lay: a card starts a pile.
 * - call: a call, and the card that was turned.
 * - gift: the last call's gift went to this person, and not to the left.
 * - turn: the turn was passed or handed to this person. Only format-1.js sets `inheritsMisses`.
 * - people: from now on, these are the people, in this order.
 * @typedef {{ kind: "lay", value: number }
 *   | { kind: "call", place: number, call: Call, value: number }
 *   | { kind: "gift", person: number }
 *   | { kind: "turn", person: number, inheritsMisses?: boolean }
 *   | { kind: "people", people: Person[] }} Step
 */

/**
 * What the host has settled for the play to come.
 * @typedef {object} Terms
 * @property {Person[]} people
 * @property {Rules} rules
 * @property {number | null} limit in sips, for the whole evening
 * @property {number} sipsPerShot
 */

/**
 * Times are in milliseconds since 1970.
 * @typedef {object} Evening
 * @property {string} id
 * @property {number | null} began when its first card was tapped in, or null if that is unknown
 * @property {number} played when its last step was tapped in, or 0 if that is unknown
 * @property {number} touched when it was last changed or reopened
 * @property {Person[]} people those who were there at the start
 * @property {{ rules: Rules, steps: Step[] }[]} games the last of them is on the table
 * @property {Rules} nextRules
 * @property {number | null} limit
 * @property {number} sipsPerShot
 * @property {{ place?: number, call?: Call }} chosen a call whose card is not yet turned
 */

const LONG_GAP_MS = 6 * 60 * 60 * 1000;

/** @param {Terms} terms @returns {Evening} */
export function newEvening({ people, rules, limit, sipsPerShot }) {
  return {
    id: Math.random().toString(36).slice(2),
    began: Date.now(),
    played: 0,
    touched: 0,
    people,
    games: [{ rules, steps: [] }],
    nextRules: rules,
    limit,
    sipsPerShot,
    chosen: {},
  };
}

/** @param {Evening} evening */
const currentGame = ({ games }) => games[games.length - 1];

/** @param {{ steps: Step[] }} game */
const isDealt = ({ steps }) => steps.some(({ kind }) => kind === "lay");

/** @param {Evening} evening */
export const hasBegun = ({ games }) => games.some(isDealt);

/** Whether the current game has a card on the table. @param {Evening} evening */
export const isUnderWay = (evening) => isDealt(currentGame(evening));

/**
 * Whether it has lain so long that the next card probably belongs to another evening.
 * @param {Evening} evening
 */
export const isStale = (evening) => hasBegun(evening) && Date.now() - evening.played > LONG_GAP_MS;

/** @param {Evening} evening */
export const isHalfCalled = ({ chosen }) => chosen.place !== undefined || chosen.call !== undefined;

/** @param {Evening} evening @param {Step} step @returns {Evening} */
export function withStep(evening, step) {
  const began = hasBegun(evening) ? evening.began : Date.now();
  const steps = [...currentGame(evening).steps, step];
  return { ...withCurrentGame(evening, { steps }), began, played: Date.now(), chosen: {} };
}

/** @param {Evening} evening @returns {Evening} */
export function withNextGame(evening) {
  const games = [...evening.games, { rules: evening.nextRules, steps: [] }];
  return { ...evening, games, chosen: {} };
}

/**
 * A game keeps the rules that it was dealt under, so one that is under way leaves these to the next.
 * @param {Evening} evening
 * @param {Rules} rules
 * @returns {Evening}
 */
export function withRules(evening, rules) {
  const changed = { ...evening, nextRules: rules };
  return isUnderWay(evening) ? changed : withCurrentGame(changed, { rules });
}

/**
 * Leaves off the current game's last step or, if it has none, the game itself.
 * @param {Evening} evening
 * @returns {Evening}
 */
export function withoutLastStep(evening) {
  const { steps } = currentGame(evening);
  if (steps.length) return withCurrentGame(evening, { steps: steps.slice(0, -1) });
  return { ...evening, games: evening.games.slice(0, -1) };
}

/** @param {Evening} evening @param {{ rules?: Rules, steps?: Step[] }} changes @returns {Evening} */
function withCurrentGame(evening, changes) {
  return { ...evening, games: evening.games.with(-1, { ...currentGame(evening), ...changes }) };
}
