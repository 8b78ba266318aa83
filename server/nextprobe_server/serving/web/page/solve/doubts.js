/** Allows wrong rows for one secret, as against those that the game's rules allow for all. */

/** @import { Game, Reading } from "../base/notebook.js" */

/**
 * @param {Game} game
 * @param {Reading} reading
 * @param {number} count The wrong rows to allow in all.
 * @returns {Game}
 */
export function withDoubts(game, reading, count) {
  const added = count - (reading.rules.lies?.maxWrongRows ?? 0);
  const lies = { ...game.rules?.lies, maxWrongRows: count };
  const notes = { ...game.notes, doubts: (game.notes?.doubts ?? 0) + added };
  return { ...game, rules: { ...game.rules, lies }, notes };
}

/** @param {Game} game @returns {Game} */
export function withoutDoubts(game) {
  const { doubts, ...notes } = game.notes ?? {};
  if (!doubts) return game;
  const { lies: { maxWrongRows = 0, ...others } = {}, ...rules } = game.rules ?? {};
  const lies = maxWrongRows > doubts ? { ...others, maxWrongRows: maxWrongRows - doubts } : others;
  return { ...game, rules: Object.keys(lies).length ? { ...rules, lies } : rules, notes };
}
