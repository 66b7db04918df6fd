// Keeps what is under the reader's finger in its place, while the page around it changes.
// Some browsers anchor their scrolling too, but to whatever is topmost, and Safari does not.

import { byId } from "#shared/page.js";

const DOUBLE_TAP_MS = 600;

/** What the reader last touched, or was taken to. @type {Element | null} */
let held = null;

/** @param {EventTarget | null} target */
export function hold(target) {
  if (target instanceof Element && target.closest("#page")) held = target;
}

for (const kind of ["pointerdown", "focusin", "input"]) {
  addEventListener(kind, ({ target }) => hold(target), true);
}

/**
 * Makes a change to the page, and scrolls by as much as it moved what the reader is looking at.
 * @param {() => void} redraw
 */
export function steadily(redraw) {
  const untouched = !held && scrollY === 0;
  const landmarks = [held, byId("result"), byId("choices"), byId("card")];
  const anchor = untouched ? null : landmarks.find(isOnScreen);
  const before = anchor?.getBoundingClientRect();
  redraw();
  const after = anchor?.getBoundingClientRect();
  if (before && after?.height && after.top !== before.top) scrollBy(0, after.top - before.top);
}

/**
 * Takes the reader, and the keyboard's focus, to a part of the page.
 * @param {HTMLElement} target
 */
export function goTo(target) {
  target.focus({ preventScroll: true });
  target.scrollIntoView();
  hold(target);
}

/** For a button that gives way to something else, which a double tap would otherwise hit too. */
export function ignoreSecondTap() {
  const { style } = document.body;
  style.pointerEvents = "none";
  setTimeout(() => style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

/** @param {Element | null} element */
function isOnScreen(element) {
  const box = element?.getBoundingClientRect();
  return box !== undefined && box.height > 0 && box.bottom > 0 && box.top < innerHeight;
}
