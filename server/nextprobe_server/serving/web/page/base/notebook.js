/** The notebook as the page keeps it, and what the views read off its rows. */

import { Problem, call } from "./api.js";

/** @typedef {v1.Given<v1.Game>} Game */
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
  return reading;
}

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
 * @param {v1.Row} row
 */
export function rowText(row) {
  const texts = feedbacksOf(row).map(({ text, total, values, won }) =>
    (total || values.length) && won ? `${text},won` : text || "-",
  );
  return `${row.probe?.text}=${texts.join("/")}`;
}

/** @param {Reading} reading @param {Feedback | undefined} feedback */
export function isWin(reading, feedback) {
  if (feedback?.won !== undefined) return feedback.won;
  if (feedback?.marks?.length) return feedback.marks.every((mark) => mark === "MARK_CORRECT");
  return feedback?.text === winText(reading);
}

/**
 * Gives the text of a win's feedback, which is empty if it depends on the probe.
 * @param {Reading} reading
 */
export function winText({ feedback: { win, marks, separator } }) {
  return win.map((value) => marks[value]?.text ?? value).join(separator);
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

/**
 * Holds the games that a view has left, until a reload. So a slip in the list of games loses
 * nothing.
 * @template {{game: Game}} State
 */
export class LeftGames {
  /** @type {Map<string, State>} */
  #states = new Map();

  /**
   * Keeps the current state, and gives the one that was left in another game, if any.
   * @param {State} current
   * @param {Game} game
   */
  exchange(current, game) {
    this.#states.set(`${current.game.name} ${current.game.round}`, current);
    return this.#states.get(`${game.name} ${game.round}`);
  }
}
