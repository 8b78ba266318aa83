/** The keys on the screen. */

import { pictureButton, toolbar } from "../base/controls.js";
import { h } from "../base/dom.js";
import { valueName, valuesOf } from "../base/feedback.js";
import { feedbacksOf, mayLie, openBoards } from "../base/notebook.js";
import { markClass, spokenName, symbolNode } from "./symbols.js";

/** @import { Reading } from "../base/notebook.js" */
/** @import { Input } from "./draft.js" */

/** These marks tell of a symbol wherever it stands. A later one outranks an earlier. */
const TELLING_MARKS = ["MARK_ABSENT", "MARK_PRESENT", "MARK_CORRECT"];
const QWERTY = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];
const KEYS_IN_A_LINE = 10;

/**
 * @param {Reading} reading
 * @param {v1.Row[]} rows The rows whose marks the keys show.
 * @param {(input: Input) => void} press
 */
export function keyboard(reading, rows, press) {
  const hasTellingMarks = reading.feedback.marks.some(({ mark }) => TELLING_MARKS.includes(mark));
  const known = hasTellingMarks && !mayLie(reading) ? rows : [];
  const boards = openBoards(reading, known).map((isOpen, board) =>
    isOpen ? bestMarks(reading, known, board) : undefined,
  );
  const lines = layout(reading).map((line) =>
    line.map((symbol) => {
      const { face, label } = keyFace(reading, symbol, boards);
      return pictureButton(face, label, () => press({ symbol }), {
        "data-key": `key-${symbol}`,
        "data-repeats": true,
      });
    }),
  );
  const face = h("span", { class: "symbol tile" }, "⌫");
  const attributes = { class: "erase", "data-key": "erase", "data-repeats": true };
  lines.at(-1)?.push(pictureButton(face, "Erase", () => press("Backspace"), attributes));
  return toolbar(
    { class: "keyboard", "aria-label": "Keys" },
    lines.map((line) => h("div", {}, line)),
  );
}

/**
 * A key has its symbol's best mark. On several boards it has a patch for each, laid out as they are.
 * @param {Reading} reading
 * @param {number} symbol
 * @param {(Map<number, number> | undefined)[]} boards The best marks of each board that is open.
 */
function keyFace(reading, symbol, boards) {
  const marks = boards.map((best) => best?.get(symbol));
  const isSeveral = boards.length > 1;
  const said = marks.flatMap((mark, board) => {
    const where = isSeveral ? ` on board ${board + 1}` : "";
    return mark === undefined ? [] : [valueName(reading, mark, 0) + where];
  });
  const face = symbolNode(reading, symbol, isSeveral ? undefined : marks[0]);
  if (isSeveral && said.length) {
    const patches = marks.map((mark) => h("span", { class: markClass(reading, mark) }));
    face.append(h("span", { class: "patches" }, patches));
  }
  return { face, label: [spokenName(reading, symbol), ...said].join(", ") };
}

/**
 * Arranges A to Z as on a keyboard, and any other symbols in even lines.
 * @param {Reading} reading
 */
function layout({ symbols, inUse }) {
  /** @param {string} letter */
  const symbolFor = (letter) => inUse.find((symbol) => symbols[symbol]?.name === letter) ?? -1;
  const letters = QWERTY.map((line) => [...line].map(symbolFor));
  const lines = letters.flat().includes(-1) ? [] : letters;
  const rest = inUse.filter((symbol) => !lines.flat().includes(symbol));
  const keys = rest.length + 1; // The last line also has the key that erases.
  const size = Math.ceil(keys / Math.ceil(keys / KEYS_IN_A_LINE));
  while (rest.length) lines.push(rest.splice(0, size));
  return lines;
}

/**
 * Gives the best mark that each symbol has had on a board, as the games show on their keys.
 * @param {Reading} reading
 * @param {v1.Row[]} rows
 * @param {number} board
 */
function bestMarks(reading, rows, board) {
  /** @param {number | undefined} value */
  const rank = (value = -1) => TELLING_MARKS.indexOf(reading.feedback.marks[value]?.mark ?? "");
  /** @type {Map<number, number>} */
  const best = new Map();
  for (const row of rows) {
    valuesOf(reading, feedbacksOf(row)[board]).forEach((value, place) => {
      const symbol = row.probe?.symbols[place] ?? -1;
      if (rank(value) > rank(best.get(symbol))) best.set(symbol, value);
    });
  }
  return best;
}
