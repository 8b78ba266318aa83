/** Draws the skill and the luck of each row as bars, with their numbers in words. */

import { figureList } from "../base/controls.js";
import { h } from "../base/dom.js";
import { counted, decimal, percent } from "../base/wording.js";
import { rowNode } from "../widgets/rows.js";

/** A smaller loss would not show in the totals, and estimates differ by as much. */
const NEGLIGIBLE = 0.005;
/** The bars of luck reach at least this many probes each way, so a little luck looks little. */
const LEAST_SCALE = 1;
/** Less luck than this, in probes, is called even. */
const EVEN = 0.1;

/**
 * @param {import("../base/notebook.js").Reading} reading
 * @param {v1.ReviewNotebookResponse} review
 * @param {boolean} isFirstDealt Whether the game itself played the first row.
 */
export function chart(reading, review, isFirstDealt) {
  const dealt = { regret: undefined, problem: "The game played this row." };
  const rows = review.rows.map((row, at) => (isFirstDealt && !at ? { ...row, ...dealt } : row));
  const graded = rows.filter((row) => row.regret !== undefined || row.legal === false);
  const { expectedProbes, totalRegret = 0, totalLuck, totalWinChanceLost = 0 } = review;
  const dealtRegret = isFirstDealt ? (review.rows[0]?.regret ?? 0) : 0;
  const scale = Math.max(LEAST_SCALE, ...rows.map((row) => Math.abs(row.luck ?? 0)));
  const totals = figureList([
    ["Best probes", `${graded.filter(isBest).length} of ${graded.length}`],
    ["Probes expected", expectedProbes === undefined ? "–" : decimal(expectedProbes)],
    ["Probes lost", decimal(totalRegret - dealtRegret)],
    ["Probes of luck", totalLuck === undefined ? "–" : signed(totalLuck)],
    ["Win chance lost", percent(Math.max(0, totalWinChanceLost))],
  ]);
  const items = rows.map((row) => {
    return h(
      "li",
      {},
      h(
        "div",
        { class: "played" },
        h("span", { class: "number" }, row.row),
        rowNode(reading, row),
        h("span", { class: "hint" }, reading.rules.boards <= 1 && narrowing(row)),
      ),
      skillBar(row),
      luckBar(row.luck, scale),
    );
  });
  const key =
    "A full bar of skill is the best probe, and an empty one wastes a whole turn. " +
    "Luck is the probes that the feedback saved, beside the average feedback." +
    (rows.some((row) => row.basis === "BASIS_ESTIMATE") ? " The grades are estimates." : "");
  return [
    totals,
    h("ol", { class: "chart", "aria-label": "Grades" }, items),
    h("p", { class: "hint" }, key),
  ];
}

/** @param {v1.RowReview} row */
function narrowing({ candidatesBefore, candidatesAfter, plausibleBefore, plausibleAfter }) {
  if (Number(plausibleBefore) > 0) {
    const [before, after] = [plausibleBefore, plausibleAfter].map((count) =>
      Number(count).toLocaleString("en"),
    );
    return `From ${before} to ${after} plausible`;
  }
  return candidatesBefore && `From ${counted(candidatesBefore)} to ${counted(candidatesAfter)}`;
}

/** @param {v1.RowReview} row */
const isBest = ({ regret, winChanceLost = 0 }) =>
  regret !== undefined && regret < NEGLIGIBLE && winChanceLost < NEGLIGIBLE;

/** @param {number} probes */
const signed = (probes) => (probes >= 0.005 ? "+" : "") + decimal(probes).replace("-", "−");

/** @param {v1.RowReview} row */
function skillBar(row) {
  const { regret, winChanceLost = 0, bestProbe, problem } = row;
  if (regret === undefined) return measure("Skill", "bar", 0, problem || "Not graded.");
  const losses = [
    regret >= NEGLIGIBLE && `${decimal(regret, 3)} probes`,
    winChanceLost >= NEGLIGIBLE && `${percent(winChanceLost)} of the chance to win`,
  ];
  const text = isBest(row)
    ? "As good as the best."
    : `${bestProbe?.text} is better by ${losses.filter(Boolean).join(" and ")}.`;
  return measure(
    "Skill",
    "bar",
    1 - Math.min(1, Math.max(0, regret, winChanceLost)),
    `${text} ${problem}`.trim(),
  );
}

/** @param {number | undefined} probes @param {number} scale */
function luckBar(probes, scale) {
  if (probes === undefined) return measure("Luck", "bar centred", 0, "Not known.");
  const word = Math.abs(probes) < EVEN ? "Even" : probes > 0 ? "Lucky" : "Unlucky";
  return measure(
    "Luck",
    probes < 0 ? "bar centred below" : "bar centred",
    Math.abs(probes) / scale,
    `${word}: ${signed(probes)} probes.`,
  );
}

/**
 * @param {string} name
 * @param {string} kind
 * @param {number} share
 * @param {string} text
 */
function measure(name, kind, share, text) {
  return h(
    "div",
    { class: "measure" },
    h("b", {}, name),
    h("span", { class: kind, "--share": share }),
    h("span", {}, text),
  );
}
