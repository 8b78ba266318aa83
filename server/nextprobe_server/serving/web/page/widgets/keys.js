/** Says what a key on a real keyboard is meant for. */

/** @import { Reading } from "../base/notebook.js" */

/** Whether the focus last moved by a click or a tap, and not by the keyboard. */
let isPointing = true;
document.addEventListener("pointerdown", () => (isPointing = true));
document.addEventListener("keydown", ({ key }) => {
  if (key === "Tab" || key.startsWith("Arrow")) isPointing = false;
});

export const wasPointedAt = () => isPointing;

/**
 * Says whether a key or a paste belongs to its target, and not to the page.
 * @param {Event} event
 */
export function takesText(event) {
  const fields = "dialog, textarea, select, input:not([type=radio], [type=checkbox])";
  return Boolean(/** @type {Element} */ (event.target).closest(fields));
}

/**
 * Symbols cannot be typed where one key may be a whole name or the start of another, as in 1 and
 * 10.
 * @param {Reading} reading
 */
export function canBeTyped({ symbols }) {
  const letters = symbols.map(({ name }) => [...name]);
  const singles = new Set(letters.filter((each) => each.length === 1).flat());
  return (
    singles.size > 0 && letters.every((each) => each.length === 1 || !singles.has(each[0] ?? ""))
  );
}

/**
 * Gives the symbol that a key names, or -1.
 * @param {Reading} reading
 * @param {string} key
 */
export function symbolOf(reading, key) {
  /** @param {string} name */
  const isKey = (name) => name.toLowerCase() === key.toLowerCase() || name === key.toUpperCase();
  return canBeTyped(reading)
    ? reading.symbols.findIndex(({ name, aliases }) => [name, ...aliases].some(isKey))
    : -1;
}
