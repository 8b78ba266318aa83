/** Runs one piece of work at a time, and shows its progress and its failure. */

import { Problem } from "./api.js";
import { button, card } from "./controls.js";
import { fill, h, moveFocusOutOf } from "./dom.js";
import { Notice } from "./notice.js";

/** @import { Content } from "./dom.js" */

/**
 * @typedef {object} Options
 * @property {boolean} [isLasting] Its problem stands for a missing answer, so it stays until this
 *   task runs again.
 * @property {boolean} [isAside] Nobody waits for it, so its progress may be out of view.
 */

/** Work that ends within this many milliseconds shows no progress, which would only flicker. */
const QUIET_TIME = 400;

/** @type {Set<Task>} The tasks that show a problem. */
const failed = new Set();

/**
 * Takes away the problems that a success or a new input has outdated.
 * @param {Element} [within] Only those in this element go.
 */
export function clearProblems(within) {
  for (const task of failed) if (!within || within.contains(task.element)) task.stop();
}

document.addEventListener("input", ({ target }) => {
  const form = /** @type {Element} */ (target).closest("form");
  if (form) clearProblems(form);
});

export class Task {
  #notice = new Notice();
  element = this.#notice.element;
  /** @type {AbortController | undefined} */
  #current;
  #options;

  /** @param {Options} [options] */
  constructor(options = {}) {
    this.#options = options;
  }

  get isRunning() {
    return this.#current !== undefined;
  }

  /**
   * Stops earlier work, and starts this.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {(mayPass: boolean, message: string) => void} [onFailure] Runs if the work fails or the
   *   user cancels it.
   */
  async run(label, work, onFailure) {
    this.stop();
    const current = (this.#current = new AbortController());
    /** @param {string} message @param {boolean} mayPass */
    const fail = (message, mayPass) => {
      this.refuse(message, mayPass && button("Try again", () => this.run(label, work, onFailure)));
      onFailure?.(mayPass, message);
    };
    this.#showProgress(label, current.signal, () => fail("Cancelled.", true));
    try {
      await work(current.signal);
      if (this.#current === current) this.stop();
    } catch (error) {
      if (current.signal.aborted) return;
      if (error instanceof Problem) return fail(error.message, error.mayPass);
      fail("Something went wrong in this page.", true);
      throw error;
    }
  }

  /**
   * Stops the work, and says why.
   * @param {string} message
   * @param {Content} [remedy]
   */
  refuse(message, remedy) {
    this.stop();
    if (!this.#options.isLasting) failed.add(this);
    this.#notice.showProblem(message, remedy);
  }

  /** Stops the work, and clears any message. The server stops a search when its caller leaves. */
  stop() {
    this.#current?.abort();
    this.#current = undefined;
    this.element.removeAttribute("data-running");
    failed.delete(this);
    this.#notice.clear();
  }

  /**
   * @param {string} label
   * @param {AbortSignal} signal
   * @param {() => void} cancel
   */
  #showProgress(label, signal, cancel) {
    this.element.setAttribute("data-running", "");
    const started = performance.now();
    const clock = h("span", { class: "hint", "aria-hidden": true });
    const timer = setInterval(() => {
      if (!clock.parentNode) {
        const bar = h("progress", { "aria-label": label });
        const text = h("span", { role: "status" }, `${label}…`);
        this.#notice.show("progress", text, clock, bar, button("Cancel", cancel));
        if (this.#options.isAside) this.#notice.stay();
      }
      clock.textContent = `${Math.round((performance.now() - started) / 1000)} s`;
    }, QUIET_TIME);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
}

/** A card that shows the answer to a request. It is hidden while it has nothing to show. */
export class Panel {
  #body = h("div", { class: "body" });

  /** @param {string} title @param {Options} [options] */
  constructor(title, options) {
    this.task = new Task({ ...options, isLasting: true });
    this.element = card(title, this.task.element, this.#body);
    this.element.classList.add("panel");
  }

  /**
   * Starts work that calls `show`. Until it does, the old answer is faded and cannot be used.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {() => void} [onFailure]
   */
  load(label, work, onFailure) {
    this.suspend();
    this.task.run(label, work, () => {
      if (this.#body.inert) this.show();
      onFailure?.();
    });
  }

  /** Stops any work, and marks the answer as out of date. */
  suspend() {
    this.task.stop();
    moveFocusOutOf(this.element);
    this.#body.inert = true;
  }

  /** @param {Content[]} content */
  show(...content) {
    this.#body.inert = false;
    fill(this.#body, content);
  }

  clear() {
    this.task.stop();
    this.show();
  }
}
