/** Takes a probe, and perhaps its feedback, from the keys on the screen or on a keyboard. */

import { Outdated, Problem } from "../base/api.js";
import { actions, button } from "../base/controls.js";
import { announce, fill, focus, h, moveFocusOutOf, reveal } from "../base/dom.js";
import { valueName, valueText } from "../base/feedback.js";
import { Notice } from "../base/notice.js";
import { Task } from "../base/task.js";
import { takeTyping, wasPointedAt } from "../base/typing.js";
import { Draft } from "./draft.js";
import { draftNode, feedbackHint, markKeys } from "./feedback_editor.js";
import { keyboard } from "./keyboard.js";
import { canBeTyped } from "./keys.js";
import { spokenCode, spokenName } from "./symbols.js";

/** @import { Content } from "../base/dom.js" */
/** @import { Feedback, Reading } from "../base/notebook.js" */
/** @import { Slot } from "../base/storage.js" */
/** @import { Input } from "./draft.js" */

/**
 * @typedef {object} Setup
 * @property {Reading} reading
 * @property {Slot<unknown>} slot Where the draft is kept.
 * @property {string} action The label of the button that submits.
 * @property {(symbols: number[], feedbacks: Feedback[], signal: AbortSignal) => Promise<unknown>}
 *   submit
 * @property {string} [asksFor] What the hint calls the entry.
 * @property {boolean[]} [boards] For each board, whether it takes feedback. Without it, only a
 *   probe is asked for.
 * @property {v1.Row[]} [rows] The rows whose marks the keys show.
 * @property {Content} [buttons] Further buttons.
 */

export class RowEditor {
  #task = new Task();
  /** Tells of a refused row that typing ahead has replaced, until the player sends another. */
  #passedOver = new Notice();
  #row = h("div", { class: "draft" });
  #hint = h("p", { class: "hint" });
  #controls = h("div");
  element = h("div", { class: "editor", role: "group", "aria-label": "Your probe", hidden: true });
  /** @type {Setup | undefined} */
  #setup;

