// Small helpers for the document. A spec's text enters it through textContent alone.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children Strings become text nodes.
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {number} x @param {number} least @param {number} most */
export const clamp = (x, least, most) => Math.max(least, Math.min(most, x));

const grouping = new Intl.NumberFormat("en");

/** @param {number} n */
export const grouped = (n) => grouping.format(n);

/** @param {number} n @param {string} noun */
export const counted = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} text @param {number} most */
export const shortened = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

/** Writes a number in a few digits. @param {number} x */
export function rounded(x) {
  if (Math.abs(x) >= 1e12) return x.toExponential(3);
  return Number.isInteger(x) ? grouped(x) : String(Number(x.toPrecision(6)));
}
