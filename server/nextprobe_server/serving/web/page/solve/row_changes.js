/** Changes one row, and fits the later rows to the boards that are then solved. */

import { UNKNOWN, feedbackText, isWin, valueCount } from "../base/feedback.js";
import { feedbacksOf, rowOf } from "../base/notebook.js";

/** @import { Reading, Row } from "../base/notebook.js" */

/**
 * A board that is now solved loses its later feedback, and one that is open again gets unknown
 * feedback. No row is kept after the game is won.
 * @param {Reading} reading
 * @param {number} at
 * @param {Row[]} replacements One row, or none to remove it.
 */
export function withRowChanged(reading, at, replacements) {
  const { boards } = reading.rules;
  const unknown = feedbackText(reading, Array(valueCount(reading)).fill(UNKNOWN));
  /** @type {Row[]} */
  const given = reading.rows;
  const solved = new Set();
  return given.toSpliced(at, 1, ...replacements).flatMap((row) => {
    if (solved.size === boards) return [];
    const feedbacks = feedbacksOf(row).map((feedback, board) => {
      if (solved.has(board)) return {};
      if (isWin(reading, feedback)) solved.add(board);
      return feedback.text ? feedback : { text: unknown };
    });
    return [rowOf(row.probe ?? {}, feedbacks)];
  });
}
