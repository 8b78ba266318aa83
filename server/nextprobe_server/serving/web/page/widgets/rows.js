/** Draws rows and their feedback. */

import { unseen } from "../base/controls.js";
import { h } from "../base/dom.js";
import { UNKNOWN, hasMarks, spokenFeedback, valueText, valuesOf } from "../base/feedback.js";
import { feedbacksOf } from "../base/notebook.js";
import { codeNode, symbolNode } from "./symbols.js";

/** @import { Content } from "../base/dom.js" */
/** @import { Reading } from "../base/notebook.js" */

/** Counts of a longer code are given as numbers, since so many pegs are hard to count. */
const MAX_PEGS = 8;
/** The counts that have a peg by custom, and its colour. */
const PEGS = new Map([
  ["in place", "black"],
  ["elsewhere", "white"],
]);

/** @param {Reading} reading */
const hasKeyPegs = ({ feedback: { counts }, rules }) =>
  counts.length > 0 && counts.every(({ name }) => PEGS.has(name)) && rules.length <= MAX_PEGS;

/**
 * Draws feedback without its probe: as blank tiles, as pegs or as numbers.
 * @param {Reading} reading
 * @param {v1.Feedback} feedback
 */
export function feedbackNode(reading, feedback) {
  const { length } = reading.rules;
  const values = valuesOf(reading, feedback);
  const label = spokenFeedback(reading, feedback);
  const attributes = { role: "img", "aria-label": label, title: label };
  if (hasMarks(reading)) {
    const tiles = values.map((value) => symbolNode(reading, undefined, value));
    return h("span", { class: "code marks", ...attributes }, tiles);
  }
  const colours = reading.feedback.counts.flatMap(({ name }, place) =>
    Array.from({ length: values[place] ?? 0 }, () => PEGS.get(name)),
  );
  if (!hasKeyPegs(reading) || values.includes(UNKNOWN) || colours.length > length) {
    const text = values.map((value) => valueText(reading, value)).join(",");
    return h("span", { class: "count", ...attributes }, text, feedback.won && " ✓");
  }
  const pegs = Array.from({ length }, (_, at) => h("span", { class: colours[at] ?? "none" }));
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
export function turnNode(reading, symbols, feedback) {
  const marks = hasMarks(reading) ? valuesOf(reading, feedback) : [];
  return h(
    "span",
    { class: feedback.text ? "turn" : "turn solved" },
    codeNode(reading, symbols, marks),
    feedback.text && !marks.length && feedbackNode(reading, feedback),
  );
}

/**
 * @param {Reading} reading
 * @param {v1.Row[]} rows
 * @param {(index: number) => Content} [controls] What follows each row.
 * @param {number} [first] The number of the first row.
 */
export function rowList(reading, rows, controls, first) {
  const nodes = rows.map((row) => rowNode(reading, row));
  return numberedRows(nodes, controls, first);
}

/**
 * @param {HTMLElement[]} nodes
 * @param {(index: number) => Content} [controls]
 */
export function numberedRows(nodes, controls, first = 1) {
  const items = nodes.map((node, index) =>
    h(
      "li",
      {},
      h("span", { class: "number" }, first + index),
      node,
      h("span", { class: "controls" }, controls?.(index)),
    ),
  );
  return items.length > 0 && h("ol", { class: "rows", "aria-label": "Rows" }, items);
}

/**
 * Says what the feedback of a game means.
 * @param {Reading} reading
 */
export function legend(reading) {
  const { marks, counts, summary } = reading.feedback;
  const meanings = [
    ...marks.map(({ meaning }, value) => [symbolNode(reading, undefined, value), ` ${meaning}`]),
    ...counts.map(({ name, meaning }) => [
      h("span", { class: "key-pegs", "--columns": 1 }, h("span", { class: PEGS.get(name) })),
      ` ${meaning}`,
    ]),
  ];
  const sentence = `A probe is answered with ${summary}.`;
  if (!marks.length && !hasKeyPegs(reading)) return h("p", { class: "hint" }, sentence);
  const items = meanings.map((each) => h("span", {}, each));
  return h("p", { class: "hint legend marks", role: "img", "aria-label": sentence }, items);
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
export function styleFor(element, reading, name = "") {
  const { length, boards } = reading.rules;
  element.style.setProperty("--length", String(length));
  element.style.setProperty("--boards", String(boards));
  element.style.setProperty("--counts", hasMarks(reading) ? "0" : "1");
  element.toggleAttribute("data-several", boards > 1);
  element.dataset.game = name;
}
