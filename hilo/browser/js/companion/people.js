// The people of an evening, listed in seating order: the next in the list is the one on the left.

import { sameName } from "#shared/setup.js";

/**
 * Sips and calls belong to the `id`, so a name or a chair can change. Someone who sits out or has
 * left is `away`, and stays in the list.
 * @typedef {{ id: number, name: string, away: boolean }} Person
 */

/** @param {{ name: string }[]} seats @returns {Person[]} */
export const peopleIn = (seats) => seats.map(({ name }, id) => ({ id, name, away: false }));

/** @param {Person[]} people */
export const present = (people) => people.filter(({ away }) => !away);

/** @param {Person[]} people @param {number | null} id */
export const withId = (people, id) => people.find((person) => person.id === id);

/** @param {{ id: number }[]} people */
export const unusedId = (people) => Math.max(...people.map(({ id }) => id)) + 1;

/**
 * Whether nobody has typed this name, which only holds a place.
 * @param {string} name
 */
export const isPlaceholder = (name) => /^Seat \d+$/.test(name);

/** @param {string[]} names */
export function unusedPlaceholder(names) {
  for (let number = names.length + 1; ; number++) {
    if (!names.some((name) => sameName(name, `Seat ${number}`))) return `Seat ${number}`;
  }
}

/**
 * Everyone in turn, from this person's left round to the person. Without them, it starts at the top.
 * @param {Person[]} people
 * @param {number | null} id
 */
export function leftwardsFrom(people, id) {
  const start = people.findIndex((person) => person.id === id) + 1;
  return [...people.slice(start), ...people.slice(0, start)];
}
