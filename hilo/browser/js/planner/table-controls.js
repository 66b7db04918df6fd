// The controls for who plays, for how long, and up to what limit.

import { HIGHER_OR_LOWER } from "#engine/rules.js";
import { checkbox, menu, textBox } from "#planner/widgets.js";
import { data } from "#shared/data.js";
import { emptySeat, faultOf, minutesIn, sameName, withSeat } from "#shared/setup.js";
import { Refusal, readName, readNumber } from "#shared/values.js";
import { count, counted } from "#shared/words.js";

/** @import { Field } from "#planner/widgets.js" */
/** @import { Seat, Setup } from "#shared/data.js" */
/** @typedef {"minutes" | "limit" | "seconds_per_call" | "ml_per_sip" | "sips_per_shot"} NumberKey */

export const { high: MOST_PLAYERS = 0 } = data.numbers.players;
/** A kind of player, or the number of cards that a forgetful counter remembers. */
const MEMORIES = ["casual", "tally", 5, 10, 15, 25, "counter"];
/** @type {Record<string, string>} */
const MEMORY_WORDS = { casual: "Nothing", tally: "A tally", counter: "Every card" };
const SLIPS = [0, 1 / 20, 1 / 10, 1 / 5];

/** @param {(seat: number) => Seat | undefined} lastIn who sat there before the table shrank */
export function playersControl(lastIn) {
  /** @type {Field<number>} */
  const field = {
    name: "players",
    label: "Players",
    meaning: "The dealer plays too.",
    get: ({ seats }) => seats.length,
    set(setup, players) {
      const seats = setup.seats.slice(0, players);
      while (seats.length < players) {
        const earlier = lastIn(seats.length);
        const returns = earlier && !seats.some(({ name }) => sameName(name, earlier.name));
        seats.push(returns ? earlier : emptySeat(seats.length));
      }
      return { ...setup, seats };
    },
  };
  return menu(
    field,
    Array.from({ length: MOST_PLAYERS }, (_, i) => i + 1),
  );
}

export const minutesControl = () =>
  numberBox("minutes", "Minutes", "How long you will play, game after game.");

export const limitControl = () =>
  numberBox(
    "limit",
    "Your limit",
    "The most sips that anyone should drink in the evening. The choice is yours: no amount is safe.",
    "No limit",
  );

export const assumptionControls = () => [
  numberBox(
    "seconds_per_call",
    "Seconds a call",
    "Nobody has measured this. Time your own table for a few calls, with the talking.",
  ),
  numberBox(
    "ml_per_sip",
    "Millilitres a sip",
    "Sips differ a great deal from one person to the next.",
  ),
  numberBox(
    "sips_per_shot",
    "Sips in a shot",
    "Where a rule gives a shot, it is counted as this many sips.",
  ),
];

/** @param {number} seat from 0 */
export const seatControls = (seat) => [
  nameControl(seat),
  memoryControl(seat),
  slipsControl(seat),
  passingControl(seat),
];

/** @param {NumberKey} key @param {string} label @param {string} meaning */
function numberBox(key, label, meaning, placeholder = "") {
  /** @type {Field<string>} */
  const field = {
    name: key,
    label,
    meaning,
    get: (setup) => String(key === "minutes" ? minutesIn(setup) : (setup[key] ?? "")),
    set(setup, typed) {
      // The minutes on show must stand when the pace changes.
      const minutes = key === "seconds_per_call" ? minutesIn(setup) : setup.minutes;
      return playable({ ...setup, minutes, [key]: readNumber(setup, key, withoutCommas(typed)) });
    },
  };
  return textBox(field, { placeholder, inputMode: "decimal" });
}

/**
 * A comma marks thousands in "1,000", as this page writes them. In "2,5" it is a decimal comma,
 * which is all that some phones offer.
 * @param {string} typed
 */
function withoutCommas(typed) {
  const marksThousands = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(typed.trim());
  return typed.replaceAll(",", marksThousands ? "" : ".");
}

/** @param {Setup} setup */
function playable(setup) {
  if (faultOf(setup)) throw new Refusal(faultOf(setup));
  return setup;
}

/** @param {number} seat */
function nameControl(seat) {
  const unnamed = emptySeat(seat).name;
  /** @type {Field<string>} */
  const field = {
    name: `name${seat + 1}`,
    label: "Name",
    get: ({ seats }) => (seats[seat].name === unnamed ? "" : seats[seat].name),
    set: (setup, typed) => playable(withSeat(setup, seat, { name: readName(typed) || unnamed })),
  };
  return textBox(field, { placeholder: unnamed });
}

/** @param {number} seat */
function memoryControl(seat) {
  /** @type {Field<string | number>} */
  const field = {
    name: `memory${seat + 1}`,
    label: "Remembers",
    get: ({ seats }) => seats[seat].remembers ?? seats[seat].like,
    set(setup, memory) {
      if (typeof memory === "string")
        return withSeat(setup, seat, { like: memory, remembers: null });
      return withSeat(setup, seat, { like: "counter", remembers: memory });
    },
  };
  return menu(field, MEMORIES, (memory) =>
    typeof memory === "string" ? MEMORY_WORDS[memory] : `Last ${counted(memory, "card")}`,
  );
}

/** @param {number} seat */
function slipsControl(seat) {
  /** @type {Field<number>} */
  const field = {
    name: `slips${seat + 1}`,
    label: "Slips",
    get: ({ seats }) => seats[seat].slips,
    set: (setup, slips) => withSeat(setup, seat, { slips }),
  };
  return menu(field, SLIPS, (slips) => {
    if (slips === 0) return "Never";
    return SLIPS.includes(slips) ? `1 call in ${1 / slips}` : `${count(100 * slips, 3)} in 100`;
  });
}

/** @param {number} seat */
function passingControl(seat) {
  return checkbox({
    name: `never_passes${seat + 1}`,
    label: "Never passes",
    only: HIGHER_OR_LOWER,
    get: ({ seats }) => seats[seat].never_passes,
    set: (setup, never_passes) => withSeat(setup, seat, { never_passes }),
  });
}
