/** Takes a probe, and perhaps its feedback, from the keys on the screen or on a keyboard. */

import { actions, button } from "../base/controls.js";
import { announce, fill, focus, h, moveFocusOutOf, reveal } from "../base/dom.js";
import { Task } from "../base/task.js";
import { feedbackEditor } from "./feedback_editor.js";
import { keyboard } from "./keyboard.js";
import { canBeTyped, symbolOf, takesText, wasPointedAt } from "./keys.js";
import { spokenCode, spokenName, symbolNode } from "./symbols.js";

/** @import { Content } from "../base/dom.js" */
/** @import { Feedback, Reading } from "../base/notebook.js" */
/** @import { FeedbackEditor } from "./feedback_editor.js" */

/**
 * @typedef {object} Setup
 * @property {Reading} reading
 * @property {string} action The label of the button that submits.
 * @property {(symbols: number[], feedbacks: Feedback[], signal: AbortSignal) => Promise<unknown>}
 *   submit
 * @property {string} [asksFor] What the hint calls the entry.
 * @property {boolean[]} [boards] For each board, whether it takes feedback. Without it, only a
 *   probe is asked for.
 * @property {number[]} [symbols] The probe to start with.
 * @property {v1.Feedback[]} [feedbacks] The feedbacks to start with.
 * @property {Map<number, v1.Mark>} [keyMarks]
 * @property {Content} [buttons] Further buttons.
 */

export class RowEditor {
  #task = new Task();
  #draft = h("div", { class: "draft" });
  #hint = h("p", { class: "hint" });
  #controls = h("div");
  element = h("div", { class: "editor", role: "group", "aria-label": "Your probe", hidden: true });
  /** @type {Setup | undefined} */
  #setup;
  /** @type {number[]} */
  #symbols = [];
  /** @type {(FeedbackEditor | undefined)[]} */
  #feedbacks = [];
  /** How many places of the feedback have been typed. */
  #typed = 0;
  /** @type {(() => unknown)[]} */
  #waiting = [];

