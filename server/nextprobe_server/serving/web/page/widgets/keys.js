/** Says which symbol or value a key on a real keyboard names. */

import { choicesAt, valueCount, valueText } from "../base/feedback.js";

/** @import { Reading } from "../base/notebook.js" */

/** These keys give Wordle's marks too, as in a pasted row. */
const OTHER_MARK_KEYS = new Map([
  ["MARK_ABSENT", "0x-"],
  ["MARK_PRESENT", "1p"],
  ["MARK_CORRECT", "2"],
]);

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

/**
 * Feedback can be typed where each value is one key.
 * @param {Reading} reading
 */
export function canTypeFeedback(reading) {
  const places = Array.from({ length: valueCount(reading) }, (_, place) => place);
  const values = places.flatMap((place) => choicesAt(reading, place));
  return values.every((value) => [...valueText(reading, value)].length === 1);
}

/**
 * Gives the value that a key names at a place of the feedback, if any.
 * @param {Reading} reading
 * @param {number} place
 * @param {string} key
 */
export function valueOf(reading, place, key) {
  if (!canTypeFeedback(reading)) return undefined;
  return choicesAt(reading, place).find((value) => {
    const others = OTHER_MARK_KEYS.get(reading.feedback.marks[value]?.mark ?? "") ?? "";
    return (valueText(reading, value) + others).toLowerCase().includes(key.toLowerCase());
  });
}
