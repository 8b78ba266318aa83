/** Asks the server about the notebook, and shows its advice. The other panels follow from that. */

import { call } from "../base/api.js";
import { actions, button, pictureButton } from "../base/controls.js";
import { announce, fill, h } from "../base/dom.js";
import { Panel } from "../base/task.js";
import { warningList, withoutOffer } from "../base/wording.js";
import { bestProbe } from "../widgets/suggestion.js";
import { codeNode, spokenCode } from "../widgets/symbols.js";
import { Candidates } from "./candidates.js";
import { Conflict } from "./conflict.js";
import { runnersUp } from "./runners_up.js";
import { Split } from "./split.js";

/** @import { Notebook, Reading } from "../base/notebook.js" */
/** @import { Edits } from "./view.js" */

const RUNNERS_UP = 4;

export class Answers {
  #advice = new Panel("Best probe");
  #runnersUp = h("div");
  /** The advice in one line, for a screen so narrow that the panels are out of sight. */
  summary = h("div", { class: "summary" });
  #conflict;
  #split;
  #candidates;
  /** The panels that follow from the advice. */
  #followers;
  #edits;

  /** @param {Edits} edits */
  constructor(edits) {
    this.#edits = edits;
    this.#conflict = new Conflict(edits);
    this.#split = new Split(edits);
    this.#candidates = new Candidates(edits);
    const below = [this.#split.panel, this.#candidates.list, this.#candidates.heatMap];
    this.#followers = [this.#conflict.panel, ...below];
    const panels = [this.#conflict.panel, this.#advice, ...below];
    this.element = h(
      "div",
      {},
      panels.map((panel) => panel.element),
    );
  }

  /** @param {Notebook} notebook @param {Reading} reading */
  load(notebook, reading) {
    this.#followers.forEach((panel) => panel.suspend());
    fill(this.summary);
    /** @type {v1.SuggestProbeResponse | undefined} */
    let advice;
    const work = async (/** @type {AbortSignal} */ signal) => {
      if (!advice) {
        advice = await call("SuggestProbe", { notebook, includeParts: true }, signal);
        this.#showFirst(notebook, reading, advice);
      }
      if (advice.suggestions.length) await this.#addRunnersUp(notebook, reading, advice, signal);
    };
    this.#advice.load(
      "Searching",
      work,
      () => advice || this.#followers.forEach((panel) => panel.clear()),
    );
  }

  /**
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {v1.SuggestProbeResponse} advice
   */
  #showFirst(notebook, reading, advice) {
    fill(this.#runnersUp);
    const states = [advice.state, ...advice.boards.map((board) => board.state)];
    const isStuck =
      states.includes("NOTEBOOK_STATE_CONTRADICTORY") ||
      states.includes("NOTEBOOK_STATE_NOT_IN_WORD_LIST");
    if (isStuck) this.#conflict.load(notebook, reading, advice);
    else this.#conflict.panel.clear();
    this.#show(notebook, reading, advice);
    if (advice.state === "NOTEBOOK_STATE_CONTRADICTORY") this.#advice.show();
    this.#candidates.load(notebook, reading, advice);
  }

  /**
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {v1.SuggestProbeResponse} advice
   */
  #show(notebook, reading, advice) {
    const probe = advice.suggestions[0]?.probe;
    const message = withoutOffer(advice);
    const reject = () =>
      this.#edits.change({ rejectedWords: [...notebook.rejectedWords, probe?.text ?? ""] });
    const prove = () =>
      this.#advice.task.run("Searching further", async (signal) => {
        const deeper = await call(
          "SuggestProbe",
          { notebook, includeParts: true, effort: "EFFORT_PROVE" },
          signal,
        );
        fill(this.#runnersUp);
        this.#show(notebook, reading, deeper);
        await this.#addRunnersUp(notebook, reading, deeper, signal, true);
      });
    this.#advice.show(
      h("p", { class: "state" }, message),
      bestProbe(reading, advice),
      probe &&
        actions(
          button("Use this probe", () => this.#edits.use(probe.symbols), { class: "primary" }),
          reading.hasWords && button("The game rejected it", reject),
          advice.suggestions[0]?.basis === "BASIS_ACHIEVABLE" &&
            !advice.provenOptimal &&
            button("Try to prove it", prove),
        ),
      warningList(advice.warnings),
      this.#runnersUp,
    );
    const isStuck = !probe && advice.state !== "NOTEBOOK_STATE_SOLVED";
    const toPanels = () => this.element.scrollIntoView({ behavior: "smooth" });
    fill(
      this.summary,
      probe
        ? [
            h("span", {}, "Best"),
            pictureButton(
              codeNode(reading, probe.symbols),
              "Enter the best probe",
              () => this.#edits.use(probe.symbols),
              { class: "bare" },
            ),
          ]
        : h("span", {}, isStuck ? "There is no advice." : "Solved."),
      (probe || isStuck) && button("Why", toPanels, { class: "quiet" }),
    );
    this.#split.start(notebook, reading, advice);
    announce(
      probe ? `${message} The best probe is ${spokenCode(reading, probe.symbols)}.` : message,
    );
  }

  /**
   * Runners-up take a longer search, so they come later. If that search prefers another probe, the
   * best one stays, as the player may be copying it.
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {v1.SuggestProbeResponse} shown
   * @param {AbortSignal} signal
   * @param {boolean} [wasLonger] Whether the advice that is shown had the longer search.
   */
  async #addRunnersUp(notebook, reading, shown, signal, wasLonger = false) {
    const { suggestions } = await call("SuggestProbe", { notebook, limit: RUNNERS_UP + 1 }, signal);
    const others = suggestions.filter(
      (each) => each.probe?.text !== shown.suggestions[0]?.probe?.text,
    );
    const isOutdone =
      !wasLonger && !shown.provenOptimal && others.length > 0 && others[0] === suggestions[0];
    fill(
      this.#runnersUp,
      runnersUp(reading, others.slice(0, RUNNERS_UP), this.#edits.use),
      isOutdone && h("p", { class: "hint" }, "A second search put the first of these ahead."),
    );
  }
}
