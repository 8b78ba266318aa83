/** Names the rows and constraints that cannot all be right, and offers each repair as one click. */

import { call } from "../base/api.js";
import { actions, button, pictureButton, showFirst } from "../base/controls.js";
import { h } from "../base/dom.js";
import { hasMarks, spokenFeedback, valuesOf } from "../base/feedback.js";
import { feedbacksOf, rowOf } from "../base/notebook.js";
import { Panel } from "../base/task.js";
import { warningList, withoutOffer } from "../base/wording.js";
import { feedbackNode } from "../widgets/rows.js";
import { codeNode } from "../widgets/symbols.js";
import { withDoubts } from "./doubts.js";

/** @import { Notebook, Reading } from "../base/notebook.js" */
/** @import { Edits } from "./view.js" */

const FIRST_REPAIRS = 4;

export class Conflict {
  panel = new Panel("Nothing fits");
  #edits;

  /** @param {Edits} edits */
  constructor(edits) {
    this.#edits = edits;
    this.panel.element.classList.add("conflict");
  }

  /**
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {v1.SuggestProbeResponse} advice
   */
  load(notebook, reading, advice) {
    this.panel.load("Looking for the wrong row", async (signal) => {
      const check = await call("CheckNotebook", { notebook }, signal);
      const count = advice.statePhrases.find((phrase) => phrase.isOffer && phrase.value)?.value;
      const allowance = count && (count === "1" ? "one wrong row" : `${count} wrong rows`);
      const game = withDoubts(notebook.game, reading, Number(count));
      const removals = check.conflictConstraints.map((number) =>
        button(`Remove constraint ${number}`, () =>
          this.#edits.change({ constraints: notebook.constraints.toSpliced(number - 1, 1) }),
        ),
      );
      const numbers = new Set([
        ...check.repairs.map((repair) => repair.row),
        ...check.conflictRows,
      ]);
      this.#edits.flag(check.conflictRows, check.conflictConstraints);
      this.panel.show(
        h("p", { class: "state" }, withoutOffer(advice)),
        [...numbers].map((number) => this.#repairs(reading, check, number)),
        actions(
          removals,
          allowance &&
            button(`Go on with ${allowance} allowed`, () => this.#edits.change({ game })),
        ),
        warningList(check.warnings),
      );
    });
  }

  /**
   * @param {Reading} reading
   * @param {v1.CheckNotebookResponse} check
   * @param {number} number
   */
  #repairs(reading, check, number) {
    const [at, board] = [number - 1, Math.max(check.board - 1, 0)];
    const row = reading.rows[at];
    if (!row?.probe) return undefined;
    const [probe, own] = [row.probe, feedbacksOf(row)[board]];
    const feedbacks = check.repairs.find((repair) => repair.row === number)?.feedbacks ?? [];
    const choices = feedbacks
      .toSorted((a, b) => distance(reading, a, own) - distance(reading, b, own))
      .map((feedback) => {
        const repaired = rowOf(probe, feedbacksOf(row).with(board, feedback));
        const face = hasMarks(reading)
          ? codeNode(reading, probe.symbols, valuesOf(reading, feedback))
          : feedbackNode(reading, feedback);
        const label = `Change row ${number} to ${spokenFeedback(reading, feedback)}`;
        return pictureButton(face, label, () => this.#edits.replaceRow(at, repaired));
      });
    const list = h("div", { class: "actions mini" });
    const more = showFirst(list, choices, FIRST_REPAIRS);
    const where = `Row ${number}${check.board ? ` on board ${check.board}` : ""}`;
    const remove = () => this.#edits.replaceRow(at);
    return h(
      "div",
      { class: "repair" },
      h("h3", {}, choices.length ? `${where} could be` : `${where} cannot be mended alone`),
      list,
      actions(more, button(`Drop row ${number}`, remove, { class: "quiet" })),
    );
  }
}

/**
 * Says how large a slip it takes to enter one feedback for another, so that the likeliest repair is
 * first.
 * @param {Reading} reading
 * @param {v1.Feedback} feedback
 * @param {v1.Feedback | undefined} entered
 */
function distance(reading, feedback, entered) {
  const own = valuesOf(reading, entered);
  const slips = valuesOf(reading, feedback).map((value, at) => Math.abs(value - (own[at] ?? 0)));
  return slips.reduce((sum, slip) => sum + (hasMarks(reading) ? Math.sign(slip) : slip), 0);
}
