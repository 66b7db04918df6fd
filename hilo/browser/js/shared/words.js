// Numbers and lists, as a sentence says them.

/** @param {number} number */
export const count = (number, decimals = 0) =>
  number.toLocaleString("en", { maximumFractionDigits: decimals });

/**
 * A mean, to as many digits as 2,000 evenings support.
 * @param {number} number
 */
export const amount = (number) => count(number, number < 10 ? 1 : 0);

/**
 * A share is shown as 0% or 100% only if it is exactly that.
 * @param {number} share
 */
export function percent(share) {
  const whole = Math.round(100 * share);
  if (whole === 0 && share > 0) return "<1%";
  if (whole === 100 && share < 1) return ">99%";
  return `${whole}%`;
}

/**
 * A number with its noun, as in "1 sip" or "3 sips".
 * @param {number} number
 * @param {string} one
 */
export function counted(number, one, many = `${one}s`) {
  const written = count(number, 2);
  return `${written} ${written === "1" ? one : many}`;
}

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A name between Unicode's isolates, so that one written right to left cannot reorder a sentence.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/**
 * One line, without controls or marks of direction, as Python's `plain_text`.
 * @param {string} text
 */
export function plainText(text) {
  const unprintable = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
  return text.replace(/\s/g, " ").replace(unprintable, "").replace(/ +/g, " ").trim();
}
