// Making buttons, and telling a double tap from two taps.

import { element } from "#shared/page.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 30;

/** @type {MouseEvent | undefined} */
let lastTap;
/** The last tap, if it changed what lies under the finger. @type {MouseEvent | undefined} */
let guardedTap;

/**
 * @param {string} name what it does
 * @param {string | number} value what it does it with
 * @param {(Node | string)[]} content
 */
export function button(name, value, ...content) {
  return element("button", { type: "button", name, value: String(value) }, ...content);
}

/** @param {HTMLElement} target @param {boolean} enabled @param {boolean} [pressed] */
export function setState(target, enabled, pressed) {
  target.toggleAttribute("disabled", !enabled);
  if (pressed !== undefined) target.setAttribute("aria-pressed", String(pressed));
}

/** @param {string} text for screen readers */
export const hiddenText = (text) => element("span", { class: "unseen" }, text);

/**
 * Call this when a tap has changed what the same spot would do, as when a missed card's key would
 * now start the next pile. Taps elsewhere still count at once.
 */
export function ignoreRepeatOfTap() {
  guardedTap = lastTap;
}

/** @param {MouseEvent} tap */
function repeatsGuardedTap(tap) {
  if (!guardedTap) return false;
  const distance = Math.hypot(tap.clientX - guardedTap.clientX, tap.clientY - guardedTap.clientY);
  return tap.timeStamp - guardedTap.timeStamp < DOUBLE_TAP_MS && distance < FINGER_PX;
}

/** @param {MouseEvent} click */
function screenClick(click) {
  const isTap = click.detail > 0; // a key press clicks too, with a count of 0
  if (isTap && repeatsGuardedTap(click)) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    lastTap = isTap ? click : undefined;
    guardedTap = undefined;
  }
}

addEventListener("click", screenClick, { capture: true });