  constructor() {
    const notices = [this.#passedOver.element, this.#task.element];
    this.element.append(this.#row, this.#hint, this.#controls, ...notices);
    takeTyping(this.element, (event) => this.#onKey(event), true);
  }

  /**
   * Shows the draft that is kept in the setup's slot, or hides the editor.
   * @param {Setup} [setup]
   */
  show(setup) {
    if (setup?.slot.key !== this.#setup?.slot.key) this.#stop();
    this.#setup = setup;
    if (!setup) moveFocusOutOf(this.element);
    this.element.hidden = !setup;
    if (!setup) return;
    const submit = button(setup.action, () => this.#take("Enter"), {
      class: "primary",
      "data-key": "submit",
    });
    fill(
      this.#controls,
      keyboard(setup.reading, setup.rows ?? [], (input) => this.#take(input)),
      actions(submit, setup.buttons),
    );
    this.#draw(setup);
  }

  /**
   * Enters a whole probe, and brings the editor into view.
   * @param {number[]} symbols
   * @param {Feedback[]} [feedbacks]
   */
  use(symbols, feedbacks) {
    if (!this.#setup) return;
    this.#task.stop();
    this.#edit((draft) => draft.offer(symbols, feedbacks));
    announce(`Entered ${spokenCode(this.#setup.reading, symbols)}.`);
    reveal(this.element);
  }

  /** Drops the draft, and stops sending it. */
  clear() {
    this.#stop();
    this.#edit((draft) => draft.clear());
  }

  /** The probe so far. */
  get text() {
    return this.#setup ? draftOf(this.#setup).text : "";
  }

  #stop() {
    this.#task.stop();
    this.#passedOver.clear();
  }

  /**
   * Changes the draft, keeps it and draws it.
   * @template Result
   * @param {(draft: Draft, reading: Reading) => Result} change
   */
  #edit(change) {
    const setup = this.#setup;
    if (!setup) return undefined;
    const draft = draftOf(setup);
    const result = change(draft, setup.reading);
    setup.slot.set(draft.toJSON());
    this.#draw(setup);
    return result;
  }

  /** @param {Setup} setup */
  #draw(setup) {
    const { reading, boards = [], asksFor = "a probe" } = setup;
    const draft = draftOf(setup);
    /** @param {(draft: Draft) => void} change */
    const edit = (change) => {
      if (this.#task.isRunning) return this.#draw(setup);
      this.#task.stop();
      this.#edit(change);
    };
    fill(
      this.#row,
      draftNode(reading, boards, draft, edit),
      boards.length > 0 && markKeys(reading, draft, (value) => this.#take({ value })),
    );
    let hint = canBeTyped(reading)
      ? `Type ${asksFor}, or tap the keys.`
      : `Tap the keys to enter ${asksFor}.`;
    if (draft.isFull && boards.length) hint = feedbackHint(reading);
    if (draft.ahead) hint = waitingText(reading, draft.ahead);
    this.#hint.textContent = hint;
  }

  /** @param {Input} input @param {boolean} [wasHeld] Whether it was typed ahead. */
  #take(input, wasHeld = false) {
    if (!this.#setup) return;
    const { ahead } = draftOf(this.#setup);
    if (input === "Enter" && !wasHeld) this.#passedOver.clear();
    const takesRowBack = input === "Backspace" && !ahead?.length && !this.#task.isRunning;
    if (ahead && !takesRowBack) this.#hold(input);
    else if (input === "Enter") this.#submit();
    else {
      this.#task.stop();
      const slip = this.#edit((draft, reading) => enter(draft, reading, input));
      if (slip) this.#task.refuse(slip);
    }
    if (!this.element.hidden) this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * Keeps input for the next row, while this one is on its way or waits to be sent again.
   * @param {Input} input
   */
  #hold(input) {
    this.#edit(({ ahead }) => {
      // A second Enter is impatience, and not the end of a further row.
      const isImpatience = input === "Enter" && (ahead?.at(-1) ?? "Enter") === "Enter";
      if (input === "Backspace") ahead?.pop();
      else if (!isImpatience) ahead?.push(input);
    });
    if (input === "Enter" && !this.#task.isRunning) this.#submit();
  }

  #submit() {
    /** @param {boolean} mayPass @param {string} message */
    const onFailure = (mayPass, message) => {
      if (mayPass || !this.#setup) return;
      const { ahead, text } = draftOf(this.#setup);
      this.#edit((draft) => draft.reopen());
      this.#goOn(ahead);
      if (ahead?.length) this.#passedOver.showProblem(`${text} was not taken. ${message}`);
    };
    this.#task.run("Sending", (signal) => this.#send(signal), onFailure);
  }

  /** @param {AbortSignal} signal */
  async #send(signal) {
    const setup = this.#setup;
    if (!setup) return;
    const draft = draftOf(setup);
    const objection = draft.objection();
    if (objection) {
      this.#edit((each) => each.reopen());
      return this.#task.refuse(objection);
    }
    this.#edit((each) => (each.ahead ??= []));
    await setup.submit(draft.symbols, draft.feedbacks(), signal).catch((error) => {
      // The row itself is sound, so it waits to be sent after the change that came first.
      throw error instanceof Outdated ? new Problem(error.message, true) : error;
    });
    const { ahead } = draftOf(setup);
    setup.slot.set(undefined);
    this.#task.stop();
    this.#goOn(ahead);
  }

  /** @param {Input[] | null} inputs What came while a row was on its way. */
  #goOn(inputs) {
    if (!this.#setup) return;
    this.#draw(this.#setup);
    this.element.scrollIntoView({ block: "nearest" });
    for (const input of inputs ?? []) this.#take(input, true);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const { key } = event;
    // Enter and Space work a control that the keyboard reached, but not one that was only clicked.
    const isOnControl = target.matches("a, summary, button, select, input");
    const isMeantForControl = isOnControl && (!wasPointedAt() || target.matches("a, select"));
    if (key === "Enter") {
      if ((isMeantForControl && !this.#row.contains(target)) || !this.text) return;
    } else if (key === " ") {
      if (isOnControl || !this.text) return;
    } else if (!this.element.contains(target) || isOnControl) focus(this.element);
    event.preventDefault();
    if (key !== "Enter" || !event.repeat) this.#take(key);
  }
}

/** @param {Setup} setup */
const draftOf = ({ reading, boards = [], slot }) => new Draft(reading, boards, slot.get());

/**
 * Applies an input, tells a screen reader its effect, and gives what was wrong with it.
 * @param {Draft} draft
 * @param {Reading} reading
 * @param {Input} input
 */
function enter(draft, reading, input) {
  const { next } = draft;
  let slip;
  draft.ahead = null;
  if (input === "Backspace") draft.erase();
  else if (typeof input === "string") slip = draft.type(input);
  else if ("symbol" in input) draft.addSymbol(input.symbol);
  else draft.addValue(input.value);
  const value = next && draft.values(next.board)[next.place];
  if (input === "Backspace") announce("Erased.");
  else if (next && typeof value === "number") announce(valueName(reading, value, next.place));
  else if (!slip) announce(spokenName(reading, draft.symbols.at(-1) ?? -1));
  return slip;
}

/** @param {Reading} reading @param {Input[]} ahead */
function waitingText(reading, ahead) {
  const texts = ahead.map((input) => {
    if (typeof input === "string") return input === "Enter" ? " ↵ " : input;
    return "symbol" in input
      ? reading.symbols[input.symbol]?.name
      : valueText(reading, input.value);
  });
  return `This row is not in yet.${ahead.length ? ` Typed for the next: ${texts.join("")}` : ""}`;
}
