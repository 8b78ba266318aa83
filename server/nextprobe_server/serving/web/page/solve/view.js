/** The view in which a player keeps a notebook of a game that they play elsewhere. */

import { Problem } from "../base/api.js";
import { button, card } from "../base/controls.js";
import { announce, fill, h } from "../base/dom.js";
import {
  emptyNotebook,
  feedbacksOf,
  isOver,
  openBoards,
  plainRow,
  read,
  rowOf,
} from "../base/notebook.js";
import { unpack } from "../base/storage.js";
import { Task } from "../base/task.js";
import { GamePicker } from "../widgets/game_picker.js";
import { takesText } from "../widgets/keys.js";
import { RowEditor } from "../widgets/row_editor.js";
import { flagRows, rowList, styleFor } from "../widgets/rows.js";
import { Answers } from "./answers.js";
import { History } from "./history.js";
import { Knowledge } from "./knowledge.js";
import { pasteBox } from "./pasting.js";
import { withRowChanged } from "./row_changes.js";
import { share } from "./sharing.js";

/** @import { Feedback, Game, Notebook, Reading, Row } from "../base/notebook.js" */

/**
 * What the parts of this view may do to the notebook.
 * @typedef {object} Edits
 * @property {(changes: Partial<Notebook>) => void} change
 * @property {(at: number, ...rows: Row[]) => void} replaceRow With no row, it removes one.
 * @property {(symbols: number[]) => void} use Puts a probe into the editor.
 * @property {(rows: number[], constraints: number[]) => void} flag Marks a conflict.
 */

