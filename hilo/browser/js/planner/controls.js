// The form: what each control does to a table, and how a table sets the controls.

import { data } from "#shared/data.js";
import { element } from "#shared/page.js";
import {
  clash,
  has,
  houseRules,
  plain,
  settingsOf,
  studyVariants,
  without,
} from "#shared/rules.js";
import { emptySeat, faultOf, minutesIn, seated, withSeat } from "#shared/setup.js";
import { Refusal, readName, readNumber, readValue } from "#shared/values.js";
import { count, counted } from "#shared/words.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { RulebookRule, Seat, Setup } from "#shared/data.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * The table that a control asks for. It throws a `Refusal` if there is no such table.
 * @param {Setup} setup
 * @param {Control} control
 * @param {Seat[]} earlier each seat as it last was, for a setup that grows again
 */
export function changed(setup, control, earlier) {
  if (control.name === "players") {
    const { seats } = setup;
    const back = earlier.map(
      (seat, i) =>
        seats[i] ?? (faultOf({ ...setup, seats: [...seats, seat] }) ? emptySeat(i) : seat),
    );
    return { ...setup, seats: seated(back, Number(control.value)) };
  }
  const next = withValue(
    setup,
    control.name,
    control.value,
    "checked" in control && control.checked,
    control.type,
  );
  if (faultOf(next)) throw new Refusal(faultOf(next));
  return next;
}

/**
 * Sets every control, and disables each choice that the others rule out.
 * @param {HTMLElement} form
 * @param {Setup} setup
 * @param {Control} [inUse] its text is left as typed
 */
export function showControls(form, setup, inUse) {
  for (const part of form.querySelectorAll("[data-game], [data-seat]")) {
    const { game, seat } = /** @type {HTMLElement} */ (part).dataset;
    part.toggleAttribute(
      "hidden",
      game ? game !== setup.rules.game : Number(seat) > setup.seats.length,
    );
  }
  for (const select of form.querySelectorAll("select")) {
    if (select.closest("form [hidden]")) continue;
    const value = shown(setup, select.name);
    const known = [...select.options].some((option) => option.value === value);
    if (!known) select.append(element("option", { value }, unlisted(select.name, Number(value))));
    select.value = value;
    for (const option of select.options) {
      option.disabled =
        !option.value || Boolean(faultOf(withValue(setup, select.name, option.value)));
    }
  }
  for (const input of form.querySelectorAll("input")) {
    if (input.closest("form [hidden]")) continue;
    const { name, value, type } = input;
    if (type === "text") {
      if (input !== inUse) input.value = shown(setup, name);
      input.removeAttribute("aria-invalid");
    } else {
      input.checked =
        name === "house"
          ? has(setup.rules, houseRule(value).settings)
          : shown(setup, name) === value;
      input.disabled = Boolean(faultOf(withValue(setup, name, value, !input.checked, type)));
    }
  }
}

/** @param {string} name */
const houseRule = (name) =>
  /** @type {RulebookRule} */ (data.houseRules.find((rule) => rule.name === name));

/**
 * A seat's control is named by its habit and its number.
 * @param {string} name
 */
function seatOf(name) {
  const [, habit, number] = name.match(/^(\D+)(\d+)$/) ?? [];
  return { habit, seat: Number(number) - 1 };
}

/**
 * What the control of this name holds at this table.
 * @param {Setup} setup
 * @param {string} name
 */
function shown(setup, name) {
  const { habit, seat } = seatOf(name);
  const player = setup.seats[seat];
  if (habit === "name") return player.name === emptySeat(seat).name ? "" : player.name;
  if (habit)
    return String(
      habit === "memory" ? (player.remembers ?? player.like) : Reflect.get(player, habit),
    );
  if (name === "players") return String(setup.seats.length);
  if (name === "minutes") return String(minutesIn(setup));
  if (name === "variant") {
    const index = studyVariants.findIndex(({ rules }) => has(setup.rules, rules));
    return index < 0 ? "" : String(index);
  }
  return String(
    name in setup ? (Reflect.get(setup, name) ?? "") : (Reflect.get(setup.rules, name) ?? "none"),
  );
}

/**
 * The words for a value that came from the address, and is on no menu.
 * @param {string} name
 * @param {number} value
 */
function unlisted(name, value) {
  const { habit } = seatOf(name);
  if (habit === "memory") return `Last ${counted(value, "card")}`;
  return habit === "slips" ? `${count(100 * value, 3)} in 100` : count(value);
}

/**
 * @param {Setup} setup
 * @param {string} name
 * @param {string} value
 * @param {boolean} [checked] for a checkbox
 * @param {string} [type]
 * @returns {Setup}
 */
function withValue(setup, name, value, checked, type) {
  const unticked = type === "checkbox" && !checked;
  const { habit, seat } = seatOf(name);
  if (habit === "memory") {
    const [like, cards] = Number(value) ? ["counter", value] : [value, "none"];
    return withSeat(setup, seat, { like, remembers: Number(cards) || null });
  }
  if (habit === "name")
    return withSeat(setup, seat, { name: readName(value) || emptySeat(seat).name });
  if (habit)
    return withSeat(setup, seat, { [habit]: !unticked && readValue(value, data.habits[habit]) });
  if (name === "players") return { ...setup, seats: seated(setup.seats, Number(value)) };
  if (name in data.numbers) {
    // The minutes on show must stand when the pace changes.
    const minutes = name === "seconds_per_call" ? minutesIn(setup) : setup.minutes;
    const typed = value.replace(/,(?=\d{1,2}$)/, "."); // some phones offer only a decimal comma
    return { ...setup, minutes, [name]: readNumber(setup, name, typed) };
  }
  return { ...setup, rules: withRule(setup.rules, name, value, unticked) };
}

/**
 * @param {Rules} rules
 * @param {string} name
 * @param {string} value
 * @param {boolean} unticked
 * @returns {Rules}
 */
function withRule(rules, name, value, unticked) {
  if (name === "variant") return studyVariants[Number(value)].rules;
  if (name === "game") return value === rules.game ? rules : forGame(rules, value);
  if (name === "house") {
    return unticked ? without(rules, houseRule(value)) : { ...rules, ...houseRule(value).settings };
  }
  const { key, allowed } = data.settings.filter((each) => each.key === name)[0];
  return { ...rules, [key]: unticked ? plain(rules.game)[key] : readValue(value, allowed) };
}

/**
 * The other game, with the settings that the two share. Half a house rule, such as the two
 * decks of 4×4 without its piles, stays behind.
 * @param {Rules} rules
 * @param {string} game
 */
function forGame(rules, game) {
  const shared = settingsOf(game).flatMap(({ key, only }) => (only ? [] : [String(key)]));
  const kept = houseRules(rules)
    .filter(({ settings }) => Object.keys(settings).some((key) => !shared.includes(key)))
    .reduce(without, rules);
  const carried = {
    ...plain(game),
    ...Object.fromEntries(Object.entries(kept).filter(([key]) => shared.includes(key))),
  };
  return clash(carried) ? plain(game) : carried;
}
