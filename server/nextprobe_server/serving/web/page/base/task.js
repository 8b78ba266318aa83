/** Runs one piece of work at a time, and shows its progress and its failure. */

import { Problem } from "./api.js";
import { button, card } from "./controls.js";
import { fill, h, moveFocusOutOf } from "./dom.js";

/** @import { Content } from "./dom.js" */

/** Work that ends within this many milliseconds shows no progress, which would only flicker. */
const QUIET_TIME = 400;

export class Task {
  element = h("div", { class: "task" });
  /** @type {AbortController | undefined} */
  #current;

  get isRunning() {
    return this.#current !== undefined;
  }

  /**
   * Stops earlier work, and starts this.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {() => void} [onFailure] Runs if the work fails or the user cancels it.
   */
  async run(label, work, onFailure) {
    this.stop();
    const current = (this.#current = new AbortController());
    /** @param {string} message @param {boolean} mayPass */
    const fail = (message, mayPass) => {
      this.refuse(message, mayPass && button("Try again", () => this.run(label, work, onFailure)));
      onFailure?.();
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
    fill(this.element, h("div", { class: "problem" }, h("p", { role: "alert" }, message), remedy));
  }

  /** Stops the work, and clears any message. The server stops a search when its caller leaves. */
  stop() {
    this.#current?.abort();
    this.#current = undefined;
    this.element.removeAttribute("data-running");
    fill(this.element);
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
        fill(
          this.element,
          h("div", { class: "progress" }, text, clock, bar, button("Cancel", cancel)),
        );
      }
      clock.textContent = `${Math.round((performance.now() - started) / 1000)} s`;
    }, QUIET_TIME);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
}

/** A card that shows the answer to a request. It is hidden while it has nothing to show. */
export class Panel {
  task = new Task();
  #body = h("div", { class: "body" });

  /** @param {string} title */
  constructor(title) {
    this.element = card(title, this.#body, this.task.element);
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
