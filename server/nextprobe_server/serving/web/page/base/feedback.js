/**
 * Reads and writes feedback of any kind by the server's description of it. Feedback is a list of
 * values: the index of a mark for each position, or the counts.
 */

/** @import { Feedback, Reading } from "./notebook.js" */

/** The value of a mark or a count that the player does not know. */
export const UNKNOWN = -1;

/** @param {Reading} reading */
export const hasMarks = ({ feedback }) => feedback.marks.length > 0;

/** @param {Reading} reading */
export const valueCount = ({ feedback, rules }) => feedback.counts.length || rules.length;

/**
 * Lists the values that a place can have, with the unknown one last.
 * @param {Reading} reading
 * @param {number} place
 */
export function choicesAt({ feedback: { marks, counts } }, place) {
  const length = marks.length || (counts[place]?.most ?? 0) + 1;
  return [...Array.from({ length }, (_, value) => value), UNKNOWN];
}

/** @param {Reading} reading @param {number} value */
export const valueText = ({ feedback }, value) =>
  value === UNKNOWN ? "?" : (feedback.marks[value]?.text ?? String(value));

/**
 * Says a value in words, such as "present" or "2 in place".
 * @param {Reading} reading
 * @param {number} value
 * @param {number} place
 */
export function valueName(reading, value, place) {
  const { marks, counts } = reading.feedback;
  if (marks.length) return marks[value]?.name ?? "unknown";
  return `${valueText(reading, value)} ${counts[place]?.name}`;
}

/**
 * Gives a feedback's values. That of a solved board has none.
 * @param {Reading} reading
 * @param {Feedback | undefined} feedback
 */
export function valuesOf(reading, feedback) {
  const { marks, separator } = reading.feedback;
  const text = feedback?.text ?? "";
  const texts = separator ? text.split(separator) : [...text];
  // What follows the values is `,not-won`.
  return (text ? texts : []).slice(0, valueCount(reading)).map((each) => {
    const [own = ""] = each.split(",");
    if (own === "?") return UNKNOWN;
    return marks.length ? marks.findIndex((mark) => mark.text === own) : Number(own);
  });
}

/** @param {Reading} reading @param {number[]} values */
export const feedbackText = (reading, values) =>
  values.map((value) => valueText(reading, value)).join(reading.feedback.separator);

/** @param {Reading} reading @param {(number | null)[]} values */
export const looksWon = ({ feedback: { win } }, values) =>
  win.length > 0 && win.every((value, place) => values[place] === value);

/** @param {Reading} reading @param {Feedback | undefined} feedback */
export const isWin = (reading, feedback) =>
  feedback?.won ?? looksWon(reading, valuesOf(reading, feedback));

/** @param {Reading} reading @param {Feedback} feedback */
export function spokenFeedback(reading, feedback) {
  const names = valuesOf(reading, feedback).map((value, place) => valueName(reading, value, place));
  if (feedback.won !== undefined) names.push(feedback.won ? "won" : "not won");
  return names.join(", ");
}
