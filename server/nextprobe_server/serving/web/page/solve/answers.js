/** Asks the server about the notebook, and shows its advice. The other panels follow from that. */

import { call } from "../base/api.js";
import { actions, button, pictureButton } from "../base/controls.js";
import { announce, fill, h } from "../base/dom.js";
import { Panel, Task } from "../base/task.js";
import { warningList, withoutOffer } from "../base/wording.js";
import { bestProbe } from "../widgets/suggestion.js";
import { codeNode, spokenCode } from "../widgets/symbols.js";
import { Candidates } from "./candidates.js";
import { Conflict } from "./conflict.js";
import { looksBetter, runnersUp } from "./runners_up.js";
import { Split } from "./split.js";

/** @import { Notebook, Reading } from "../base/notebook.js" */
/** @import { Edits } from "./view.js" */

const RUNNERS_UP = 4;

export class Answers {
  #advice = new Panel("Best probe");
  #best = h("div");
  #runnersUp = h("div");
  #ranking = new Task({ isLasting: true, isAside: true });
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
    this.#ranking.stop();
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      const advice = await call("SuggestProbe", { notebook, includeParts: true }, signal);
      this.#showFirst(notebook, reading, advice);
    };
    this.#advice.load("Searching", work, () => this.#followers.forEach((panel) => panel.clear()));
  }

  /**
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {v1.SuggestProbeResponse} advice
   */
  #showFirst(notebook, reading, advice) {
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
        this.#show(notebook, reading, deeper);
      });
    fill(this.#best, bestProbe(reading, advice, true));
    this.#advice.show(
      h("p", { class: "state" }, message),
      this.#best,
      probe &&
        actions(
          button("Use this probe", () => this.#edits.use(probe.symbols), { class: "primary" }),
          reading.hasWords && button("The game rejected it", reject),
          advice.suggestions[0]?.basis === "BASIS_ACHIEVABLE" &&
            !advice.provenOptimal &&
            button("Try to prove it", prove),
        ),
      warningList(advice.warnings),
      this.#ranking.element,
      this.#runnersUp,
    );
    fill(this.#runnersUp);
    if (probe)
      this.#ranking.run("Finding runners-up", (signal) =>
        this.#addRunnersUp(notebook, reading, advice, signal),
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
   * Runners-up take a longer search, so they come later, and may bring better figures for the best
   * probe. One that outdoes it is offered in its place, as the player may be copying the first.
   * @param {Notebook} notebook
   * @param {Reading} reading
   * @param {v1.SuggestProbeResponse} shown
   * @param {AbortSignal} signal
   */
  async #addRunnersUp(notebook, reading, shown, signal) {
    const request = { notebook, limit: RUNNERS_UP + 1 };
    const { suggestions } = await call("SuggestProbe", request, signal);
    const [first] = shown.suggestions;
    if (!first) return;
    const twin = suggestions.find((each) => each.probe?.text === first.probe?.text);
    const best = twin && looksBetter(twin, first) ? twin : first;
    if (best !== first)
      fill(this.#best, bestProbe(reading, { ...shown, suggestions: [best] }, true));
    const others = suggestions.filter((each) => each !== twin);
    const behind = others.filter((each) => !looksBetter(each, best));
    const takeBetter = () =>
      this.#advice.task.run("Searching", async (next) => {
        const better = await call("SuggestProbe", { ...request, includeParts: true }, next);
        this.#show(notebook, reading, better);
      });
    const isOutdone = others[0] === suggestions[0] && others[0] && looksBetter(others[0], best);
    fill(
      this.#runnersUp,
      isOutdone &&
        h(
          "p",
          { class: "hint" },
          "A longer search found a better probe. ",
          button("Show it", takeBetter, { class: "quiet" }),
        ),
      runnersUp(reading, best, behind.slice(0, RUNNERS_UP), this.#edits.use),
    );
  }
}
