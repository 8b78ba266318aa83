/** Edits what a player knows besides the rows: constraints, and words that the game rejected. */

import { VERBATIM, button, disclosure, field, form } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { Task } from "../base/task.js";

/** @import { Notebook, Reading } from "../base/notebook.js" */
/** @import { Entries } from "./view.js" */

export class Knowledge {
  #constraints;
  #rejected;

  /** @param {Entries} entries */
  constructor({ keepText, save }) {
    this.#constraints = new EditableList(
      "Constraint",
      "Such as p1 != 0, p2 in (A, E), count(R, G) >= 2 or sum == 11.",
      (constraints, signal) => save({ constraints }, signal),
      keepText,
    );
    this.#rejected = new EditableList(
      "Rejected word",
      "A word that the game would not take is no longer advised.",
      (rejectedWords, signal) => save({ rejectedWords }, signal),
      keepText,
    );
    this.element = disclosure(
      "What else you know",
      this.#constraints.element,
      this.#rejected.element,
    );
  }

  /** @param {Notebook} notebook @param {Reading} reading */
  show({ constraints, rejectedWords }, { hasWords }) {
    this.#constraints.show(constraints);
    this.#rejected.show(rejectedWords);
    this.#rejected.element.hidden = !hasWords;
    if (constraints.length || rejectedWords.length) this.element.open = true;
  }

  /** @param {number[]} numbers The constraints that are in conflict. */
  flag(numbers) {
    const items = this.#constraints.list.children;
    for (const number of numbers)
      items[number - 1]?.append(h("span", { class: "flag wrong" }, "In conflict"));
  }
}

class EditableList {
  list = h("ol", { class: "items" });
  #task = new Task();
  /** @type {string[]} */
  #items = [];
  #save;

  /**
   * @param {string} label
   * @param {string} hint
   * @param {(items: string[], signal: AbortSignal) => Promise<unknown>} save
   * @param {Entries["keepText"]} keepText
   */
  constructor(label, hint, save, keepText) {
    this.#save = save;
    const input = h("input", { required: true, ...VERBATIM });
    const setText = keepText(label.toLowerCase(), input);
    const add = () =>
      this.#task.run("Saving", async (signal) => {
        const typed = input.value;
        await save([...new Set([...this.#items, typed.trim()])], signal);
        if (input.value === typed) setText("");
      });
    const submit = h("button", { "aria-label": `Add the ${label.toLowerCase()}` }, "Add");
    const entry = form(
      add,
      h("div", { class: "entry" }, field(label, input, hint), submit),
      this.#task.element,
    );
    this.element = h("div", {}, entry, this.list);
  }

  /** @param {string[]} items */
  show(items) {
    this.#items = items;
    const nodes = items.map((item, at) => {
      const remove = () =>
        this.#task.run("Saving", (signal) => this.#save(items.toSpliced(at, 1), signal));
      const control = button("✕", remove, {
        class: "small",
        "aria-label": `Remove ${item}`,
        title: "Remove",
      });
      return h("li", {}, h("span", { class: "number" }, at + 1), h("code", {}, item), control);
    });
    fill(this.list, nodes);
  }
}
