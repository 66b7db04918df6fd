// The kinds of control. Each shows one value of a setup, and reads a new setup from what is chosen.

import { element } from "#shared/page.js";
import { faultOf } from "#shared/setup.js";
import { Refusal } from "#shared/values.js";

/** @import { Setup } from "#shared/data.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element it fires `change` when an edit is done
 * @property {(setup: Setup) => void} show
 * @property {(setup: Setup) => Setup} read throws a `Refusal` if the entry cannot be used
 */

/**
 * One value of a setup, and its words.
 * @template T
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [meaning]
 * @property {(setup: Setup) => T} get
 * @property {(setup: Setup, value: T) => Setup} set
 * @property {(setup: Setup) => string} [remark] on the value that it has now, or ""
 * @property {string | null} [only] the one game that has it
 */

/**
 * A value that came from the address joins the menu. One that cannot be played is disabled.
 * @template T
 * @param {Field<T>} field
 * @param {T[]} offered
 * @param {(value: T) => string} words
 * @returns {Control}
 */
export function menu(field, offered, words = String) {
  const select = document.createElement("select");
  const row = labelledRow(field, select, select);
  /** @type {T[]} */
  const values = [];
  /** @param {T} value */
  const offer = (value) => {
    values.push(value);
    select.add(new Option(words(value), String(value ?? "none")));
  };
  offered.forEach(offer);
  return {
    element: row,
    show(setup) {
      showRow(row, field, setup);
      if (row.hidden) return;
      if (!values.includes(field.get(setup))) offer(field.get(setup));
      select.selectedIndex = values.indexOf(field.get(setup));
      for (const [i, value] of values.entries()) {
        select.options[i].disabled = Boolean(faultOf(field.set(setup, value)));
      }
    },
    read: (setup) => field.set(setup, values[select.selectedIndex]),
  };
}

/** @param {Field<boolean>} field @returns {Control} */
export function checkbox(field) {
  const box = input("checkbox", field.name);
  const words = element("span", {}, element("b", {}, field.label), " ", ...smallPrint(field));
  const row = element("label", { class: "tick" }, box, words);
  return {
    element: row,
    show(setup) {
      showRow(row, field, setup);
      if (row.hidden) return;
      box.checked = field.get(setup);
      box.disabled = Boolean(faultOf(field.set(setup, !box.checked)));
    },
    read: (setup) => field.set(setup, box.checked),
  };
}

/**
 * One of several large radio buttons that share a name.
 * @param {Field<boolean>} field
 * @returns {Control}
 */
export function radio(field) {
  const button = input("radio", field.name);
  const words = element("span", {}, element("b", {}, field.label), " ", ...smallPrint(field));
  return {
    element: element("label", {}, button, words),
    show(setup) {
      button.checked = field.get(setup);
    },
    read: (setup) => field.set(setup, true),
  };
}

/**
 * Nothing changes until the edit is done: with Enter, with OK, or by leaving the box.
 * @param {Field<string>} field its `set` may throw a `Refusal`
 * @param {{ placeholder?: string, inputMode?: string }} hints
 * @returns {Control}
 */
export function textBox(field, hints) {
  const box = Object.assign(input("text", field.name), { enterKeyHint: "done" }, hints);
  // A phone's keypad for numbers may have no Enter.
  const ok = element("button", { type: "button", tabindex: "-1" }, "OK");
  ok.onmousedown = (event) => event.preventDefault(); // it shows only while the box has the focus
  ok.onclick = () => box.blur();
  return {
    element: labelledRow(field, box, element("span", { class: "entry" }, box, ok)),
    show(setup) {
      box.value = field.get(setup);
    },
    read(setup) {
      try {
        return field.set(setup, box.value);
      } catch (error) {
        if (!(error instanceof Refusal) || !box.value.trim()) throw error;
        throw new Refusal(`“${box.value}” cannot be used. ${error.message}`);
      }
    },
  };
}

/** @param {string} type @param {string} name */
const input = (type, name) => Object.assign(document.createElement("input"), { type, name });

/**
 * A field's meaning, and a place for its remark.
 * @param {{ meaning?: string }} field
 */
function smallPrint({ meaning }, id = "") {
  if (!meaning) return [];
  return [element("small", id ? { id } : {}, meaning), element("small", { class: "remark" })];
}

/**
 * @param {{ name: string, label: string, meaning?: string }} field
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {HTMLElement} content the control, or what holds it
 */
function labelledRow(field, control, content) {
  control.name = field.name;
  control.id = `set-${field.name}`;
  const aboutId = `about-${field.name}`;
  if (field.meaning) control.setAttribute("aria-describedby", aboutId);
  const label = element("label", { for: control.id }, field.label);
  return element("div", { class: "field" }, label, content, ...smallPrint(field, aboutId));
}

/** @param {HTMLElement} row @param {Pick<Field<unknown>, "only" | "remark">} field @param {Setup} setup */
function showRow(row, { only, remark }, setup) {
  row.hidden = Boolean(only) && only !== setup.rules.game;
  row.querySelector(".remark")?.replaceChildren(remark?.(setup) ?? "");
}
