/** Makes a puzzle, and asks the server all that it takes to show one. */

import { Problem, call } from "../base/api.js";
import { spokenFeedback } from "../base/feedback.js";
import { mayLie, newSeed, read } from "../base/notebook.js";

/** @import { Game, Reading } from "../base/notebook.js" */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {number} seed
 * @property {number} level The difficulty that was asked for, as an index into LEVELS.
 * @property {string[]} crossed The cells that are crossed out.
 * @property {number} steps How many steps of the solution are shown.
 * @property {"" | "solved" | "shown"} ending
 * @property {Puzzle} [puzzle] It is kept once made, as a later release may make another of its seed.
 * @property {number[]} [barren] The levels at which this game gave no puzzle.
 * @property {boolean} [isSeedOnly] It comes from format 1, which did not keep the puzzle.
 * @property {boolean} [isStandIn] Its seed no longer gives the puzzle that the player had.
 */

/** @typedef {{rows: v1.Row[], secret: number[], difficulty: number}} Puzzle */

/**
 * @typedef {object} Shown
 * @property {State} state
 * @property {Reading} reading
 * @property {Puzzle} puzzle
 * @property {v1.DeduceFactsResponse} [solution]
 */

/** The difficulty is the most rows that one step of the solution needs. */
export const LEVELS = [
  { name: "Any", minDifficulty: 0, maxDifficulty: 0 },
  { name: "Easy", minDifficulty: 0, maxDifficulty: 1 },
  { name: "Medium", minDifficulty: 2, maxDifficulty: 2 },
  { name: "Hard", minDifficulty: 3, maxDifficulty: 0 },
];

/**
 * Says whether a game may have puzzles of a level. A puzzle leaves one probe for its answer, and a
 * game's own marks each tell of one position, so that no step needs two rows.
 * @param {Shown} shown
 * @param {number} level
 */
export function hasLevel({ state, reading }, level) {
  const hasOwnMarks = reading.feedback.marks.some(({ mark }) => mark === "MARK_UNSPECIFIED");
  const hardest = hasOwnMarks && !mayLie(reading) ? 1 : (reading.rules.maxProbes || Infinity) - 1;
  return (LEVELS[level]?.minDifficulty ?? 0) <= hardest && !state.barren?.includes(level);
}

/** @param {Puzzle} puzzle */
export const levelName = ({ difficulty }) =>
  LEVELS.findLast(({ minDifficulty }) => minDifficulty <= difficulty)?.name;

/**
 * @param {Game} game
 * @param {number} [level]
 * @returns {State}
 */
export const newPuzzle = (game, level = 0) => ({
  game,
  level,
  seed: newSeed(),
  crossed: [],
  steps: 0,
  ending: "",
});

/**
 * @param {State} kept
 * @param {AbortSignal} signal
 * @returns {Promise<Shown>}
 */
export async function load(kept, signal) {
  const reading = await read({ game: kept.game }, signal);
  const state = kept.puzzle ? kept : await remade(kept, reading, signal);
  const shown = { state, reading, puzzle: /** @type {Puzzle} */ (state.puzzle) };
  return { ...shown, solution: state.steps ? await explain(shown, signal) : undefined };
}

/**
 * Makes a seed's puzzle. Notes of format 1 go if they were for another, where they would be wrong.
 * @param {State} kept
 * @param {Reading} reading
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
async function remade({ isSeedOnly, ...kept }, reading, signal) {
  const state = await made(kept, signal);
  if (!isSeedOnly || (keepsItsSeeds(reading) && state.level === kept.level)) return state;
  return { ...state, crossed: [], steps: 0, ending: "", isStandIn: true };
}

/**
 * Says whether a game's seeds give the puzzles of format 1. They do not in a game of words, or in
 * one with secrets that may not be played.
 * @param {Reading} reading
 */
function keepsItsSeeds({ hasWords, rules }) {
  if (hasWords || (rules.distinctProbeSymbols && !rules.distinctSecretSymbols)) return false;
  return rules.probeConstraints.every((each) => rules.secretConstraints.includes(each));
}

/**
 * Makes a puzzle of the level, or else of any.
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
async function made(state, signal) {
  const { game, seed, level, barren = [] } = state;
  const { minDifficulty, maxDifficulty } = LEVELS[level] ?? {};
  const request = { game, seed, minDifficulty, maxDifficulty };
  const [found] = (await call("GeneratePuzzles", request, signal)).puzzles;
  if (found?.notebook && found.secret) {
    const { notebook, secret, difficulty } = found;
    return { ...state, puzzle: { rows: notebook.rows, secret: secret.symbols, difficulty } };
  }
  if (!level) throw new Problem("No puzzle was found under these rules.");
  return made({ ...state, level: 0, barren: [...barren, level] }, signal);
}

/** @param {Shown} shown */
const notebookOf = ({ state, puzzle }) => ({ game: state.game, rows: puzzle.rows });

/** @param {Shown} shown @param {AbortSignal} signal */
export const explain = (shown, signal) =>
  call("DeduceFacts", { notebook: notebookOf(shown), explain: true }, signal);

/**
 * Says why an answer is not the secret.
 * @param {Shown} shown
 * @param {number[]} symbols
 * @param {AbortSignal} signal
 */
export async function whyWrong(shown, symbols, signal) {
  const request = { notebook: notebookOf(shown), secret: { symbols } };
  const { verdict, mismatches } = await call("CheckNotebook", request, signal);
  const [first] = verdict === "VERDICT_VALID" ? [] : mismatches;
  if (!first?.expected) return "That fits the rows, but this game cannot hide it.";
  const expected = spokenFeedback(shown.reading, first.expected);
  return `That does not fit row ${first.row}, which would then be: ${expected}.`;
}
