/** The notebook, with the earlier and later ones that Undo and Redo reach. */

import { emptyNotebook } from "../base/notebook.js";
import { Store } from "../base/storage.js";

/** @import { Notebook } from "../base/notebook.js" */

const MAX_UNDOS = 100;
/**
 * The earlier notebooks that are stored take up to this many characters, as each may hold a word
 * list.
 */
const MAX_STORED_PAST = 500_000;

export class History {
  /** @type {Store<{notebook: Notebook, past: Notebook[]}>} */
  #store = new Store("solve");
  notice = this.#store.notice;
  /** @type {Record<"undo" | "redo", Notebook[]>} */
  #stacks;

  constructor() {
    const { notebook, past } = this.#store.load({
      notebook: emptyNotebook({ name: "wordle" }),
      past: [],
    });
    this.notebook = notebook;
    this.#stacks = { undo: past, redo: [] };
  }

  /** @param {Notebook} notebook */
  push(notebook) {
    if (JSON.stringify(notebook) === JSON.stringify(this.notebook)) return;
    this.#stacks = { undo: [...this.#stacks.undo, this.notebook].slice(-MAX_UNDOS), redo: [] };
    this.#become(notebook);
  }

  /** @param {"undo" | "redo"} way */
  peek(way) {
    return this.#stacks[way].at(-1);
  }

  /** @param {"undo" | "redo"} way */
  move(way) {
    const notebook = this.#stacks[way].pop();
    if (!notebook) return;
    this.#stacks[way === "undo" ? "redo" : "undo"].push(this.notebook);
    this.#become(notebook);
  }

  /** @param {Notebook} notebook */
  #become(notebook) {
    this.notebook = notebook;
    const { undo } = this.#stacks;
    let size = 0;
    const lastLeftOut = undo.findLastIndex(
      (each) => (size += JSON.stringify(each).length) > MAX_STORED_PAST,
    );
    this.#store.save({ notebook, past: undo.slice(lastLeftOut + 1) });
  }
}
