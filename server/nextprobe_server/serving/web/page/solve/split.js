/** Shows how the best probe splits the candidates, and walks down the strategy from any part. */

import { call } from "../base/api.js";
import { actions, button, pictureButton, showFirst } from "../base/controls.js";
import { announce, h, reveal } from "../base/dom.js";
import { isWin, spokenFeedback } from "../base/feedback.js";
import { rowOf } from "../base/notebook.js";
import { Panel } from "../base/task.js";
import { percent, secretCount } from "../base/wording.js";
import { feedbackNode, rowList } from "../widgets/rows.js";
import { bestProbe } from "../widgets/suggestion.js";

/** @import { Notebook, Reading } from "../base/notebook.js" */
/** @import { Edits } from "./view.js" */

/**
 * A position that is reached by supposing some rows.
 * @typedef {object} Position
 * @property {Notebook} notebook
 * @property {Reading} reading
 * @property {v1.Row[]} supposed
 * @property {v1.SuggestProbeResponse} advice
 * @property {Position} [parent]
 */

const FIRST_PARTS = 6;
const OVERLAP =
  "A candidate counts in every part that a false mark could make of its feedback. " +
  "So the parts overlap, and add up to more than the candidates.";
/** The feedback of a board that is already solved. */
const SOLVED = /** @type {v1.Feedback} */ ({ text: "", marks: [], values: [] });

export class Split {
  panel = new Panel("How it splits the candidates");
  #edits;

  /** @param {Edits} edits */
  constructor(edits) {
    this.#edits = edits;
  }

  /**
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {v1.SuggestProbeResponse} advice
   */
  start(notebook, reading, advice) {
    this.panel.clear();
    if (advice.suggestions[0]?.parts.length)
      this.#show({ notebook, reading, supposed: [], advice });
  }

  /** @param {Position} position */
  #show(position) {
    const { notebook, reading, supposed, advice, parent } = position;
    const byBoard = Map.groupBy(advice.suggestions[0]?.parts ?? [], (part) =>
      Math.max(part.board, 1),
    );
    /** @type {Map<number, v1.Feedback>} */
    const chosen = new Map();
    const lists = [...byBoard].map(([board, parts]) =>
      h(
        "div",
        {},
        reading.rules.boards > 1 && h("h3", {}, `Board ${board}`),
        partList(reading, parts, (feedback) => {
          if (chosen.set(board, feedback).size < byBoard.size) return;
          this.#follow(
            position,
            Array.from({ length: reading.rules.boards }, (_, at) => chosen.get(at + 1) ?? SOLVED),
          );
        }),
      ),
    );
    const back = () => {
      this.panel.task.stop();
      if (parent) this.#show(parent);
    };
    const what = byBoard.size > 1 ? "a feedback for each board" : "a feedback";
    this.panel.show(
      parent && [
        h("h3", {}, "If the game goes on like this"),
        h(
          "div",
          { class: "supposed" },
          rowList(reading, supposed, undefined, reading.rows.length + 1),
        ),
        actions(
          button("Back", back),
          button("Add to the notebook", () => this.#edits.change({ rows: notebook.rows })),
        ),
        h("p", { class: "state" }, advice.stateMessage),
        bestProbe(reading, advice, true),
      ],
      lists.length > 0 && h("p", { class: "hint" }, `Choose ${what} to see what to play after it.`),
      lists.length > 0 &&
        Boolean(reading.rules.lies?.marksPerRow) &&
        h("p", { class: "hint" }, OVERLAP),
      lists,
    );
  }

  /** @param {Position} parent @param {v1.Feedback[]} feedbacks */
  #follow(parent, feedbacks) {
    const row = /** @type {v1.Row} */ ({
      boardFeedbacks: /** @type {v1.Feedback[]} */ ([]),
      ...rowOf(parent.advice.suggestions[0]?.probe ?? {}, feedbacks),
    });
    const notebook = { ...parent.notebook, rows: [...parent.notebook.rows, row] };
    this.panel.task.run("Searching", async (signal) => {
      const advice = await call("SuggestProbe", { notebook, includeParts: true }, signal);
      this.#show({
        notebook,
        reading: parent.reading,
        supposed: [...parent.supposed, row],
        advice,
        parent,
      });
      announce(advice.stateMessage);
      reveal(this.panel.element);
    });
  }
}

/**
 * Draws a bar for each part, from the likeliest down. A win is always among the first.
 * @param {Reading} reading
 * @param {v1.Part[]} parts
 * @param {(feedback: v1.Feedback) => void} choose
 */
function partList(reading, parts, choose) {
  /** @param {v1.Part} part */
  const size = (part) => part.chance ?? part.count?.value ?? 0;
  const sorted = parts.toSorted((a, b) => size(b) - size(a));
  const largest = sorted[0] ? size(sorted[0]) : 1;
  const list = h("div", { class: "parts" });
  const bars = sorted.flatMap((part) => {
    const { feedback } = part;
    if (!feedback) return [];
    const chance = part.chance === undefined ? "" : `, ${percent(part.chance)}`;
    const win = isWin(reading, feedback) ? " (a win)" : "";
    const count = secretCount(part.plausibleCount, part.count) + win + chance;
    const press = () => {
      bars.forEach((each) => (each.ariaPressed = String(each === bar)));
      choose(feedback);
    };
    /** @type {HTMLButtonElement} */
    const bar = pictureButton(
      [
        feedbackNode(reading, feedback),
        h("span", { class: "bar", "--share": size(part) / largest }),
        h("span", {}, count),
      ],
      `${spokenFeedback(reading, feedback)}: ${count}`,
      press,
      { "aria-pressed": false },
    );
    return [bar];
  });
  const winAt = sorted.findIndex((part) => isWin(reading, part.feedback));
  if (winAt >= FIRST_PARTS) bars.splice(FIRST_PARTS - 1, 0, ...bars.splice(winAt, 1));
  return [list, showFirst(list, bars, FIRST_PARTS)];
}
