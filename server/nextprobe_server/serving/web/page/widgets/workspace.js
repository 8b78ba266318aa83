/**
 * Owns a view's work on each game: which game is shown, what is kept of it, and its drafts. A change
 * is kept only once the server has taken it, and only if no other change came first. Tabs that show
 * the same game follow each other.
 */

import { Outdated, Problem } from "../base/api.js";
import { button } from "../base/controls.js";
import { h } from "../base/dom.js";
import { Shelf } from "../base/shelf.js";
import { watchOtherTabs } from "../base/storage.js";
import { Task, clearProblems } from "../base/task.js";
import { GamePicker, plainGame } from "./game_picker.js";
import { styleFor } from "./rows.js";

/** @import { Game, Reading } from "../base/notebook.js" */

/**
 * @template State, Shown
 * @typedef {object} Setup
 * @property {string} view
 * @property {v1.GameInfo[]} games
 * @property {string} first The name of the game that a first visit shows.
 * @property {(game: Game) => State} fresh Gives the state of a game with no work yet.
 * @property {(state: State, signal: AbortSignal) => Promise<Shown>} ask Gets from the server all
 *   that it takes to show a state.
 * @property {(shown: Shown) => void} show
 * @property {(game: Game, signal: AbortSignal) => Promise<unknown>} changeRules
 */

/**
 * @template {{game: Game}} State
 * @template {{state: State, reading: Reading}} Shown
 */
export class Workspace {
  /** The view's element, which starts with the list of games. */
  element;
  /** @type {State} The work on the current game. */
  state;
  /** @type {Shown | undefined} */
  shown;
  #setup;
  #shelf;
  #picker;
  #opening = new Task();
  /** @type {Map<string, State>} */
  #fresh = new Map();
  /** @type {(() => void)[]} */
  #draftViews = [];

  /** @param {Setup<State, Shown>} setup */
  constructor(setup) {
    this.#setup = setup;
    this.#shelf = new Shelf(setup.view, setup.games);
    this.state = this.stateOf(this.#shelf.current ?? this.#latestStage(setup.first));
    this.#picker = new GamePicker(setup.games, {
      chooseGame: (name, signal) => this.#choose(this.#latestStage(name), signal),
      chooseRound: (round, signal) => this.#choose({ ...this.state.game, round }, signal),
      changeRules: setup.changeRules,
    });
    this.#picker.show(this.state.game);
    this.element = h("div", { class: setup.view }, this.#picker.element, this.#opening.element);
    watchOtherTabs(() => this.element.isConnected && this.open());
  }

