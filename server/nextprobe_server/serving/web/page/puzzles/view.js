/** The view that sets a puzzle, checks an answer, and gives the solution step by step. */

import { Problem } from "../base/api.js";
import { actions, button, card, field, select } from "../base/controls.js";
import { announce, fill, h, reveal } from "../base/dom.js";
import { particularWarnings } from "../base/notebook.js";
import { Task } from "../base/task.js";
import { warningList } from "../base/wording.js";
import { RowEditor } from "../widgets/row_editor.js";
import { flagRows, legend, rowList } from "../widgets/rows.js";
import { codeNode } from "../widgets/symbols.js";
import { Workspace } from "../widgets/workspace.js";
import { cellName, grid } from "./grid.js";
import { LEVELS, explain, hasLevel, levelName, load, newPuzzle, whyWrong } from "./puzzle.js";

/** @import { Shown, State } from "./puzzle.js" */

const STAND_IN =
  "This is a new puzzle. The one that you had before nextprobe was upgraded cannot be made " +
  "again, so its notes are gone too.";

export class PuzzlesView {
  #making = new Task();
  #explaining = new Task();
  #editor = new RowEditor();
  #rows = h("div");
  #ending = h("div");
  #grid = h("div");
  #steps = h("div");
  #level = select(
    LEVELS.map(({ name }, at) => [at, name]),
    0,
  );
  /** The seed of the puzzle for which the list of levels was last set. */
  #seed = 0;
  /** @type {Workspace<State, Shown>} */
  #work;

  /** @param {v1.GameInfo[]} games */
  constructor(games) {
    this.#work = new Workspace({
      view: "puzzles",
      games: games.filter(({ rules }) => (rules?.boards ?? 1) <= 1),
      first: "codebreaker",
      fresh: newPuzzle,
      ask: load,
      show: (shown) => this.#show(shown),
      changeRules: (game, signal) => this.#start(newPuzzle(game), signal),
    });
    this.#work.watchDrafts(() => this.#showEditor());
    const next = [field("Next puzzle", this.#level), button("New puzzle", () => this.#makeNext())];
    const puzzle = card(
      "Puzzle",
      [this.#rows, this.#editor.element, this.#ending],
      h("div", { class: "entry next" }, next),
      this.#making.element,
    );
    const work = [
      card("Your notes", this.#grid),
      card("Solution", this.#steps, this.#explaining.element),
    ];
    this.element = this.#work.element;
    this.element.append(h("div", { class: "columns" }, h("div", {}, puzzle), h("div", {}, work)));
  }

  open() {
    this.#work.open();
  }

  /** @param {State} state @param {AbortSignal} signal */
  async #start(state, signal) {
    await this.#work.replace(state, signal);
    this.#editor.clear();
  }

  #makeNext() {
    const { game, barren } = this.#work.state;
    const level = this.#level.selectedIndex;
    this.#making.run("Making a puzzle", async (signal) => {
      await this.#start({ ...newPuzzle(game, level), barren }, signal);
      this.#rows.scrollIntoView({ block: "nearest" });
      if (this.#work.state.level !== level)
        this.#making.refuse("No puzzle of that difficulty was found, so this is of another.");
    });
  }

  /** @param {Shown} shown */
  #show(shown) {
    const { state, reading, puzzle } = shown;
    if (this.#seed !== state.seed) this.#level.selectedIndex = state.level;
    this.#seed = state.seed;
    for (const option of this.#level.options) option.disabled = !hasLevel(shown, option.index);
    const noun = reading.hasWords ? "word of the game's list" : "secret";
    fill(
      this.#rows,
      state.isStandIn && h("p", { role: "status" }, STAND_IN),
      h(
        "p",
        { class: "state" },
        h("span", { class: "badge" }, levelName(puzzle)),
        ` Exactly one ${noun} fits these rows. Which?`,
      ),
      legend(reading),
      rowList(reading, puzzle.rows),
    );
    fill(
      this.#ending,
      state.ending && [
        h("h3", {}, state.ending === "solved" ? "Solved! The secret is" : "The secret is"),
        h("div", { class: "secrets" }, codeNode(reading, puzzle.secret)),
      ],
    );
    const crossed = new Set(state.crossed);
    /** @param {string} cell */
    const toggle = (cell) =>
      this.#work.amend({ crossed: [...(crossed.delete(cell) ? crossed : crossed.add(cell))] });
    fill(
      this.#grid,
      h("p", { class: "hint" }, "Cross out what each position cannot hold."),
      grid(reading, crossed, toggle),
    );
    this.#showSteps(shown);
  }

  /** @param {Shown} shown */
  #showSteps(shown) {
    const { state, reading, puzzle, solution } = shown;
    const steps = solution?.steps.slice(0, state.steps) ?? [];
    flagRows(this.#rows, steps.at(-1)?.rows ?? [], `Step ${steps.length}`, "used");
    const quotesFeedback = puzzle.rows.some(({ feedback }) =>
      steps.some(({ reason }) => feedback && reason.includes(feedback.text)),
    );
    const items = steps.map((step) => h("li", {}, step.reason));
    fill(
      this.#steps,
      steps.length
        ? h("ol", { class: "steps" }, items)
        : h("p", { class: "hint" }, "Each step also crosses out symbols in your notes."),
      quotesFeedback &&
        h("p", { class: "hint" }, `After its probe, a row has ${reading.feedback.summary}.`),
      steps.length === solution?.steps.length
        ? warningList(particularWarnings(solution.warnings, state.game, reading))
        : actions(button("Show the next step", () => this.#takeStep(shown))),
    );
  }

  /** @param {Shown} shown */
  #takeStep(shown) {
    this.#explaining.run("Solving", async (signal) => {
      const solution = shown.solution ?? (await explain(shown, signal));
      if (this.#work.state.seed !== shown.state.seed) return;
      await this.#work.change(async (state) => {
        const step = solution.steps[state.steps];
        const cells = step?.ruledOut.map(({ position, symbol }) => cellName(position, symbol));
        const crossed = [...new Set([...state.crossed, ...(cells ?? [])])];
        announce(step?.reason ?? "");
        return { ...shown, solution, state: { ...state, steps: state.steps + 1, crossed } };
      });
    });
  }

  #showEditor() {
    const { shown } = this.#work;
    if (!shown || shown.state.ending) return this.#editor.show();
    this.#editor.show({
      reading: shown.reading,
      slot: this.#work.draft("row"),
      action: "Check",
      asksFor: "your answer",
      submit: async (symbols, _, signal) => {
        if (String(symbols) !== String(shown.puzzle.secret))
          throw new Problem(await whyWrong(shown, symbols, signal));
        this.#end("solved");
      },
      buttons: button("Show the secret", () => this.#end("shown")),
    });
  }

  /** @param {"solved" | "shown"} ending */
  #end(ending) {
    this.#work.amend({ ending });
    reveal(this.#ending);
  }
}
