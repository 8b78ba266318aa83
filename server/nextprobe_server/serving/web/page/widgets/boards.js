/** Draws a game's rows board by board, as a game of several boards shows them. */

import { h } from "../base/dom.js";
import { feedbacksOf, openBoards } from "../base/notebook.js";
import { numberedRows, rowList, turnNode } from "./rows.js";

/** @import { Content } from "../base/dom.js" */
/** @import { Reading } from "../base/notebook.js" */

/**
 * @param {Reading} reading
 * @param {v1.Row[]} rows
 * @param {(index: number) => Content} [controls] What acts on each row. Several boards share a row,
 *   so its controls stand below them all.
 */
export function boardList(reading, rows, controls) {
  if (reading.rules.boards === 1) return rowList(reading, rows, controls);
  const boards = openBoards(reading, rows).map((isOpen, board) => {
    const items = rows.map((row) => {
      const feedback = feedbacksOf(row)[board];
      return feedback?.text && h("li", {}, turnNode(reading, row.probe?.symbols ?? [], feedback));
    });
    const name = `Board ${board + 1}`;
    return h(
      "div",
      { class: isOpen ? undefined : "solved" },
      h("h3", {}, name, !isOpen && ", solved"),
      h("ol", { "aria-label": name }, items),
    );
  });
  const probes = rows.map(({ probe }) => h("bdi", {}, probe?.text));
  return (
    rows.length > 0 && [
      h("div", { class: "by-board" }, boards),
      controls && h("div", { class: "probes" }, numberedRows(probes, controls)),
    ]
  );
}
