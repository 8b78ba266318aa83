/** The view in which the server hides a secret and the player finds it. */

import { Problem, call } from "../base/api.js";
import { actions, button, card } from "../base/controls.js";
import { announce, fill, focus, h, reveal } from "../base/dom.js";
import { LeftGames, feedbacksOf, mayLie, newSeed, read } from "../base/notebook.js";
import { Store } from "../base/storage.js";
import { Panel } from "../base/task.js";
import { warningList } from "../base/wording.js";
import { GamePicker } from "../widgets/game_picker.js";
import { bestMarks } from "../widgets/keyboard.js";
import { RowEditor } from "../widgets/row_editor.js";
import { boardList, legend, spokenFeedback, styleFor } from "../widgets/rows.js";
import { bestProbe } from "../widgets/suggestion.js";
import { codeNode, spokenCode } from "../widgets/symbols.js";

/** @import { Game, Reading } from "../base/notebook.js" */
/** @typedef {{game: Game, seed: number, probes: {symbols: number[]}[], giveUp: boolean}} State */

/** @param {Game} game @returns {State} */
const newGame = (game) => ({ game, seed: newSeed(), probes: [], giveUp: false });

export class PlayView {
  /** @type {Store<State>} */
  #store = new Store("play");
  #state = this.#store.load(newGame({ name: "wordle" }));
  /** @type {LeftGames<State>} */
  #left = new LeftGames();
  #editor = new RowEditor();
  #board = h("div");
  #ending = h("div");
  #hint = new Panel("Hint");
  /** @type {v1.Notebook | undefined} What the player knows. */
  #notebook;
  #picker;
  #toReview;

  /**
   * @param {v1.GameInfo[]} games
   * @param {(notebook: v1.Notebook, secrets: v1.Code[]) => void} toReview
   */
  constructor(games, toReview) {
    this.#toReview = toReview;
    this.#picker = new GamePicker(games, (game, signal, isNew) =>
      this.#start((isNew && this.#left.exchange(this.#state, game)) || newGame(game), signal),
    );
    const board = card(
      "Find the secret",
      this.#store.notice,
      this.#board,
      this.#editor.element,
      this.#ending,
    );
    this.element = h("div", { class: "play" }, this.#picker.element, board, this.#hint.element);
    this.#picker.show(this.#state.game);
  }

  open() {
    if (!this.#notebook)
      this.#picker.task.run("Dealing", (signal) => this.#start(this.#state, signal));
  }

  /** @param {State} state @param {AbortSignal} signal */
  async #start(state, signal) {
    const reading = await read({ game: state.game }, signal);
    const play = await call("PlayGame", state, signal);
    this.#show(state, reading, play);
  }

  /**
   * @param {State} state
   * @param {Reading} reading
   * @param {v1.PlayGameResponse} play
   */
  #show(state, reading, play) {
    const notebook = /** @type {v1.Notebook} */ (play.notebook);
    this.#notebook = notebook;
    this.#store.save((this.#state = state));
    this.#hint.clear();
    styleFor(this.element, reading, state.game.name);
    this.#picker.show(state.game, reading);
    const isOver = play.secrets.length > 0;
    const message =
      state.giveUp && play.state === "NOTEBOOK_STATE_OPEN" ? "You gave up." : play.stateMessage;
    fill(
      this.#board,
      legend(reading),
      boardList(reading, notebook.rows),
      h("p", { class: "state" }, message),
      warningList(play.warnings),
    );
    const restart = () =>
      this.#picker.task.run("Dealing", (signal) => this.#start(newGame(state.game), signal));
    if (isOver) {
      this.#editor.reset();
      fill(
        this.#ending,
        play.state !== "NOTEBOOK_STATE_SOLVED" && [
          h("h3", {}, play.secrets.length > 1 ? "The secrets were" : "The secret was"),
          h(
            "div",
            { class: "secrets" },
            play.secrets.map((each) => codeNode(reading, each.symbols)),
          ),
        ],
        play.score !== undefined && h("p", {}, `Your score is ${play.score}.`),
        actions(
          button("New game", restart, { class: "primary" }),
          notebook.rows.length > 0 &&
            button("Review this game", () => this.#toReview(notebook, play.secrets)),
        ),
      );
      if (state.giveUp)
        announce(
          `${message} It was ${play.secrets.map((each) => spokenCode(reading, each.symbols)).join(", ")}.`,
        );
      return;
    }
    fill(this.#ending);
    const giveUp = () =>
      this.#picker.task.run("Ending", async (signal) => {
        await this.#start({ ...this.#state, giveUp: true }, signal);
        focus(this.#ending);
      });
    this.#editor.reset({
      reading,
      action: "Play",
      submit: (symbols, _, signal) => this.#play(reading, symbols, signal),
      keyMarks: reading.rules.boards > 1 || mayLie(reading) ? undefined : bestMarks(notebook.rows),
      buttons: [button("Hint", () => this.#loadHint(reading)), button("Give up", giveUp)],
    });
  }

  /**
   * @param {Reading} reading
   * @param {number[]} symbols
   * @param {AbortSignal} signal
   */
  async #play(reading, symbols, signal) {
    const state = { ...this.#state, probes: [...this.#state.probes, { symbols }] };
    const play = await call("PlayGame", state, signal);
    const notebook = /** @type {v1.Notebook} */ (play.notebook);
    if (play.problem) {
      // A word that the dictionary refused is kept, so that no hint gives it again.
      if (notebook.rejectedWords.length > (this.#notebook?.rejectedWords.length ?? 0)) {
        this.#store.save((this.#state = state));
        this.#notebook = notebook;
      }
      throw new Problem(play.problem);
    }
    this.#show(state, reading, play);
    const feedbacks = feedbacksOf(notebook.rows.at(-1) ?? {}).filter((each) => each.text);
    announce(
      `${feedbacks.map((each) => spokenFeedback(reading, each)).join("; ")}. ${play.stateMessage}`,
    );
    if (play.secrets.length) focus(this.#ending);
  }

  /** @param {Reading} reading */
  #loadHint(reading) {
    this.#hint.load("Searching", async (signal) => {
      const advice = await call("SuggestProbe", { notebook: this.#notebook }, signal);
      const probe = advice.suggestions[0]?.probe;
      const use = probe && actions(button("Use this probe", () => this.#editor.use(probe.symbols)));
      this.#hint.show(
        h("p", { class: "state" }, advice.stateMessage),
        bestProbe(reading, advice),
        use,
      );
      reveal(this.#hint.element);
    });
  }
}
