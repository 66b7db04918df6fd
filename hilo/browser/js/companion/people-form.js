// The form in which people join, go away, move and have their names corrected.

import { ignoreRepeatOfTap } from "#companion/buttons.js";
import { isPlaceholder, present, unusedId, unusedPlaceholder } from "#companion/people.js";
import { drunk } from "#companion/sentences.js";
import { data } from "#shared/data.js";
import { byId } from "#shared/page.js";
import { sameName } from "#shared/setup.js";
import { Refusal, readName } from "#shared/values.js";

/** @import { Person } from "#companion/people.js" */
/** @import { Replay } from "#companion/replay.js" */

const { high: MOST_PRESENT = 0 } = data.numbers.players;
const list = byId("people-list");
const template = /** @type {HTMLTemplateElement} */ (byId("person-row"));

/** The ids in use, including those of rows that have been removed. @type {{ id: number }[]} */
let taken = [];

/** @param {Element} row @param {string} selector */
const partOf = (row, selector) => /** @type {HTMLInputElement} */ (row.querySelector(selector));

/** @param {Replay} replay */
export function fillPeopleForm(replay) {
  taken = [...replay.people];
  const rows = replay.people.map((person) => {
    const score = replay.hasPlayed(person.id) ? drunk(replay.totalsOf(person.id)) : null;
    return rowFor(person, score);
  });
  list.replaceChildren(...rows);
}

/** Throws a `Refusal` if these people cannot play. @returns {Person[]} */
export function readPeopleForm() {
  const people = peopleAsTyped().map((person) => ({ ...person, name: readName(person.name) }));
  for (const person of people) {
    if (!person.name) throw new Refusal("Give everyone a name.");
    if (people.some((other) => other !== person && sameName(other.name, person.name))) {
      const advice = "To bring someone back, untick Away. Give a newcomer a name of their own.";
      throw new Refusal(`“${person.name}” is in the list twice. ${advice}`);
    }
  }
  const playing = present(people).length;
  if (playing < 1 || playing > MOST_PRESENT) {
    throw new Refusal(`From 1 to ${MOST_PRESENT} people can play at once, not ${playing}.`);
  }
  return people;
}

/** @returns {Person[]} */
function peopleAsTyped() {
  return [...list.querySelectorAll("li")].map((row) => {
    const { value, placeholder } = partOf(row, ".name");
    const name = value.trim().normalize() || placeholder;
    return { id: Number(row.dataset.id), name, away: partOf(row, ".away").checked };
  });
}

/**
 * The name of someone who has played is locked, so that a newcomer is not typed over them.
 * @param {Person} person
 * @param {string | null} score null if they have not played
 */
function rowFor({ id, name, away }, score) {
  const row = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const box = partOf(row, ".name");
  row.dataset.id = String(id);
  row.className = score === null ? "" : "played";
  box[isPlaceholder(name) ? "placeholder" : "value"] = name;
  box.readOnly = score !== null;
  partOf(row, ".away").checked = away;
  partOf(row, ".score").textContent = score;

  /** @param {string} selector @param {() => void} action */
  const onTap = (selector, action) => {
    partOf(row, selector).addEventListener("click", () => {
      ignoreRepeatOfTap();
      action();
    });
  };
  // The neighbour moves, and not this row, so that the button keeps the focus.
  onTap(".up", () => row.previousElementSibling && row.after(row.previousElementSibling));
  onTap(".down", () => row.nextElementSibling && row.before(row.nextElementSibling));
  onTap(".remove", () => row.remove());
  onTap(".correct", () => {
    row.classList.add("correcting");
    box.readOnly = false;
    box.focus();
  });
  return row;
}

byId("add-person").addEventListener("click", () => {
  const names = peopleAsTyped().map(({ name }) => name);
  const newcomer = { id: unusedId(taken), name: unusedPlaceholder(names), away: false };
  const row = rowFor(newcomer, null);
  ignoreRepeatOfTap();
  taken.push(newcomer);
  list.append(row);
  partOf(row, ".name").focus();
});
