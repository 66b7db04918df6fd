// All that Python hands over, from hilo/browser/data.py. templates/base.html unpacks it.

/** @import { Habits } from "#engine/players.js" */
/** @import { Rules } from "#engine/rules.js" */

/** @typedef {string | number | boolean | null} Value */
/** @typedef {Habits & { name: string }} Seat */

/**
 * The values that a key takes: some choices, or else a range.
 * @typedef {object} Allowed
 * @property {Value[]} [choices]
 * @property {number} [low]
 * @property {number} [high]
 * @property {boolean} [whole]
 * @property {boolean} [optional] whether it may be null
 */

/**
 * @typedef {object} Setting
 * @property {keyof Rules} key
 * @property {Allowed} allowed
 * @property {string | null} only the one game that has it
 * @property {string} label
 * @property {string} meaning
 * @property {{ pattern: string, for_one: string | null }} wording in a rule set's name
 */

/**
 * @typedef {object} RulebookRule
 * @property {string} name
 * @property {string} title
 * @property {string} rulebook
 * @property {Partial<Rules>} settings
 * @property {string} meaning
 */

/** @typedef {[text: string, when: Partial<Rules>, unless: Record<string, Value[]>]} Phrase */

/**
 * All that a host chooses. An evening lasts `minutes` or, without them, `calls`.
 * @typedef {object} Setup
 * @property {Rules} rules
 * @property {Rules | null} versus the rules that the planner compares them with
 * @property {Seat[]} seats
 * @property {number | null} minutes
 * @property {number | null} limit
 * @property {number} calls
 * @property {number} seconds_per_call
 * @property {number} sips_per_shot
 * @property {number} ml_per_sip
 * @property {string} seed its digits, since a number above 2 ** 53 would be rounded
 */

/**
 * @typedef {object} Data
 * @property {Record<string, { title: string, plain: Rules }>} games
 * @property {Setting[]} settings
 * @property {RulebookRule[]} houseRules
 * @property {Record<string, Allowed>} numbers the range of `players`, and of a setup's numbers
 * @property {string} largestSeed
 * @property {(keyof Seat)[]} seatKeys
 * @property {Record<string, Allowed>} habits
 * @property {Seat} emptySeat
 * @property {number} longestName
 * @property {Record<"high" | "low", Record<number, string>>} faces with aces high or low, by value
 * @property {Setup} defaults the study's, for an empty address
 * @property {(Partial<Rules> & { name: string, game: string })[]} variants the study's own
 * @property {string} mark starts their names
 * @property {string} url the site's folder online, or ""
 */

/**
 * What only the planner's page has.
 * @typedef {object} PlannerData
 * @property {Phrase[][]} card
 * @property {string[]} standIns the study's seats that a counter stands in for
 * @property {number} fairMargin
 * @property {Record<string, number[]>} ranking sips a call, by rule set, for 1 player, 2, and so on
 */

/** @type {Data & PlannerData} */
export const data = Reflect.get(window, "hiloData");
