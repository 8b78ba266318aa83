/** Moves what format 1 stored, which was one game for each view, to each game's own place. */

import { withAllLies } from "./links.js";
import { Shelf } from "./shelf.js";
import { ifAllowed, isAllSaved } from "./storage.js";

/** @import { Notebook } from "./notebook.js" */

/** @param {v1.GameInfo[]} games */
export function upgradeStorage(games) {
  for (const view of ["solve", "review", "play", "puzzles"]) {
    const key = `nextprobe.${view}`;
    const text = ifAllowed(() => localStorage.getItem(key));
    if (!text) continue;
    const shelf = new Shelf(view, games);
    const works = worksIn(text, view, shelf);
    if (!works.length) continue;
    // A tab that still has the old page may write its entry again, over what has been done since.
    const unknown = works.filter((work) => !shelf.work(work.game).get());
    // The old entry goes first, as there may be no room for a word list twice.
    localStorage.removeItem(key);
    for (const work of unknown) {
      shelf.work(work.game).set(work);
      shelf.makeCurrent(work.game);
    }
    if (isAllSaved()) continue;
    for (const work of unknown) shelf.work(work.game).withdraw();
    ifAllowed(() => localStorage.setItem(key, text));
  }
}

/**
 * Gives the work on each game, with the current one last. A damaged entry has none.
 * @param {string} text
 * @param {string} view
 * @param {Shelf} shelf
 * @returns {Pick<Notebook, "game">[]}
 */
function worksIn(text, view, shelf) {
  try {
    const { format, state } = JSON.parse(text, withAllLies);
    if (format !== 1) return [];
    if (view === "puzzles") state.isSeedOnly = true;
    if (!state.notebook) return state.game ? [state] : [];
    // Solve had one history for all games.
    /** @type {Notebook[]} */
    const notebooks = [...state.past, state.notebook];
    const histories = Map.groupBy(notebooks.toReversed(), (each) => shelf.keyOf(each.game));
    return [...histories.values()].toReversed().map(([latest, ...past]) => ({
      .../** @type {Notebook} */ (latest),
      undo: past.toReversed(),
      redo: [],
    }));
  } catch {
    return [];
  }
}
