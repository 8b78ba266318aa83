/** The grid in which a player crosses out the symbols that each position cannot hold. */

import { pictureButton, toolbar } from "../base/controls.js";
import { h } from "../base/dom.js";
import { spokenName, symbolNode } from "../widgets/symbols.js";

/** @param {number} position From 1. @param {number} symbol */
export const cellName = (position, symbol) => `${position}:${symbol}`;

/**
 * @param {import("../base/notebook.js").Reading} reading
 * @param {Set<string>} crossed The names of the cells that are crossed out.
 * @param {(cell: string) => void} toggle
 */
export function grid(reading, crossed, toggle) {
  const lines = Array.from({ length: reading.rules.length }, (_, at) => {
    const cells = reading.inUse.map((symbol) => {
      const name = cellName(at + 1, symbol);
      const label = `Cross out ${spokenName(reading, symbol)} at position ${at + 1}`;
      return pictureButton(symbolNode(reading, symbol), label, () => toggle(name), {
        "aria-pressed": crossed.has(name),
        "data-key": name,
      });
    });
    return h(
      "div",
      {},
      h("span", { class: "hint" }, `Position ${at + 1}`),
      toolbar({ "aria-label": `Position ${at + 1}` }, cells),
    );
  });
  return h("div", { class: "grid" }, lines);
}
