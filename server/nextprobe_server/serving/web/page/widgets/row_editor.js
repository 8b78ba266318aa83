/** Takes a probe, and perhaps its feedback, from the keys on the screen or on a keyboard. */

import { actions, button } from "../base/controls.js";
import { announce, fill, focus, h } from "../base/dom.js";
import { Task } from "../base/task.js";
import { feedbackEditor } from "./feedback_editor.js";
import { keyboard } from "./keyboard.js";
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
 * @property {string} [prompt]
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
        (symbol) => this.#type(symbol),
        () => this.#erase(),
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
    focus(this.element);
    this.element.scrollIntoView({ block: "nearest" });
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
    const { reading, prompt = "Type a probe, or tap the keys." } = this.#setup;
    const editors = this.#feedbacks.filter((each) => each !== undefined);
    const drawn = editors.map((each) =>
      h(
        "div",
        {},
        each.draw(this.#symbols, () => this.#draw()),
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

  /** @param {number} symbol */
  #type(symbol) {
    if (!this.#setup || this.#isFull || this.#task.isRunning) return;
    this.#symbols.push(symbol);
    announce(spokenName(this.#setup.reading, symbol));
    this.#changed();
  }

  #erase() {
    if (this.#task.isRunning) return;
    const last = this.#typed ? this.#places[--this.#typed] : undefined;
    if (last) last.editor.erase(last.place);
    else this.#symbols.pop();
    announce("Erased.");
    this.#changed();
  }

  #changed() {
    this.#task.stop();
    this.#draw();
  }

  #submit() {
    const setup = this.#setup;
    if (!setup || this.#task.isRunning) return;
    if (!this.#isFull)
      return this.#task.refuse(`Enter all ${setup.reading.rules.length} symbols first.`);
    const feedbacks = this.#feedbacks.map((each) => each?.value() ?? {});
    this.#task.run("Sending", (signal) => setup.submit([...this.#symbols], feedbacks, signal));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (!this.#setup || !this.element.isConnected || isShortcut || takesText(target)) return;
    // Enter presses a button that the Tab key reached. After a click or a tap, it submits the row.
    const isOnControl =
      target.matches("a, summary, button") && !target.closest(".draft") && !wasClicked(target);
    if (event.key === "Enter" && !isOnControl) this.#submit();
    else if (event.key === "Backspace") this.#erase();
    else if (!this.#typeKey(this.#setup.reading, event.key)) return;
    else if (!this.element.contains(target) || isOnControl) focus(this.element);
    event.preventDefault();
  }

  /**
   * Takes a key as a symbol until the probe is full, and then as feedback. Says whether it did.
   * @param {Reading} reading
   * @param {string} key
   */
  #typeKey(reading, key) {
    if ([...key].length !== 1 || this.#task.isRunning) return false;
    if (!this.#isFull) {
      /** @param {string} name */
      const isKey = (name) =>
        name.toLowerCase() === key.toLowerCase() || name === key.toUpperCase();
      const symbol = reading.symbols.findIndex(({ name, aliases }) =>
        [name, ...aliases].some(isKey),
      );
      if (symbol >= 0) this.#type(symbol);
      return symbol >= 0;
    }
    const next = this.#places[this.#typed];
    const said = next?.editor.type(next.place, key);
    if (!said) return false;
    this.#typed++;
    announce(said);
    this.#changed();
    return true;
  }
}

/**
 * Says whether keys and pastes belong to an element, and not to the page.
 * @param {HTMLElement} element
 */
export function takesText(element) {
  return Boolean(
    element.closest("dialog, textarea, select, input:not([type=radio], [type=checkbox])"),
  );
}

/** @type {Element | null} */
let clicked = null;
document.addEventListener(
  "pointerdown",
  (event) => (clicked = /** @type {Element} */ (event.target).closest("button")),
);
document.addEventListener(
  "keydown",
  (event) => (event.key === "Tab" || event.key.startsWith("Arrow")) && (clicked = null),
);

/** @param {Element} element */
const wasClicked = (element) => element === clicked && element.closest(".keyboard") !== null;
