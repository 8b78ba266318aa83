/** Ranks the probes of a second search against the best, and draws those that come after it. */

import { pictureButton, table } from "../base/controls.js";
import { h } from "../base/dom.js";
import { decimal, percent, secretCount } from "../base/wording.js";
import { codeNode, spokenCode } from "../widgets/symbols.js";

/**
 * Says whether a probe looks better than another, by the figures as they are shown.
 * @param {v1.Suggestion} one
 * @param {v1.Suggestion} other
 */
export function looksBetter(one, other) {
  /** @param {v1.Suggestion} suggestion */
  const merits = ({ expectedScore = 0, winChance = 0, expectedProbes = Infinity }) =>
    [10 * expectedScore, 100 * winChance, -100 * expectedProbes].map(Math.round);
  const others = merits(other);
  return (
    (merits(one)
      .map((merit, at) => merit - (others[at] ?? 0))
      .find(Boolean) ?? 0) > 0
  );
}

/**
 * @param {import("../base/notebook.js").Reading} reading
 * @param {v1.Suggestion} best
 * @param {v1.Suggestion[]} suggestions
 * @param {(symbols: number[]) => void} use
 */
export function runnersUp(reading, best, suggestions, use) {
  /** @param {number | undefined} value @param {(value: number) => string} write */
  const figure = (value, write) => (value === undefined ? "–" : write(value));
  /** @type {[string, (suggestion: v1.Suggestion) => string][]} */
  const columns = [
    ["Probes", (each) => figure(each.expectedProbes, decimal)],
    ["Bits", (each) => figure(each.entropyBits, decimal)],
    ["Largest part", (each) => secretCount(each.mostPlausibleLeft, each.largestPart)],
  ];
  // A probe that is quicker than the best is behind it in what the game rewards, so that is shown.
  /** @param {v1.Suggestion} suggestion */
  const hundredths = ({ expectedProbes = NaN }) => Math.round(100 * expectedProbes);
  if (suggestions.some((each) => hundredths(each) < hundredths(best)))
    columns.unshift(
      best.expectedScore === undefined
        ? ["Win chance", (each) => figure(each.winChance, percent)]
        : ["Score", (each) => figure(each.expectedScore, (score) => decimal(score, 1))],
    );
  const rows = suggestions.map((suggestion) => {
    const symbols = suggestion.probe?.symbols ?? [];
    const label = `Use ${spokenCode(reading, symbols)}`;
    const choice = pictureButton(codeNode(reading, symbols), label, () => use(symbols), {
      class: "bare",
    });
    const cells = columns.map(([, write]) => h("td", {}, write(suggestion)));
    return h("tr", {}, h("th", { scope: "row" }, choice), cells);
  });
  const headings = ["Runner-up", ...columns.map(([heading]) => heading)];
  return (
    rows.length > 0 && table("Runners-up", headings, h("tbody", { class: "runners-up" }, rows))
  );
}
