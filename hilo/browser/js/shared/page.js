// Reading and writing the document. Text goes in as text, never as markup.

/** @import { Problem } from "#shared/address.js" */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {Record<string, string | boolean>} attributes one that is false is left out
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children);
  return made;
}

/**
 * Sets an element's text. The same text is not set again, or a screen reader would repeat it.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Lists the parts of the address that cannot be honoured, with each reason once.
 * @param {Problem[]} problems
 */
export function showProblems(problems) {
  byId("problem-list").replaceChildren();
  for (const reason of new Set(problems.map(({ why }) => why))) {
    const item = element("li");
    for (const { part, why } of problems) {
      if (why === reason) item.append(element("code", {}, part), " ");
    }
    item.append(reason);
    byId("problem-list").append(item);
  }
  byId("problems").hidden = !problems.length;
}

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  element("a", {
    download: name,
    href: `data:${type};charset=utf-8,${encodeURIComponent(text)}`,
  }).click();
}