  /** Shows the current game as it is kept now. */
  open() {
    if (this.shown?.state === this.stateOf(this.state.game)) return this.#showDrafts();
    return this.#opening.run("Opening the game", (signal) =>
      this.#load(() => this.state.game, this.#opening, signal),
    );
  }

  /**
   * Gives the work that is kept for a game, or else a fresh state.
   * @param {Game} game
   * @returns {State}
   */
  stateOf(game) {
    const key = this.#shelf.keyOf(game);
    const start = game.name || game.rules ? game : plainGame(this.#setup.games, "");
    const fresh = this.#fresh.get(key) ?? this.#setup.fresh(start);
    this.#fresh.set(key, fresh);
    const kept = this.#shelf.work(game).get();
    /** @param {unknown} value */
    const kind = (value) => Object.prototype.toString.call(value);
    const isSound = Object.entries(fresh).every(
      ([name, value]) => kind(kept?.[name]) === kind(value),
    );
    return isSound ? kept : fresh;
  }

  /**
   * Keeps and shows the outcome of some work with the server.
   * @param {(state: State) => Promise<Shown>} work
   * @param {State} [from] The state that it changes, if that is not the current one.
   */
  async change(work, from = this.state) {
    const { game } = this.state;
    const shown = await work(from);
    const hasLeft = this.#shelf.keyOf(game) !== this.#shelf.keyOf(this.state.game);
    if (hasLeft || this.stateOf(from.game) !== from) {
      this.open();
      throw new Outdated();
    }
    this.#accept(shown);
  }

  /** @param {State} state @param {AbortSignal} signal */
  replace(state, signal) {
    return this.change(() => this.#setup.ask(state, signal));
  }

  /**
   * Keeps and shows a change that needs no server.
   * @param {Partial<State>} changes
   */
  amend(changes) {
    if (this.shown?.state !== this.stateOf(this.state.game)) return this.open();
    this.#accept({ ...this.shown, state: { ...this.state, ...changes } });
  }

  /**
   * Makes a state the current one, to be shown when the view opens. Its game is named at once, as
   * the server may not answer.
   * @param {State} state
   */
  take(state) {
    this.#keep(state);
    this.shown = undefined;
    this.#picker.show(state.game);
  }

  /**
   * Gives the place of something that is half entered in the current game.
   * @param {string} name
   */
  draft(name) {
    return this.#shelf.draft(this.state.game, name);
  }

  /**
   * Calls back whenever the drafts may have changed, with the game or in another tab.
   * @param {() => void} show
   */
  watchDrafts(show) {
    this.#draftViews.push(show);
  }

  /**
   * Keeps a field's text as a draft of the current game, and gives the way to set it.
   * @param {string} name
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {() => string} [otherwise] Gives its text where there is no draft.
   */
  keepText(name, field, otherwise = () => "") {
    const show = () => {
      const text = String(this.draft(name).get() ?? otherwise());
      if (field.value !== text) field.value = text;
    };
    /** @param {string} text */
    const set = (text) => {
      this.draft(name).set(text === otherwise() ? undefined : text);
      show();
    };
    field.addEventListener("input", () => set(field.value));
    this.watchDrafts(show);
    show();
    return set;
  }

  /** @param {string} name */
  #latestStage(name) {
    const latest = this.#shelf.recent.find((game) => (game.name ?? "") === name);
    return latest ?? plainGame(this.#setup.games, name);
  }

  /** @param {Game} game @param {AbortSignal} signal */
  #choose(game, signal) {
    return this.#load(() => game, this.#picker.task, signal);
  }

  /**
   * Shows a game's work, and asks again if that changes meanwhile.
   * @param {() => Game} game
   * @param {Task} task
   * @param {AbortSignal} signal
   */
  async #load(game, task, signal) {
    for (;;) {
      const state = this.stateOf(game());
      if (this.shown?.state === state) return;
      try {
        const shown = await this.#setup.ask(state, signal);
        if (this.stateOf(game()) === state) return this.#accept(shown);
      } catch (error) {
        const isKept = this.#shelf.work(state.game).get() === state;
        if (!(error instanceof Problem) || error.mayPass || !isKept) throw error;
        return task.refuse(error.message, this.#startAfresh(state, task));
      }
    }
  }

  /**
   * Offers a way out of work that this server refuses, such as a word list past its limits.
   * @param {State} state
   * @param {Task} task
   */
  #startAfresh(state, task) {
    const game = {
      ...plainGame(this.#setup.games, state.game.name ?? ""),
      round: state.game.round,
    };
    return button("Start this game afresh", () =>
      task.run("Opening the game", (signal) =>
        this.change(() => this.#setup.ask(this.#setup.fresh(game), signal), state),
      ),
    );
  }

  /** @param {State} state */
  #keep(state) {
    this.state = state;
    this.#shelf.work(state.game).set(state);
    this.#shelf.makeCurrent(state.game);
  }

  /** @param {Shown} shown */
  #accept(shown) {
    const { state, reading } = shown;
    clearProblems();
    this.#keep(state);
    this.shown = shown;
    styleFor(this.element, reading, state.game.name);
    this.#picker.show(state.game, reading);
    this.#setup.show(shown);
    this.#showDrafts();
  }

  #showDrafts() {
    for (const show of this.#draftViews) show();
  }
}
