/** The view in which a player keeps a notebook of a game that they play elsewhere. */

import { Outdated, Problem } from "../base/api.js";
import { ask, button, card } from "../base/controls.js";
import { announce, fill, focus, h } from "../base/dom.js";
import { unpack } from "../base/links.js";
import {
  emptyNotebook,
  feedbacksOf,
  isOver,
  openBoards,
  plainRow,
  read,
  rowOf,
  rowText,
} from "../base/notebook.js";
import { Task, clearProblems } from "../base/task.js";
import { takesText } from "../base/typing.js";
import { boardList } from "../widgets/boards.js";
import { RowEditor } from "../widgets/row_editor.js";
import { flagRows } from "../widgets/rows.js";
import { Workspace } from "../widgets/workspace.js";
import { Answers } from "./answers.js";
import { withoutDoubts } from "./doubts.js";
import { newHistory, notebookOf, pushed, travelled } from "./history.js";
import { Knowledge } from "./knowledge.js";
import { pasteBox } from "./pasting.js";
import { withRowChanged } from "./row_changes.js";
import { share } from "./sharing.js";

/** @import { Game, Notebook, Reading, Row } from "../base/notebook.js" */
/** @import { History } from "./history.js" */
/** @typedef {{state: History, reading: Reading}} Shown */

/**
 * What the parts of this view may do to the notebook.
 * @typedef {object} Edits
 * @property {(changes: Partial<Notebook>) => void} change
 * @property {(at: number, ...rows: Row[]) => void} replaceRow With no row, it removes one.
 * @property {(symbols: number[]) => void} use Puts a probe into the editor.
 * @property {(rows: number[], constraints: number[]) => void} flag Marks a conflict.
 */

/**
 * What the fields below the editor need.
 * @typedef {object} Entries
 * @property {Workspace<History, Shown>["keepText"]} keepText
 * @property {(changes: Partial<Notebook>, signal: AbortSignal, text?: string) => Promise<void>} save
 */

export class SolveView {
  #task = new Task();
  #editor = new RowEditor();
  #rows = h("div");
  #tools = h("div", { class: "tools" });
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
  /** @type {Workspace<History, Shown>} */
  #work;
  /** @type {Knowledge} */
  #knowledge;
  #toReview;

