/** Draws the skill and the luck of each row as bars, with their numbers in words. */

import { figureList } from "../base/controls.js";
import { h } from "../base/dom.js";
import { counted, decimal, percent } from "../base/wording.js";
import { rowNode } from "../widgets/rows.js";

/** A smaller loss would not show in the totals, and estimates differ by as much. */
const NEGLIGIBLE = 0.005;
/**
 * The bars of luck reach at least this many bits on each side, so that a little luck looks little.
 */
const LEAST_SCALE = 2;

/**
 * @param {import("../base/notebook.js").Reading} reading
 * @param {v1.RowReview[]} reviews
 * @param {boolean} isFirstDealt Whether the game itself played the first row.
 */
export function chart(reading, reviews, isFirstDealt) {
  const dealt = { regret: undefined, problem: "The game played this row." };
  const rows = reviews.map((row, at) => (isFirstDealt && !at ? { ...row, ...dealt } : row));
  const graded = rows.filter((row) => row.regret !== undefined || row.legal === false);
  /** @param {(row: v1.RowReview) => number | undefined} figure */
  const sum = (figure) => rows.reduce((total, row) => total + (figure(row) ?? 0), 0);
  const scale = Math.max(LEAST_SCALE, ...rows.map((row) => Math.abs(luckOf(row) ?? 0)));
  const totals = figureList([
    ["Best probes", `${graded.filter(isBest).length} of ${graded.length}`],
    ["Probes lost", decimal(sum((row) => row.regret))],
    ["Bits of luck", signed(sum(luckOf))],
  ]);
  const items = rows.map((row) => {
    const narrowing =
      row.candidatesBefore &&
      `From ${counted(row.candidatesBefore)} to ${counted(row.candidatesAfter)}`;
    return h(
      "li",
      {},
      h(
        "div",
        { class: "played" },
        h("span", { class: "number" }, row.row),
        rowNode(reading, row),
        h("span", { class: "hint" }, narrowing),
      ),
      skillBar(row),
      luckBar(luckOf(row), scale),
    );
  });
  const key =
    "A full bar of skill is the best probe, and an empty one wastes a whole turn. " +
    "Luck is how much more the feedback told than it does on average." +
    (rows.some((row) => row.basis === "BASIS_ESTIMATE") ? " The grades are estimates." : "");
  return [
    totals,
    h("ol", { class: "chart", "aria-label": "Grades" }, items),
    h("p", { class: "hint" }, key),
  ];
}

/** @param {v1.RowReview} row */
const luckOf = ({ bitsGained, bitsExpected }) =>
  bitsGained === undefined || bitsExpected === undefined ? undefined : bitsGained - bitsExpected;

/** @param {v1.RowReview} row */
const isBest = ({ regret, winChanceLost = 0 }) =>
  regret !== undefined && regret < NEGLIGIBLE && winChanceLost < NEGLIGIBLE;

/** @param {number} bits */
const signed = (bits) => (bits >= 0.005 ? "+" : "") + decimal(bits).replace("-", "−");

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

/** @param {number | undefined} bits @param {number} scale */
function luckBar(bits, scale) {
  if (bits === undefined) return measure("Luck", "bar centred", 0, "Not known.");
  const word = Math.abs(bits) < 0.25 ? "Even" : bits > 0 ? "Lucky" : "Unlucky";
  return measure(
    "Luck",
    bits < 0 ? "bar centred below" : "bar centred",
    Math.abs(bits) / scale,
    `${word}: ${signed(bits)} bits.`,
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
