// The browser's address bar. A query goes to the web host and into its logs, and a fragment does
// not. So these pages read both, and write only the fragment.

import { data } from "#shared/data.js";

/** Marks the entries in the browser's history that this page has already shown. */
const SHOWN = "shown";

/** The keys of the query and the fragment together, as in "players=7&limit=25". */
export function currentAddress() {
  // Some apps add their "?tag=value" to the very end of a link, after the fragment.
  const fragment = location.hash.slice(1).replace(/\?(?=\w+=)/g, "&");
  return [location.search.slice(1), fragment].filter(Boolean).join("&");
}

/**
 * @param {string} address
 * @param {"pushState" | "replaceState"} how whether Back returns to the address before
 */
export function setAddress(address, how) {
  const url = new URL(location.href);
  url.search = "";
  url.hash = address;
  history[how](SHOWN, "", url);
}

/**
 * Call this on opening, and on each `popstate`. It moves a query into the fragment, so that no
 * reload sends it again. Returns false if the reader has been here before, as after Back or a
 * reload, and true if they have just followed a link.
 */
export function arrive() {
  const isNew = history.state !== SHOWN;
  setAddress(currentAddress(), "replaceState");
  return isNew;
}

/**
 * Gives this address to every link to one of the two pages, including the site's navigation.
 * @param {"your-table.html" | "at-the-table.html"} page
 * @param {string} address
 */
export function pointLinks(page, address) {
  for (const link of document.querySelectorAll(`a[href^="${page}"]`)) {
    link.setAttribute("href", withAddress(page, address));
  }
}

/**
 * A link that opens a page on someone else's phone. It is null if the page was opened from disk
 * and the study does not say where the site is online.
 * @param {"your-table.html" | "at-the-table.html"} page
 * @param {string} address
 */
export function publicLink(page, address) {
  const site = location.protocol.startsWith("http") ? location.href : data.url;
  return site ? new URL(withAddress(page, address), site).href : null;
}

/** @param {string} page @param {string} address */
const withAddress = (page, address) => (address ? `${page}#${address}` : page);
