/** The table of the probes that come after the best. */

import { pictureButton, table } from "../base/controls.js";
import { h } from "../base/dom.js";
import { decimal, secretCount } from "../base/wording.js";
import { codeNode, spokenCode } from "../widgets/symbols.js";

/**
 * @param {import("../base/notebook.js").Reading} reading
 * @param {v1.Suggestion[]} suggestions
 * @param {(symbols: number[]) => void} use
 */
export function runnersUp(reading, suggestions, use) {
  const rows = suggestions.map((suggestion) => {
    const { probe, expectedProbes, entropyBits, largestPart, mostPlausibleLeft } = suggestion;
    const symbols = probe?.symbols ?? [];
    const label = `Use ${spokenCode(reading, symbols)}`;
    const choice = pictureButton(codeNode(reading, symbols), label, () => use(symbols), {
      class: "bare",
    });
    const figures = [expectedProbes, entropyBits].map((value) =>
      value === undefined ? "–" : decimal(value),
    );
    const largest = largestPart ? secretCount(mostPlausibleLeft, largestPart) : "–";
    const cells = [...figures, largest].map((text) => h("td", {}, text));
    return h("tr", {}, h("th", { scope: "row" }, choice), cells);
  });
  const headings = ["Runner-up", "Probes", "Bits", "Largest part"];
  return (
    rows.length > 0 && table("Runners-up", headings, h("tbody", { class: "runners-up" }, rows))
  );
}
