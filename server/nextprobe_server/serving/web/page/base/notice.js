/** Shows a message beside its cause, or at the top of the window while that place is out of view. */

import { button } from "./controls.js";
import { fill, h } from "./dom.js";

/** @import { Content } from "./dom.js" */

/** A message is in view if this share of it is. */
const IN_VIEW = 0.9;

export class Notice {
  element = h("div", { class: "notice" });
  #observer = new IntersectionObserver(
    (entries) => this.#float((entries.at(-1)?.intersectionRatio ?? 1) < IN_VIEW),
    { threshold: IN_VIEW },
  );

  /** @param {"problem" | "progress"} kind @param {Content[]} content */
  show(kind, ...content) {
    this.#release();
    fill(this.element, h("div", { class: kind }, content));
    this.#observer.observe(this.element);
  }

  /** @param {string} message @param {Content} [remedy] */
  showProblem(message, remedy) {
    const close = button("✕", () => this.stay(), {
      class: "small put-back",
      "aria-label": "Put this away",
    });
    this.show("problem", h("p", { role: "alert" }, message), remedy, close);
  }

  /** Leaves the message in its place, whether or not that is in view. */
  stay() {
    this.#release();
    this.#float(false);
  }

  clear() {
    this.#release();
    fill(this.element);
  }

  #release() {
    this.#observer.disconnect();
    this.element.style.minHeight = "";
  }

  /** @param {boolean} floats */
  #float(floats) {
    const message = /** @type {HTMLElement | null} */ (this.element.firstElementChild);
    if (!message?.isConnected || floats === Boolean(message.popover)) return;
    // The message's place keeps its height, so that nothing moves.
    this.element.style.minHeight = floats ? `${this.element.offsetHeight}px` : "";
    message.popover = floats ? "manual" : null;
    if (floats) message.showPopover();
  }
}