export class SolveView {
  #history = new History();
  #task = new Task();
  #editor = new RowEditor();
  #rows = h("div");
  #tools = h("div");
  /** What the row in the editor suits, or nothing if it is an old row. */
  #draftFits = "";
  #knowledge = new Knowledge((changes, signal) => this.#commit(changes, signal));
  #answers = new Answers({
    change: (changes) => this.#change(changes),
    replaceRow: (at, ...rows) => this.#replaceRow(at, ...rows),
    use: (symbols) => {
      this.#edit();
      this.#editor.use(symbols);
    },
    flag: (rows, constraints) => {
      flagRows(this.#rows, rows, "In conflict", "wrong");
      this.#knowledge.flag(constraints);
    },
  });
  /** @type {Reading | undefined} */
  #reading;
  #picker;
  #toReview;

  /** @param {v1.GameInfo[]} games @param {(notebook: v1.Notebook) => void} toReview */
  constructor(games, toReview) {
    this.#toReview = toReview;
    this.#picker = new GamePicker(games, (game, signal, isNew) =>
      this.#changeGame(game, signal, isNew),
    );
    const pasting = pasteBox((text, signal) => this.#commit({}, signal, text));
    const board = [
      this.#tools,
      this.#history.notice,
      this.#rows,
      this.#task.element,
      this.#answers.summary,
      this.#editor.element,
    ];
    const notebook = card("Notebook", board, pasting, this.#knowledge.element);
    this.element = h(
      "div",
      {},
      this.#picker.element,
      h(
        "div",
        { class: "columns" },
        h("div", { class: "sticky" }, notebook),
        this.#answers.element,
      ),
    );
    this.#picker.show(this.#history.notebook.game);
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {URLSearchParams} parameters */
  open(parameters) {
    const shared = parameters.get("notebook");
    if (!this.#reading)
      this.#task.run("Opening the notebook", (signal) =>
        this.#restore(this.#history.notebook, signal),
      );
    if (shared === null) return;
    this.#picker.task.run("Opening the link", async (signal) => {
      const { game, rows, rejectedWords, constraints } = await unpack(shared);
      await this.#commit(
        { game, rows, rejectedWords: rejectedWords ?? [], constraints: constraints ?? [] },
        signal,
      );
    });
  }

  /**
   * Has the server read the changed notebook, and keeps the change only if it could.
   * @param {Partial<Notebook>} changes
   * @param {AbortSignal} signal
   * @param {string} [text] Further rows.
   */
  async #commit(changes, signal, text) {
    const before = this.#history.notebook;
    const notebook = { ...before, ...changes };
    const reading = await read(notebook, signal, text);
    const lacking = reading.rows.findIndex((row) => !row.probe || !feedbacksOf(row).length);
    if (lacking >= 0) {
      const part = reading.rows[lacking]?.probe ? "feedback" : "probe";
      throw new Problem(`Row ${lacking + 1} has no ${part}. Write each probe beside its feedback.`);
    }
    if (text && isOver(reading, reading.rows.slice(0, -1)))
      throw new Problem(
        "The game is over before the last of these rows. Clear the notebook for a new game.",
      );
    if (this.#history.notebook !== before)
      throw new Problem("The notebook changed meanwhile, so do this again.");
    this.#history.push({ ...notebook, rows: reading.rows.map(plainRow) });
    this.#show(reading);
  }

  /**
   * Shows a notebook of the history.
   * @param {Notebook} notebook
   * @param {AbortSignal} signal
   * @param {() => void} [move] Makes it the current one.
   */
  async #restore(notebook, signal, move) {
    const before = this.#history.notebook;
    const reading = await read(notebook, signal);
    if (this.#history.notebook !== before) return;
    move?.();
    this.#show(reading);
  }

  /** @param {Partial<Notebook>} changes */
  #change(changes) {
    this.#task.run("Saving", (signal) => this.#commit(changes, signal));
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   * @param {boolean} isNew
   */
  async #changeGame(game, signal, isNew) {
    if (isNew) return this.#commit(emptyNotebook(game), signal);
    await read({ game }, signal);
    // The rules are sound, so a refusal now means that the rows do not suit them.
    await this.#commit({ game }, signal).catch(async (error) => {
      if (!(error instanceof Problem) || error.mayPass) throw error;
      await this.#commit(emptyNotebook(game), signal);
      this.#task.refuse(
        "The old notebook does not suit these rules, so this is a new one. Undo brings it back.",
      );
    });
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    const notebook = this.#history.peek(way);
    if (notebook)
      this.#task.run("Opening", (signal) =>
        this.#restore(notebook, signal, () => this.#history.move(way)),
      );
  }

  /** @param {Reading} reading */
  #show(reading) {
    this.#reading = reading;
    const { notebook } = this.#history;
    styleFor(this.element, reading, notebook.game.name);
    this.#picker.show(notebook.game, reading);
    /** @param {number} at */
    const controls = (at) => [
      button("✎", () => this.#edit(at), {
        class: "small",
        "aria-label": `Edit row ${at + 1}`,
        title: "Edit",
        "data-key": `edit-${at}`,
      }),
      button("✕", () => this.#replaceRow(at), {
        class: "small",
        "aria-label": `Remove row ${at + 1}`,
        title: "Remove",
        "data-key": `remove-${at}`,
      }),
    ];
    fill(this.#rows, rowList(reading, reading.rows, controls));
    const disabled = !reading.rows.length;
    const toReview = () =>
      this.#toReview(/** @type {v1.Notebook} */ ({ ...notebook, rows: reading.rows }));
    const tools = [
      button("Undo", () => this.#travel("undo"), { disabled: !this.#history.peek("undo") }),
      button("Redo", () => this.#travel("redo"), { disabled: !this.#history.peek("redo") }),
      button("Clear", () => this.#change(emptyNotebook(notebook.game))),
      button("Share", () => this.#task.run("Making the link", () => share(notebook))),
      button("Review", toReview, { disabled }),
    ];
    fill(this.#tools, h("div", { class: "tools" }, tools));
    if (this.#draftFits !== this.#demands(reading)) this.#edit();
    this.#knowledge.show(notebook, reading);
    this.#answers.load(notebook, reading);
  }

  /**
   * @param {number} at
   * @param {Row[]} replacements
   * @param {AbortSignal} signal
   */
  async #changeRow(at, replacements, signal) {
    if (!this.#reading) return;
    const rows = withRowChanged(this.#reading, at, replacements);
    const losesRows = rows.length < this.#reading.rows.length - 1 + replacements.length;
    await this.#commit({ rows }, signal);
    if (losesRows)
      this.#task.refuse(
        `Row ${rows.length} wins, so the later rows are gone. Undo brings them back.`,
      );
  }

  /** @param {number} at @param {Row[]} replacements */
  #replaceRow(at, ...replacements) {
    this.#task.run("Saving", (signal) => this.#changeRow(at, replacements, signal));
  }

  /** @param {number} [at] The index of the row to edit. Without it, the editor takes a new row. */
  #edit(at) {
    const reading = this.#reading;
    if (!reading) return;
    const row = at === undefined ? undefined : reading.rows[at];
    this.#draftFits = row ? "" : this.#demands(reading);
    if (!row && isOver(reading, reading.rows)) return this.#editor.reset();
    /**
     * @param {number[]} symbols
     * @param {Feedback[]} feedbacks
     * @param {AbortSignal} signal
     */
    const submit = async (symbols, feedbacks, signal) => {
      const index = at ?? this.#history.notebook.rows.length;
      await this.#changeRow(index, [rowOf({ symbols }, feedbacks)], signal);
      this.#edit();
      announce(`Row ${index + 1} is saved.`);
    };
    this.#editor.reset({
      reading,
      submit,
      action: at === undefined ? "Add row" : `Save row ${at + 1}`,
      boards: openBoards(reading, reading.rows.slice(0, at)),
      symbols: row?.probe?.symbols,
      feedbacks: row && feedbacksOf(row),
      buttons: row && button("Stop editing", () => this.#edit()),
    });
    if (row) this.#editor.focus();
  }

  /**
   * Sums up what a new row has to suit. While that stays the same, a half-typed row is kept.
   * @param {Reading} reading
   */
  #demands(reading) {
    const { rules, rows } = reading;
    return JSON.stringify([
      this.#history.notebook.game.name,
      rules,
      openBoards(reading, rows),
      isOver(reading, rows),
    ]);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isUndo || !this.element.isConnected || takesText(event)) return;
    event.preventDefault();
    this.#travel(event.shiftKey ? "redo" : "undo");
  }
}
