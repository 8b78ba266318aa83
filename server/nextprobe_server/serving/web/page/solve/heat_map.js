/**
 * Draws the chance of each symbol at each position. Every cell gives its number as well as a shade.
 */

import { showFirst, table, unseen } from "../base/controls.js";
import { h } from "../base/dom.js";
import { percent } from "../base/wording.js";
import { codeNode, spokenName } from "../widgets/symbols.js";

const FIRST_SYMBOLS = 8;

/** @param {import("../base/notebook.js").Reading} reading @param {v1.DeduceFactsResponse} facts */
export function heatMap(reading, { positions, candidateCount }) {
  const lines = reading.inUse.map((symbol) => {
    const cells = positions.map(({ possible }) => possible.find((each) => each.symbol === symbol));
    return { symbol, cells, sum: cells.reduce((sum, cell) => sum + (cell?.chance ?? 0), 0) };
  });
  const possible = lines.filter(({ cells }) => cells.some(Boolean));
  if (!possible.length) return undefined;
  if (possible.length > FIRST_SYMBOLS + 2) possible.sort((a, b) => b.sum - a.sum);
  const highest = Math.max(...lines.flatMap(({ cells }) => cells.map((cell) => cell?.chance ?? 0)));
  const rows = possible.map(({ symbol, cells }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, codeNode(reading, [symbol])),
      cells.map((cell) => cellNode(cell, highest)),
    ),
  );
  const body = h("tbody", { class: "heat mini" });
  const more = showFirst(body, rows, FIRST_SYMBOLS);
  const absent = lines
    .filter((line) => !possible.includes(line))
    .map(({ symbol }) => spokenName(reading, symbol));
  const notes = [
    absent.length > 0 && `Not in the secret: ${absent.join(", ")}. `,
    candidateCount?.precision !== "PRECISION_EXACT" && "The chances are estimates.",
  ];
  return [
    table(
      "Chances in percent",
      [unseen("Symbol"), ...positions.map(({ position }) => position)],
      body,
    ),
    more,
    notes.some(Boolean) && h("p", { class: "hint" }, notes),
  ];
}

/** @param {v1.Possibility | undefined} cell @param {number} highest */
function cellNode(cell, highest) {
  if (!cell)
    return h("td", { class: "never" }, h("span", { "aria-hidden": true }, "·"), unseen("never"));
  if (cell.chance === undefined) return h("td", {}, "maybe");
  // A sample may miss a symbol that is possible, so such a cell never shows 0%.
  return h(
    "td",
    { "--share": Math.sqrt(cell.chance / (highest || 1)) },
    percent(cell.chance || Number.MIN_VALUE).slice(0, -1),
  );
}
