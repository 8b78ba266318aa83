/** Draws rows and their feedback. */

import { unseen } from "../base/controls.js";
import { h } from "../base/dom.js";
import { feedbacksOf } from "../base/notebook.js";
import { MARKS, codeNode } from "./symbols.js";

/** @import { Content } from "../base/dom.js" */
/** @import { Reading } from "../base/notebook.js" */

/** Counts of a longer code are given as numbers, since so many pegs are hard to count. */
const MAX_PEGS = 8;

/** @param {Reading} reading @param {v1.Feedback} feedback */
export function spokenFeedback({ rules }, { marks, inPlace, elsewhere, total, text, won }) {
  const outcome = won === undefined ? "" : won ? ", won" : ", not won";
  if (marks.length) return marks.map((mark) => MARKS.get(mark)).join(", ") + outcome;
  if (rules.customFeedback) return text.replace(/,not-won$/, "") + outcome;
  if (rules.feedbackKind === "FEEDBACK_KIND_TOTAL") return `${total ?? "?"} shared${outcome}`;
  const rest =
    rules.feedbackKind === "FEEDBACK_KIND_COUNTS" ? `, ${elsewhere ?? "?"} elsewhere` : "";
  return `${inPlace ?? "?"} in place${rest}${outcome}`;
}

/**
 * Draws feedback without its probe. A black peg is a symbol in place, and a white one is one
 * elsewhere.
 * @param {Reading} reading
 * @param {v1.Feedback} feedback
 */
export function feedbackNode(reading, feedback) {
  const { length, feedbackKind } = reading.rules;
  const { marks, inPlace, total, won } = feedback;
  const label = spokenFeedback(reading, feedback);
  const attributes = { role: "img", "aria-label": label, title: label };
  if (marks.length) {
    const tiles = marks.map((mark) => h("span", { class: `symbol tile ${MARKS.get(mark)}` }));
    return h("span", { class: "code marks", ...attributes }, tiles);
  }
  const elsewhere = feedbackKind === "FEEDBACK_KIND_COUNTS" ? feedback.elsewhere : 0;
  if (
    inPlace === undefined ||
    elsewhere === undefined ||
    length > MAX_PEGS ||
    inPlace + elsewhere > length
  ) {
    const text = feedbackKind === "FEEDBACK_KIND_TOTAL" ? (total ?? "?") : feedback.text;
    return h("span", { class: "count", ...attributes }, text, won && " ✓");
  }
  const pegs = Array.from({ length }, (_, place) => {
    const kind = place < inPlace ? "in-place" : place < inPlace + elsewhere ? "elsewhere" : "none";
    return h("span", { class: kind });
  });
  return h("span", { class: "key-pegs", "--columns": Math.ceil(length / 2), ...attributes }, pegs);
}

/**
 * Draws a probe with its feedback, once for each board that it was played on.
 * @param {Reading} reading
 * @param {Pick<v1.Row, "probe" | "feedback" | "boardFeedbacks">} row
 */
export function rowNode(reading, row) {
  const boards = feedbacksOf(row).map((feedback, board) => [
    reading.rules.boards > 1 && unseen(`Board ${board + 1}${feedback.text ? ":" : " is solved."}`),
    turnNode(reading, row.probe?.symbols ?? [], feedback),
  ]);
  return h("span", { class: boards.length > 1 ? "boards several" : "boards" }, boards);
}

/**
 * @param {Reading} reading
 * @param {number[]} symbols
 * @param {v1.Feedback} feedback
 */
function turnNode(reading, symbols, feedback) {
  const counts = feedback.text && !feedback.marks.length && feedbackNode(reading, feedback);
  return h(
    "span",
    { class: feedback.text ? "turn" : "turn solved" },
    codeNode(reading, symbols, feedback.marks),
    counts,
  );
}

/**
 * @param {Reading} reading
 * @param {v1.Row[]} rows
 * @param {(index: number) => Content} [controls] What follows each row.
 * @param {number} [first] The number of the first row.
 */
export function rowList(reading, rows, controls, first = 1) {
  const items = rows.map((row, index) =>
    h(
      "li",
      {},
      h("span", { class: "number" }, first + index),
      rowNode(reading, row),
      h("span", { class: "controls" }, controls?.(index)),
    ),
  );
  return items.length > 0 && h("ol", { class: "rows", "aria-label": "Rows" }, items);
}

/**
 * Draws each board's rows together, as a game of several boards shows them.
 * @param {Reading} reading
 * @param {v1.Row[]} rows
 */
export function boardList(reading, rows) {
  if (reading.rules.boards === 1) return rowList(reading, rows);
  const boards = Array.from({ length: reading.rules.boards }, (_, board) => {
    const items = rows.map((row) => {
      const feedback = feedbacksOf(row)[board];
      return feedback?.text && h("li", {}, turnNode(reading, row.probe?.symbols ?? [], feedback));
    });
    return h("div", {}, h("h3", {}, `Board ${board + 1}`), h("ol", {}, items));
  });
  return rows.length > 0 && h("div", { class: "by-board" }, boards);
}

/**
 * Says what the feedback of a game means.
 * @param {Reading} reading
 */
export function legend({ rules, feedback }) {
  const meanings = new Map([
    ["FEEDBACK_KIND_MARKS", "✓ is in the right place, and ↔\ufe0e is elsewhere in the secret."],
    [
      "FEEDBACK_KIND_COUNTS",
      "Black pegs count the symbols in place, and white pegs those elsewhere.",
    ],
    ["FEEDBACK_KIND_IN_PLACE_ONLY", "The feedback counts the symbols in place."],
    ["FEEDBACK_KIND_TOTAL", "The number counts the symbols that the secret shares."],
  ]);
  const isNumbers = rules.feedbackKind === "FEEDBACK_KIND_COUNTS" && rules.length > MAX_PEGS;
  const text = isNumbers
    ? "The numbers count the symbols in place, and those elsewhere."
    : (meanings.get(rules.feedbackKind) ?? `A probe is answered with ${feedback.summary}.`);
  return h("p", { class: "hint" }, text);
}

/**
 * Puts a label on the rows with these numbers, and takes it off the others.
 * @param {HTMLElement} container
 * @param {number[]} numbers
 * @param {string} label
 * @param {"wrong" | "used"} kind
 */
export function flagRows(container, numbers, label, kind) {
  container.querySelectorAll(".flag").forEach((flag) => flag.remove());
  const items = container.querySelectorAll(".rows > li");
  for (const number of numbers)
    items[number - 1]?.append(h("span", { class: `flag ${kind}` }, label));
}

/**
 * Tells the style sheet how to size and colour a game's tiles within an element.
 * @param {HTMLElement} element
 * @param {Reading} reading
 * @param {string} [name]
 */
export function styleFor(element, { rules }, name = "") {
  element.style.setProperty("--length", String(rules.length));
  element.style.setProperty("--counts", rules.feedbackKind === "FEEDBACK_KIND_MARKS" ? "0" : "1");
  element.dataset.game = name;
}