  constructor() {
    this.element.append(this.#draft, this.#hint, this.#task.element, this.#controls);
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * Starts a new entry, or hides the editor.
   * @param {Setup} [setup]
   */
  reset(setup) {
    this.#task.stop();
    this.#setup = setup;
    if (!setup) moveFocusOutOf(this.element);
    this.element.hidden = !setup;
    [this.#symbols, this.#typed] = [[...(setup?.symbols ?? [])], 0];
    if (!setup) return;
    const { reading, boards = [], feedbacks = [], keyMarks = new Map() } = setup;
    this.#feedbacks = boards.map((isOpen, at) =>
      isOpen ? feedbackEditor(reading, at + 1, feedbacks[at]) : undefined,
    );
    fill(
      this.#controls,
      keyboard(
        reading,
        (symbol) => this.#whenFree(() => this.#type(symbol)),
        () => this.#whenFree(() => this.#erase()),
        keyMarks,
      ),
      actions(
        button(setup.action, () => this.#submit(), { class: "primary", "data-key": "submit" }),
        setup.buttons,
      ),
    );
    this.#draw();
  }

  /**
   * Enters a whole probe, and brings the editor into view.
   * @param {number[]} symbols
   */
  use(symbols) {
    if (!this.#setup) return;
    this.reset({ ...this.#setup, symbols, feedbacks: [] });
    announce(`Entered ${spokenCode(this.#setup.reading, symbols)}.`);
    this.focus();
  }

  focus() {
    reveal(this.element);
  }

  get #isFull() {
    return this.#symbols.length === this.#setup?.reading.rules.length;
  }

  /** Each place of the feedback, in the order of typing. */
  get #places() {
    return this.#feedbacks.flatMap((editor) =>
      editor ? Array.from({ length: editor.size }, (_, place) => ({ editor, place })) : [],
    );
  }

  #draw() {
    if (!this.#setup) return;
    const { reading, asksFor = "a probe" } = this.#setup;
    const prompt = canBeTyped(reading)
      ? `Type ${asksFor}, or tap the keys.`
      : `Tap the keys to enter ${asksFor}.`;
    const editors = this.#feedbacks.filter((each) => each !== undefined);
    const drawn = editors.map((each) =>
      h(
        "div",
        {},
        each.draw(this.#symbols, () => this.#changed()),
      ),
    );
    const places = Array.from({ length: reading.rules.length }, (_, place) =>
      symbolNode(reading, this.#symbols[place]),
    );
    const label = this.#symbols.length ? spokenCode(reading, this.#symbols) : "No symbols yet";
    const probe = h("div", { class: "code", role: "img", "aria-label": label }, places);
    const isOnTiles = reading.rules.feedbackKind === "FEEDBACK_KIND_MARKS" && editors.length > 0;
    fill(
      this.#draft,
      !isOnTiles && probe,
      h("div", { class: isOnTiles && reading.rules.boards > 1 ? "several" : "" }, drawn),
    );
    this.#hint.textContent = (this.#isFull && editors[0]?.hint) || prompt;
  }

  /**
   * Input that comes while a row is being sent belongs to the next row, so it waits.
   * @param {() => unknown} input
   */
  #whenFree(input) {
    if (this.#task.isRunning) this.#waiting.push(input);
    else if (this.#setup) input();
  }

  /** @param {number} symbol */
  #type(symbol) {
    if (!this.#setup || this.#isFull) return;
    this.#symbols.push(symbol);
    announce(spokenName(this.#setup.reading, symbol));
    this.#changed();
  }

  #erase() {
    const last = this.#typed ? this.#places[--this.#typed] : undefined;
    if (last) last.editor.erase(last.place);
    else this.#symbols.pop();
    announce("Erased.");
    this.#changed();
  }

  #changed() {
    if (!this.#task.isRunning) this.#task.stop();
    this.#draw();
  }

  #submit() {
    const setup = this.#setup;
    if (!setup || this.#task.isRunning) return;
    if (!this.#isFull)
      return this.#task.refuse(`Enter all ${setup.reading.rules.length} symbols first.`);
    const feedbacks = () => this.#feedbacks.map((each) => each?.value() ?? {});
    /** @param {AbortSignal} signal */
    const send = async (signal) => {
      await setup.submit([...this.#symbols], feedbacks(), signal);
      for (const input of this.#waiting.splice(0)) this.#whenFree(input);
    };
    this.#task.run("Sending", send, () => (this.#waiting = []));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [target, { key }] = [/** @type {HTMLElement} */ (event.target), event];
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (!this.#setup || !this.element.isConnected || isShortcut || takesText(event)) return;
    // Enter presses a button that the Tab key reached. After a click on a key, it submits the row.
    const isOnRow = target.closest(".draft") || (target.closest(".keyboard") && wasPointedAt());
    const isOnControl = target.matches("a, summary, button") && !isOnRow;
    if (key === "Enter" && !isOnControl) {
      // A second Enter in a row is impatience, and not the end of a further row.
      if (!this.#task.isRunning || this.#waiting.length) this.#whenFree(() => this.#submit());
    } else if (key === "Backspace") this.#whenFree(() => this.#erase());
    else if (!/^\S$/u.test(key)) return;
    else {
      this.#whenFree(() => this.#typeKey(key));
      if (!this.element.contains(target) || isOnControl) focus(this.element);
    }
    event.preventDefault();
  }

  /**
   * Takes a key as a symbol until the probe is full, and then as feedback.
   * @param {string} key
   */
  #typeKey(key) {
    if (!this.#isFull) {
      const symbol = this.#setup ? symbolOf(this.#setup.reading, key) : -1;
      if (symbol >= 0) this.#type(symbol);
      return;
    }
    const next = this.#places[this.#typed];
    const said = next?.editor.type(next.place, key);
    if (!said) return;
    this.#typed++;
    announce(said);
    this.#changed();
  }
}
