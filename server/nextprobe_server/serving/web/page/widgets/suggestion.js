/** Draws the best probe, with its standing, its reason and its figures. */

import { figureList } from "../base/controls.js";
import { h } from "../base/dom.js";
import { decimal, percent } from "../base/wording.js";
import { codeNode } from "./symbols.js";

/** @import { Reading } from "../base/notebook.js" */

/**
 * @param {Reading} reading
 * @param {v1.SuggestProbeResponse} advice
 */
export function bestProbe(reading, advice) {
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
    h("p", {}, best.reason),
    h("p", { class: "hint" }, meaning),
    figureList(figures.map(([name, value, write]) => [name, value !== undefined && write(value)])),
  );
}

/** @param {boolean} isProven @param {v1.Suggestion["basis"]} basis */
function standingOf(isProven, basis) {
  if (isProven) return ["Proven optimal", "A complete search found nothing better."];
  if (basis === "BASIS_ESTIMATE") return ["Estimate", "The figures may err on either side."];
  if (basis === "BASIS_UNSPECIFIED")
    return ["One step ahead", "The rest of the game was not searched."];
  return ["Best found", "The figures are exact, but a better probe may exist."];
}
