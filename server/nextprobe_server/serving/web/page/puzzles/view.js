/** The view that sets a puzzle, checks an answer, and gives the solution step by step. */

import { Problem, call } from "../base/api.js";
import { actions, button, card, field, select } from "../base/controls.js";
import { announce, fill, focus, h } from "../base/dom.js";
import { LeftGames, newSeed, read } from "../base/notebook.js";
import { Store } from "../base/storage.js";
import { Task } from "../base/task.js";
import { warningList } from "../base/wording.js";
import { GamePicker } from "../widgets/game_picker.js";
import { RowEditor } from "../widgets/row_editor.js";
import { flagRows, legend, rowList, styleFor } from "../widgets/rows.js";
import { codeNode } from "../widgets/symbols.js";
import { cellName, grid } from "./grid.js";

/** @import { Game, Reading } from "../base/notebook.js" */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {number} seed
 * @property {number} level An index into LEVELS.
 * @property {string[]} crossed The cells that are crossed out.
 * @property {number} steps How many steps of the solution are shown.
 * @property {"" | "solved" | "shown"} ending
 */

/** @typedef {{reading: Reading, puzzle: v1.Puzzle, solution?: v1.DeduceFactsResponse}} Loaded */

/** The difficulty is the most rows that one step of the solution needs. */
const LEVELS = [
  { name: "Any", minDifficulty: 0, maxDifficulty: 0 },
  { name: "Easy", minDifficulty: 0, maxDifficulty: 1 },
  { name: "Medium", minDifficulty: 2, maxDifficulty: 2 },
  { name: "Hard", minDifficulty: 3, maxDifficulty: 0 },
];

/**
 * @param {Game} game
 * @param {number} level
 * @returns {State}
 */
const newPuzzle = (game, level) => ({
  game,
  level,
  seed: newSeed(),
  crossed: [],
  steps: 0,
  ending: "",
});

export class PuzzlesView {
  /** @type {Store<State>} */
  #store = new Store("puzzles");
  #state = this.#store.load(newPuzzle({ name: "codebreaker" }, 0));
  /** @type {Loaded | undefined} */
  #loaded;
  /** @type {LeftGames<State>} */
  #left = new LeftGames();
  #explaining = new Task();
  #editor = new RowEditor();
  #rows = h("div");
  #ending = h("div");
  #grid = h("div");
  #steps = h("div");
  #level = select(
    LEVELS.map(({ name }, at) => [at, name]),
    this.#state.level,
  );
  #picker;

  /** @param {v1.GameInfo[]} games */
  constructor(games) {
    this.#picker = new GamePicker(games, (game, signal, isNew) => {
      const left = isNew && this.#left.exchange(this.#state, game);
      return this.#load(left || newPuzzle(game, this.#level.selectedIndex), signal);
    });
    const make = button("New puzzle", () =>
      this.#start(newPuzzle(this.#state.game, this.#level.selectedIndex)),
    );
    const puzzle = card(
      "Puzzle",
      h("div", { class: "entry" }, field("Difficulty", this.#level), make),
      [this.#store.notice, this.#rows, this.#editor.element, this.#ending],
    );
    const work = [
      card("Your notes", this.#grid),
      card("Solution", this.#steps, this.#explaining.element),
    ];
    this.element = h(
      "div",
      {},
      this.#picker.element,
      h("div", { class: "columns" }, h("div", {}, puzzle), h("div", {}, work)),
    );
    this.#picker.show(this.#state.game);
  }

  open() {
    if (!this.#loaded) this.#start(this.#state);
  }

  /** @param {State} state */
  #start(state) {
    this.#picker.task.run("Making a puzzle", (signal) => this.#load(state, signal));
  }

  /** @param {State} state @param {AbortSignal} signal */
  async #load(state, signal) {
    const { game, seed } = state;
    const { minDifficulty, maxDifficulty } = LEVELS[state.level] ?? {};
    const reading = await read({ game }, signal);
    const [puzzle] = (
      await call("GeneratePuzzles", { game, seed, minDifficulty, maxDifficulty }, signal)
    ).puzzles;
    if (!puzzle?.notebook)
      throw new Problem("No such puzzle was found in this game. Try another difficulty.");
    const solution = state.steps ? await explain(puzzle, signal) : undefined;
    this.#explaining.stop();
    this.#loaded = { reading, puzzle, solution };
    styleFor(this.element, reading, game.name);
    this.#picker.show(game, reading);
    const task = `Exactly one ${reading.hasWords ? "word of the game's list" : "secret"} fits these rows. Which?`;
    fill(
      this.#rows,
      h("p", { class: "state" }, task),
      legend(reading),
      rowList(reading, puzzle.notebook.rows),
    );
    this.#editor.reset({
      reading,
      action: "Check",
      asksFor: "your answer",
      submit: async (symbols) => {
        if (String(symbols) !== String(puzzle.secret?.symbols))
          throw new Problem("That is not the secret.");
        this.#end("solved");
      },
      buttons: button("Show the secret", () => this.#end("shown")),
    });
    this.#update(state);
  }

  /** @param {"solved" | "shown"} ending */
  #end(ending) {
    this.#update({ ending });
    focus(this.#ending);
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    const state = (this.#state = { ...this.#state, ...changes });
    this.#store.save(state);
    if (!this.#loaded) return;
    const { reading, puzzle, solution } = this.#loaded;
    if (state.ending) this.#editor.reset();
    const verdict = state.ending === "solved" ? "Solved! The secret is" : "The secret is";
    fill(
      this.#ending,
      state.ending && [
        h("h3", {}, verdict),
        h("div", { class: "secrets" }, codeNode(reading, puzzle.secret?.symbols ?? [])),
      ],
    );

    const crossed = new Set(state.crossed);
    /** @param {string} cell */
    const toggle = (cell) =>
      this.#update({ crossed: [...(crossed.delete(cell) ? crossed : crossed.add(cell))] });
    fill(
      this.#grid,
      h("p", { class: "hint" }, "Cross out what each position cannot hold."),
      grid(reading, crossed, toggle),
    );

    const steps = solution?.steps.slice(0, state.steps) ?? [];
    const isWhole = steps.length === solution?.steps.length;
    flagRows(this.#rows, steps.at(-1)?.rows ?? [], `Step ${steps.length}`, "used");
    fill(
      this.#steps,
      steps.length
        ? h(
            "ol",
            { class: "steps" },
            steps.map((step) => h("li", {}, step.reason)),
          )
        : h("p", { class: "hint" }, "Each step also crosses out symbols in your notes."),
      isWhole
        ? warningList(solution.warnings)
        : actions(button("Show the next step", () => this.#showStep())),
    );
  }

  #showStep() {
    const loaded = this.#loaded;
    if (!loaded) return;
    this.#explaining.run("Solving", async (signal) => {
      loaded.solution ??= await explain(loaded.puzzle, signal);
      const step = loaded.solution.steps[this.#state.steps];
      const cells = step?.ruledOut.map(({ position, symbol }) => cellName(position, symbol)) ?? [];
      this.#update({
        steps: this.#state.steps + 1,
        crossed: [...new Set([...this.#state.crossed, ...cells])],
      });
      announce(step?.reason ?? "");
    });
  }
}

/** @param {v1.Puzzle} puzzle @param {AbortSignal} signal */
const explain = ({ notebook }, signal) => call("DeduceFacts", { notebook, explain: true }, signal);
