/** Draws the best probe, with its standing, its reason and its figures. */

import { copyButton, figureList } from "../base/controls.js";
import { h } from "../base/dom.js";
import { decimal, percent } from "../base/wording.js";
import { codeNode } from "./symbols.js";

/** @import { Reading } from "../base/notebook.js" */

/**
 * @param {Reading} reading
 * @param {v1.SuggestProbeResponse} advice
 * @param {boolean} [withAction] Whether the probe is to be played in a game elsewhere.
 */
export function bestProbe(reading, advice, withAction = false) {
  const best = advice.suggestions[0];
  if (!best?.probe) return undefined;
  const [standing, meaning] = standingOf(advice.provenOptimal, best.basis);
  /** @type {[string, number | undefined, (value: number) => string][]} */
  const figures = [
    ["Mean probes", best.expectedProbes, decimal],
    ["At worst", best.worstCaseProbes, String],
    ["Win chance", best.winChance, percent],
    ["Mean score", best.expectedScore, (score) => decimal(score, 1)],
    ["Bits", best.entropyBits, decimal],
  ];
  return h(
    "div",
    {},
    h(
      "div",
      { class: "lead" },
      codeNode(reading, best.probe.symbols),
      h("span", { class: advice.provenOptimal ? "badge proven" : "badge" }, standing),
    ),
    withAction && actionNode(best.action),
    h("p", {}, best.reason),
    h("p", { class: "hint" }, meaning),
    figureList(figures.map(([name, value, write]) => [name, value !== undefined && write(value)])),
  );
}

/** @param {string} action The text that plays the probe in the game. */
function actionNode(action) {
  const text = h("code", {}, action);
  const copy = copyButton(text, { "aria-label": "Copy the action" });
  return h("p", { class: "action" }, h("span", { class: "hint" }, "Action"), text, copy);
}

/** @param {boolean} isProven @param {v1.Suggestion["basis"]} basis */
function standingOf(isProven, basis) {
  if (isProven) return ["Proven optimal", "A complete search found nothing better."];
  if (basis === "BASIS_ESTIMATE") return ["Estimate", "The figures may err on either side."];
  if (basis === "BASIS_UNSPECIFIED")
    return ["One step ahead", "The rest of the game was not searched."];
  return ["Best found", "The figures are exact, but a better probe may exist."];
}
