/** A game's notebook, with the earlier and later ones that Undo and Redo reach. */

import { emptyNotebook } from "../base/notebook.js";

/** @import { Game, Notebook } from "../base/notebook.js" */

/**
 * A notebook of the history. It leaves out its game, which may hold a word list, where that is the
 * game of the notebook from which it is reached.
 * @typedef {Omit<Notebook, "game"> & {game?: Game}} Entry
 */
/** @typedef {Notebook & {undo: Entry[], redo: Entry[]}} History */

const MAX_UNDOS = 100;
/** The earlier notebooks take up to this many characters, besides the latest of them. */
const MAX_STORED_PAST = 500_000;

/** @param {Game} game @returns {History} */
export const newHistory = (game) => ({ ...emptyNotebook(game), undo: [], redo: [] });

/** @param {Notebook} history @returns {Notebook} */
export const notebookOf = ({ game, rows, rejectedWords, constraints }) => ({
  game,
  rows,
  rejectedWords,
  constraints,
});

/**
 * Gives the history after a change.
 * @param {History} history
 * @param {Notebook} notebook
 * @returns {History}
 */
export function pushed(history, notebook) {
  if (isSame(notebookOf(history), notebookOf(notebook))) return history;
  const past = history.undo.slice(1 - MAX_UNDOS);
  let size = 0;
  const lastLeftOut = past.findLastIndex(
    (each) => (size += JSON.stringify(each).length) > MAX_STORED_PAST,
  );
  const undo = [...past.slice(lastLeftOut + 1), entryOf(history, notebook.game)];
  return { ...notebook, undo, redo: [] };
}

/**
 * Gives the history after Undo or Redo.
 * @param {History} history
 * @param {"undo" | "redo"} way
 * @returns {History}
 */
export function travelled(history, way) {
  const entry = history[way].at(-1);
  if (!entry) return history;
  const back = way === "undo" ? "redo" : "undo";
  const game = entry.game ?? history.game;
  return {
    ...history,
    ...entry,
    game,
    [way]: history[way].slice(0, -1),
    [back]: [...history[back], entryOf(history, game)],
  };
}

/** @param {History} history @param {Game} reachedFrom @returns {Entry} */
function entryOf(history, reachedFrom) {
  const game = isSame(history.game, reachedFrom) ? undefined : history.game;
  return { ...notebookOf(history), game };
}

/** @param {object} one @param {object} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
