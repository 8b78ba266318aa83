/** The keys on the screen. */

import { pictureButton, toolbar } from "../base/controls.js";
import { h } from "../base/dom.js";
import { MARKS, spokenName, symbolNode } from "./symbols.js";

/** @import { Reading } from "../base/notebook.js" */

const QWERTY = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];
const KEYS_IN_A_LINE = 10;

/**
 * @param {Reading} reading
 * @param {(symbol: number) => void} type
 * @param {() => void} erase
 * @param {Map<number, v1.Mark>} marks The mark to show on each key that has one.
 */
export function keyboard(reading, type, erase, marks) {
  const lines = layout(reading.symbols.map((each) => each.name)).map((line) =>
    line.map((symbol) => {
      const mark = marks.get(symbol);
      const label = spokenName(reading, symbol) + (mark ? `, ${MARKS.get(mark)}` : "");
      return pictureButton(symbolNode(reading, symbol, mark), label, () => type(symbol), {
        "data-key": `key-${symbol}`,
      });
    }),
  );
  const face = h("span", { class: "symbol tile" }, "⌫");
  lines.at(-1)?.push(pictureButton(face, "Erase", erase, { class: "erase", "data-key": "erase" }));
  return toolbar(
    { class: "keyboard", "aria-label": "Keys" },
    lines.map((line) => h("div", {}, line)),
  );
}

/**
 * Arranges A to Z as on a keyboard, and any other symbols in even lines.
 * @param {string[]} names
 */
function layout(names) {
  const letters = QWERTY.map((line) => [...line].map((letter) => names.indexOf(letter)));
  const lines = letters.flat().includes(-1) ? [] : letters;
  const rest = [...names.keys()].filter((symbol) => !lines.flat().includes(symbol));
  const size = Math.ceil(rest.length / Math.ceil(rest.length / KEYS_IN_A_LINE));
  while (rest.length) lines.push(rest.splice(0, size));
  return lines;
}

/**
 * Gives the best mark that each symbol has had, as the games show on their keys.
 * @param {v1.Row[]} rows
 */
export function bestMarks(rows) {
  /** @type {Map<number, v1.Mark>} */
  const best = new Map();
  for (const mark of /** @type {const} */ (["MARK_ABSENT", "MARK_PRESENT", "MARK_CORRECT"])) {
    for (const { probe, feedback } of rows) {
      probe?.symbols.forEach(
        (symbol, place) => feedback?.marks[place] === mark && best.set(symbol, mark),
      );
    }
  }
  return best;
}