  /** @param {v1.GameInfo[]} games @param {(notebook: Notebook) => void} toReview */
  constructor(games, toReview) {
    this.#toReview = toReview;
    this.#work = new Workspace({
      view: "solve",
      games,
      first: "wordle",
      fresh: newHistory,
      ask: async (state, signal) => ({ state, reading: await read(notebookOf(state), signal) }),
      show: (shown) => this.#show(shown),
      changeRules: (game, signal) => this.#changeRules(game, signal),
    });
    this.#work.watchDrafts(() => this.#showEditor());
    /** @type {Entries} */
    const entries = {
      keepText: (name, field) => this.#work.keepText(name, field),
      save: async (changes, signal, text) => {
        const focused = document.activeElement;
        await this.#commit(changes, signal, text);
        if (focused === document.activeElement) focus(this.#editor.element);
      },
    };
    this.#knowledge = new Knowledge(entries);
    const notebook = card(
      "Notebook",
      [this.#tools, this.#task.element, this.#rows, this.#answers.summary, this.#editor.element],
      pasteBox(entries),
      this.#knowledge.element,
    );
    this.element = this.#work.element;
    this.element.append(
      h(
        "div",
        { class: "columns" },
        h("div", { class: "sticky" }, notebook),
        this.#answers.element,
      ),
    );
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {URLSearchParams} parameters */
  async open(parameters) {
    const link = parameters.get("notebook");
    if (link === null) return this.#work.open();
    /** @param {AbortSignal} signal */
    const follow = async (signal) => {
      const { game, rows, rejectedWords = [], constraints = [] } = await unpack(link);
      const notebook = { game, rows, rejectedWords, constraints };
      // The link's rules may yet be refused, so they must not become those of a fresh notebook.
      const own = this.#work.stateOf({ name: game.name, round: game.round });
      // A second try at the player's own game would drop the link, so only the link offers one.
      clearProblems(this.element);
      await this.#work.change((history) => changed(history, notebook, signal), own);
    };
    // The player's own game comes first, since showing it takes away any problem of the link.
    if (!this.#work.shown) await this.#work.open();
    this.#task.run("Opening the link", follow);
  }

  /**
   * Changes the notebook, if the server can read it so. A word that is now rejected leaves the editor.
   * @param {Partial<Notebook>} changes
   * @param {AbortSignal} signal
   * @param {string} [text] Further rows.
   */
  async #commit(changes, signal, text) {
    const before = this.#work.state.rejectedWords;
    await this.#work.change((history) => changed(history, changes, signal, text));
    const rejected = changes.rejectedWords?.filter((word) => !before.includes(word));
    if (rejected?.some((word) => word.toUpperCase() === this.#editor.text)) this.#editor.clear();
  }

  /** @param {Partial<Notebook>} changes */
  #change(changes) {
    this.#task.run("Saving", (signal) => this.#commit(changes, signal));
  }

  /** @param {Game} game @param {AbortSignal} signal */
  async #changeRules(game, signal) {
    await read({ game }, signal);
    // The rules are sound, so a refusal now means that the notebook does not suit them.
    await this.#commit({ game }, signal).catch(async (error) => {
      if (!(error instanceof Problem) || error instanceof Outdated || error.mayPass) throw error;
      await this.#commit(emptyNotebook(game), signal);
      this.#task.refuse(
        "The old notebook does not suit these rules, so this is a new one. Undo brings it back.",
      );
    });
  }

  /** Starts on a new secret. What is true of the game stays, and only the player can tell of a constraint. */
  #clear() {
    const { game, constraints } = this.#work.state;
    /** @param {string[]} kept */
    const clear = (kept) =>
      this.#task.run("Saving", async (signal) => {
        await this.#commit({ game: withoutDoubts(game), rows: [], constraints: kept }, signal);
        this.#editor.clear();
      });
    if (!constraints.length) return clear([]);
    ask(
      "Do your constraints hold for the next secret too?",
      constraints.map((each) => h("p", {}, h("code", {}, each))),
      ["Keep them", () => clear(constraints)],
      ["Drop them", () => clear([])],
    );
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    const state = travelled(this.#work.state, way);
    if (state !== this.#work.state)
      this.#task.run("Opening", (signal) => this.#work.replace(state, signal));
  }

  /** @param {Shown} shown */
  #show({ state, reading }) {
    const notebook = notebookOf(state);
    /** @param {string} sign @param {string} verb @param {number} at @param {() => void} act */
    const control = (sign, verb, at, act) =>
      button(sign, act, {
        class: "small",
        "aria-label": `${verb} row ${at + 1}`,
        title: verb,
        "data-key": `${verb}-${at}`,
      });
    /** @param {number} at */
    const controls = (at) => [
      control("✎", "Edit", at, () => this.#edit(at)),
      control("✕", "Remove", at, () => this.#replaceRow(at)),
    ];
    fill(this.#rows, boardList(reading, reading.rows, controls));
    /** @param {string} label @param {"undo" | "redo"} way */
    const traveller = (label, way) =>
      button(label, () => this.#travel(way), {
        disabled: !state[way].length,
        "data-repeats": true,
      });
    fill(
      this.#tools,
      traveller("Undo", "undo"),
      traveller("Redo", "redo"),
      button("Clear", () => this.#clear()),
      button("Share", () => this.#task.run("Making the link", () => share(notebook))),
      button("Review", () => this.#toReview(notebook), { disabled: !reading.rows.length }),
    );
    if (this.#editedRow === undefined) this.#work.draft("editing").set(undefined);
    this.#knowledge.show(notebook, reading);
    this.#answers.load(notebook, reading);
  }

  /**
   * @param {number} at
   * @param {Row[]} replacements
   * @param {AbortSignal} signal
   */
  async #changeRow(at, replacements, signal) {
    const reading = this.#work.shown?.reading;
    if (!reading) return;
    const rows = withRowChanged(reading, at, replacements);
    await this.#commit({ rows }, signal);
    if (rows.length < reading.rows.length - 1 + replacements.length)
      this.#task.refuse(
        `Row ${rows.length} wins, so the later rows are gone. Undo brings them back.`,
      );
  }

  /** @param {number} at @param {Row[]} replacements */
  #replaceRow(at, ...replacements) {
    const { state } = this.#work;
    this.#task.run("Saving", async (signal) => {
      // A second try must not fall on a row that has since taken this one's place.
      if (state === this.#work.state) await this.#changeRow(at, replacements, signal);
    });
  }

  /** The index of the row that is being edited, for as long as that row stays as it was. */
  get #editedRow() {
    const { at, text } = this.#work.draft("editing").get() ?? {};
    const row = this.#work.state.rows[at];
    return row && rowText(row) === text ? Number(at) : undefined;
  }

  /** @param {number} [at] The row to edit. Without it, the editor goes back to the new row. */
  #edit(at) {
    const row = this.#work.shown?.reading.rows[at ?? -1];
    this.#work.draft("editing").set(row && { at, text: rowText(row) });
    this.#showEditor();
    if (row?.probe) this.#editor.use(row.probe.symbols, feedbacksOf(row));
  }

  #showEditor() {
    const reading = this.#work.shown?.reading;
    const at = this.#editedRow;
    const isNew = at === undefined;
    if (!reading || (isNew && isOver(reading, reading.rows))) return this.#editor.show();
    const rows = reading.rows.slice(0, at);
    this.#editor.show({
      reading,
      rows,
      slot: this.#work.draft(isNew ? "row" : "edit"),
      action: isNew ? "Add row" : `Save row ${at + 1}`,
      boards: openBoards(reading, rows),
      buttons: !isNew && button("Stop editing", () => this.#edit()),
      submit: async (symbols, feedbacks, signal) => {
        await this.#changeRow(rows.length, [rowOf({ symbols }, feedbacks)], signal);
        if (!isNew) this.#edit();
        announce(`Row ${rows.length + 1} is saved.`);
      },
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isUndo || !this.element.isConnected || takesText(event)) return;
    event.preventDefault();
    this.#travel(event.shiftKey ? "redo" : "undo");
  }
}

/**
 * Has the server read a changed notebook, and gives the history with it.
 * @param {History} history
 * @param {Partial<Notebook>} changes
 * @param {AbortSignal} signal
 * @param {string} [text] Further rows.
 * @returns {Promise<Shown>}
 */
async function changed(history, changes, signal, text) {
  const notebook = { ...notebookOf(history), ...changes };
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
  return { state: pushed(history, { ...notebook, rows: reading.rows.map(plainRow) }), reading };
}
