/** Draws the skill and the luck of each row as bars, with their numbers in words. */

import { figureList } from "../base/controls.js";
import { h } from "../base/dom.js";
import { counted, decimal } from "../base/wording.js";
import { rowNode } from "../widgets/rows.js";
import { account } from "./account.js";

/**
 * A row's figures, in hundredths.
 * @typedef {{lost: number, luck: number, chanceLost: number}} Figures
 */

/** The bars of luck reach at least this many hundredths of a probe, so a little luck looks little. */
const LEAST_SCALE = 100;
/** Less luck than this, in hundredths of a probe, is called even. */
const EVEN = 10;

/**
 * @param {import("../base/notebook.js").Reading} reading
 * @param {v1.ReviewNotebookResponse} review
 * @param {boolean} isFirstDealt Whether the game itself played the first row.
 */
export function chart(reading, review, isFirstDealt) {
  const { expected, figures, totals } = account(review, isFirstDealt);
  const dealt = { regret: undefined, problem: "The game played this row." };
  const rows = review.rows.map((row, at) => ({
    ...row,
    ...(isFirstDealt && at === 0 && dealt),
    shown: /** @type {Figures} */ (figures[at]),
  }));
  const graded = rows.filter((row) => row.regret !== undefined || row.legal === false);
  const bests = graded.filter((row) => row.regret !== undefined && isBest(row.shown));
  const scale = Math.max(LEAST_SCALE, ...figures.map(({ luck }) => Math.abs(luck)));
  const summary = figureList([
    ["Best probes", `${bests.length} of ${graded.length}`],
    ["Probes expected", review.expectedProbes === undefined ? "–" : probes(expected)],
    ["Probes lost", probes(totals.lost)],
    ["Probes of luck", review.totalLuck === undefined ? "–" : signed(totals.luck)],
    ["Win chance lost", `${totals.chanceLost}%`],
  ]);
  const isWhole =
    review.state === "NOTEBOOK_STATE_SOLVED" &&
    expected + totals.lost - totals.luck === 100 * rows.length;
  const sum =
    `${probes(expected)} expected ${term(totals.lost)} lost ${term(-totals.luck)} ` +
    `of ${totals.luck < 0 ? "bad" : "good"} luck = ${rows.length} played.`;
  const items = rows.map((row) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "played" },
        h("span", { class: "number" }, row.row),
        rowNode(reading, row),
        h("span", { class: "hint" }, reading.rules.boards <= 1 && narrowing(row)),
      ),
      skillBar(row, row.shown),
      luckBar(row.luck === undefined ? undefined : row.shown.luck, scale),
    ),
  );
  const key =
    "A full bar of skill is the best probe, and an empty one wastes a whole turn. " +
    "Luck is the probes that the feedback saved, beside the average feedback." +
    (rows.some((row) => row.basis === "BASIS_ESTIMATE") ? " The grades are estimates." : "");
  return [
    summary,
    isWhole && h("p", { class: "hint" }, sum),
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

/** @param {Figures} figures */
const isBest = ({ lost, chanceLost }) => !lost && !chanceLost;

/** @param {number} hundredths */
const probes = (hundredths) => decimal(hundredths / 100).replace("-", "−");

/** @param {number} hundredths */
const signed = (hundredths) => (hundredths > 0 ? "+" : "") + probes(hundredths);

/** @param {number} hundredths */
const term = (hundredths) => `${hundredths < 0 ? "−" : "+"} ${probes(Math.abs(hundredths))}`;

/** @param {v1.RowReview} row @param {Figures} figures */
function skillBar({ regret, bestProbe, problem }, figures) {
  if (regret === undefined) return measure("Skill", "bar", 0, problem || "Not graded.");
  const { lost, chanceLost } = figures;
  const effects = [
    lost && `${lost < 0 ? "saved" : "lost"} ${probes(Math.abs(lost))} probes`,
    chanceLost &&
      `${chanceLost < 0 ? "gained" : "lost"} ${Math.abs(chanceLost)}% of the win chance`,
  ];
  const text = isBest(figures)
    ? "As good as the best."
    : `Against ${bestProbe?.text}, it ${effects.filter(Boolean).join(" and ")}.`;
  const share = 1 - Math.min(100, Math.max(0, lost, chanceLost)) / 100;
  return measure("Skill", "bar", share, `${text} ${problem}`.trim());
}

/** @param {number | undefined} luck @param {number} scale */
function luckBar(luck, scale) {
  if (luck === undefined) return measure("Luck", "bar centred", 0, "Not known.");
  const word = Math.abs(luck) < EVEN ? "Even" : luck > 0 ? "Lucky" : "Unlucky";
  return measure(
    "Luck",
    luck < 0 ? "bar centred below" : "bar centred",
    Math.abs(luck) / scale,
    `${word}: ${signed(luck)} probes.`,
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
