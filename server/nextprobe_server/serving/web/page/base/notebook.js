/** The notebook as the page keeps it, and what the views read off its rows. */

import { Problem, call } from "./api.js";
import { isWin } from "./feedback.js";

/**
 * What only the page knows of a game. The server is never sent it.
 * @typedef {object} Notes
 * @property {string} [wordFile] The name of the file that the secrets came from.
 * @property {string} [probeFile] The name of the file of further probes.
 * @property {number} [doubts] How many of the wrong rows are allowed for this secret alone.
 */

/** @typedef {v1.Given<v1.Game> & {notes?: Notes}} Game */
/** @typedef {v1.Given<v1.Row>} Row */
/** @typedef {v1.Given<v1.Feedback>} Feedback */
/** @typedef {{game: Game, rows: Row[], rejectedWords: string[], constraints: string[]}} Notebook */

/**
 * The server's reading of a notebook, in which every rule is set.
 * @typedef {object} Reading
 * @property {v1.Rules & {length: number, boards: number}} rules
 * @property {v1.SymbolNames[]} symbols
 * @property {v1.FeedbackDescription} feedback
 * @property {boolean} hasWords
 * @property {v1.Row[]} rows
 * @property {string[]} warnings
 * @property {number[]} inUse The symbols that are worth a key.
 */

/**
 * @param {Partial<Notebook>} notebook
 * @param {AbortSignal} signal
 * @param {string} [text] Further rows, as they were typed or pasted.
 */
export async function read(notebook, signal, text) {
  const reading = /** @type {Reading} */ (await call("ReadNotebook", { notebook, text }, signal));
  if (text && reading.rows.length === (notebook.rows?.length ?? 0))
    throw new Problem("This text holds no rows.");
  return { ...reading, inUse: await symbolsInUse(notebook.game, reading, signal) };
}

/**
 * Leaves out A to Z where the words are all in another script, as every word game has those letters.
 * @param {Game | undefined} game
 * @param {Reading} reading
 * @param {AbortSignal} signal
 */
async function symbolsInUse(game, { symbols, hasWords, rules }, signal) {
  const all = [...symbols.keys()];
  const hasOtherScript = symbols.some(({ name }) => /^(?!\p{Script=Latin})\p{L}/u.test(name));
  if (!hasWords || !hasOtherScript) return all;
  const board = rules.boards > 1 ? 1 : 0;
  const facts = await call("DeduceFacts", { notebook: { game }, board }, signal);
  const latin = facts.symbols.filter(({ name }) => /^[A-Z]$/.test(name));
  if (latin.some((each) => each.maxCount > 0)) return all;
  return all.filter((symbol) => !latin.some((each) => each.symbol === symbol));
}

/**
 * Drops what the server says of any built-in game, which is advice for one who is solving it.
 * @param {string[]} warnings
 * @param {Game} game
 * @param {Reading} reading That of the game alone.
 */
export const particularWarnings = (warnings, game, reading) =>
  game.rules?.words ? warnings : warnings.filter((each) => !reading.warnings.includes(each));

/** @param {Reading} reading */
export const mayLie = ({ rules }) => Boolean(rules.lies?.maxWrongRows || rules.lies?.marksPerRow);

/**
 * @param {Game} game
 * @returns {Notebook}
 */
export const emptyNotebook = (game) => ({ game, rows: [], rejectedWords: [], constraints: [] });

/**
 * Keeps only a row's text, which still means the same after the order of the symbols changes.
 * @param {v1.Row} row
 * @returns {Row}
 */
export function plainRow(row) {
  /** @param {v1.Feedback} feedback */
  const plain = ({ text, won }) => ({ text, won });
  const probe = row.probe && { text: row.probe.text };
  if (row.boardFeedbacks.length) return { probe, boardFeedbacks: row.boardFeedbacks.map(plain) };
  return { probe, feedback: row.feedback && plain(row.feedback) };
}

/**
 * Gives one feedback for each board. That of a board which an earlier row solved has no text.
 * @template F
 * @param {{feedback?: F, boardFeedbacks?: F[]}} row
 * @returns {F[]}
 */
export const feedbacksOf = (row) =>
  row.boardFeedbacks?.length ? row.boardFeedbacks : row.feedback ? [row.feedback] : [];

/**
 * @param {v1.Given<v1.Code>} probe
 * @param {Feedback[]} feedbacks One for each board.
 * @returns {Row}
 */
export const rowOf = (probe, feedbacks) =>
  feedbacks.length > 1 ? { probe, boardFeedbacks: feedbacks } : { probe, feedback: feedbacks[0] };

/**
 * Writes a row in the notation's plain form.
 * @param {Row} row
 */
export function rowText(row) {
  const texts = feedbacksOf(row).map(({ text, won }) => (won ? `${text},won` : text || "-"));
  return `${row.probe?.text}=${texts.join("/")}`;
}

/**
 * Says for each board whether it is still to be solved after these rows.
 * @param {Reading} reading
 * @param {v1.Row[]} rows
 */
export const openBoards = (reading, rows) =>
  Array.from(
    { length: reading.rules.boards },
    (_, board) => !rows.some((row) => isWin(reading, feedbacksOf(row)[board])),
  );

/** @param {Reading} reading @param {v1.Row[]} rows */
export const isOver = (reading, rows) =>
  !openBoards(reading, rows).includes(true) || rows.length >= (reading.rules.maxProbes || Infinity);

/** Gives a seed for a new game or puzzle. */
export const newSeed = () => 1 + Math.floor(Math.random() * (2 ** 31 - 1));
