/** Says where a view keeps each game's work and drafts, and which game it was last on. */

import { Slot, ifAllowed } from "./storage.js";

/** @import { Game } from "./notebook.js" */

export class Shelf {
  #view;
  #games;
  /** @type {Slot<Game[]>} The games that were opened, latest first, without their rules. */
  #recent;

  /** @param {string} view @param {v1.GameInfo[]} games */
  constructor(view, games) {
    this.#view = view;
    this.#games = games;
    this.#recent = new Slot(view, "recent");
  }

  /**
   * Names a game with its stage. A change of its rules leaves it the same game.
   * @param {Game} game
   */
  keyOf({ name = "", round }) {
    const info = this.#games.find((each) => each.name === name);
    const stage = info?.firstRounds.findLast((first) => first <= (round || Infinity));
    return `${encodeURIComponent(name)}@${stage ?? 1}`;
  }

  /** @param {Game} game @returns {Slot<any>} */
  work(game) {
    return new Slot(this.#view, this.keyOf(game));
  }

  /** @param {Game} game @param {string} name @returns {Slot<any>} */
  draft(game, name) {
    return new Slot(this.#view, this.keyOf(game), name);
  }

  get recent() {
    const games = this.#recent.get();
    return Array.isArray(games) ? games.filter(Boolean) : [];
  }

  /** The game that this tab was on, or else the latest of any tab. */
  get current() {
    const key = ifAllowed(() => sessionStorage.getItem(this.#recent.key));
    return this.recent.find((game) => this.keyOf(game) === key) ?? this.recent[0];
  }

  /** @param {Game} game */
  makeCurrent({ name, round }) {
    const key = this.keyOf({ name, round });
    this.#recent.set([{ name, round }, ...this.recent.filter((each) => this.keyOf(each) !== key)]);
    ifAllowed(() => sessionStorage.setItem(this.#recent.key, key));
  }
}
