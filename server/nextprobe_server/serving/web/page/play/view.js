/** The view in which the server hides a secret and the player finds it. */

import { Problem, call } from "../base/api.js";
import { actions, ask, button, card } from "../base/controls.js";
import { announce, fill, h, reveal } from "../base/dom.js";
import { spokenFeedback } from "../base/feedback.js";
import { feedbacksOf, newSeed, read } from "../base/notebook.js";
import { Panel, Task } from "../base/task.js";
import { warningList } from "../base/wording.js";
import { boardList } from "../widgets/boards.js";
import { RowEditor } from "../widgets/row_editor.js";
import { legend } from "../widgets/rows.js";
import { bestProbe } from "../widgets/suggestion.js";
import { codeNode, spokenCode } from "../widgets/symbols.js";
import { Workspace } from "../widgets/workspace.js";

/** @import { Game, Notebook, Reading } from "../base/notebook.js" */
/** @typedef {{game: Game, seed: number, probes: {symbols: number[]}[], giveUp: boolean}} State */

/**
 * @typedef {object} Shown
 * @property {State} state
 * @property {Reading} reading
 * @property {v1.PlayGameResponse} play
 * @property {v1.Notebook} notebook What the player knows.
 */

/** @param {Game} game @returns {State} */
const newGame = (game) => ({ game, seed: newSeed(), probes: [], giveUp: false });

export class PlayView {
  #task = new Task();
  #editor = new RowEditor();
  #tools = h("div", { class: "tools" });
  #board = h("div");
  #ending = h("div");
  #hint = new Panel("Hint");
  /** @type {Workspace<State, Shown>} */
  #work;
  #toReview;

  /**
   * @param {v1.GameInfo[]} games
   * @param {(notebook: Notebook, secrets: v1.Code[]) => void} toReview
   */
  constructor(games, toReview) {
    this.#toReview = toReview;
    this.#work = new Workspace({
      view: "play",
      games,
      first: "wordle",
      fresh: newGame,
      ask: async (state, signal) =>
        refereed(state, await read({ game: state.game }, signal), signal),
      show: (shown) => this.#show(shown),
      changeRules: (game, signal) => this.#deal(game, signal),
    });
    this.#work.watchDrafts(() => this.#showEditor());
    const parts = [
      this.#tools,
      this.#task.element,
      this.#board,
      this.#editor.element,
      this.#ending,
    ];
    this.element = this.#work.element;
    this.element.append(card("Find the secret", parts), this.#hint.element);
  }

  open() {
    this.#work.open();
  }

  /** @param {Game} game @param {AbortSignal} signal */
  async #deal(game, signal) {
    await this.#work.replace(newGame(game), signal);
    this.#editor.clear();
  }

  /** @param {Shown} shown */
  #show(shown) {
    const { state, reading, play, notebook } = shown;
    const isOver = play.secrets.length > 0;
    const hasGivenUp = state.giveUp && play.state === "NOTEBOOK_STATE_OPEN";
    this.#hint.clear();
    fill(this.#tools, !isOver && button("Give up", () => this.#askToGiveUp()));
    fill(
      this.#board,
      legend(reading),
      boardList(reading, notebook.rows),
      h("p", { class: "state" }, hasGivenUp ? "You gave up." : play.stateMessage),
      warningList(play.warnings),
    );
    fill(this.#ending, isOver && this.#endingOf(shown, hasGivenUp));
  }

  /** @param {Shown} shown @param {boolean} hasGivenUp */
  #endingOf({ state, reading, play, notebook }, hasGivenUp) {
    const secrets = play.secrets.map((each) => codeNode(reading, each.symbols));
    const restart = () => this.#task.run("Dealing", (signal) => this.#deal(state.game, signal));
    const review = () => this.#toReview({ ...notebook, game: state.game }, play.secrets);
    return [
      play.state !== "NOTEBOOK_STATE_SOLVED" && [
        h("h3", {}, secrets.length > 1 ? "The secrets were" : "The secret was"),
        h("div", { class: "secrets" }, secrets),
      ],
      play.score !== undefined && h("p", {}, `Your score is ${play.score}.`),
      actions(
        button("New game", restart, { class: "primary" }),
        notebook.rows.length > 0 && button("Review this game", review),
        hasGivenUp && button("Take it back", () => this.#giveUp(false)),
      ),
    ];
  }

  #showEditor() {
    const { shown } = this.#work;
    if (!shown || shown.play.secrets.length) return this.#editor.show();
    this.#editor.show({
      reading: shown.reading,
      rows: shown.notebook.rows,
      slot: this.#work.draft("row"),
      action: "Play",
      submit: (symbols, _, signal) => this.#play(shown, symbols, signal),
      buttons: button("Hint", () => this.#loadHint(shown)),
    });
  }

  #askToGiveUp() {
    const detail = h("p", {}, "This ends the game, and shows what it hid.");
    ask("Give up?", detail, ["Show the secret", () => this.#giveUp(true)]);
  }

  /** @param {boolean} giveUp */
  #giveUp(giveUp) {
    this.#task.run(giveUp ? "Ending" : "Going on", async (signal) => {
      await this.#work.replace({ ...this.#work.state, giveUp }, signal);
      if (!giveUp || !this.#work.shown) return;
      const { reading, play } = this.#work.shown;
      const secrets = play.secrets.map((each) => spokenCode(reading, each.symbols));
      announce(`You gave up. It was ${secrets.join(", ")}.`);
      reveal(this.#ending);
    });
  }

  /**
   * @param {Shown} before
   * @param {number[]} symbols
   * @param {AbortSignal} signal
   */
  async #play(before, symbols, signal) {
    const { reading } = before;
    const state = { ...before.state, probes: [...before.state.probes, { symbols }] };
    let after = before;
    await this.#work.change(async () => {
      after = await refereed(state, reading, signal);
      // A word that the dictionary refused is kept, so that no hint gives it again.
      const isNews = after.notebook.rejectedWords.length > before.notebook.rejectedWords.length;
      if (after.play.problem && !isNews) throw new Problem(after.play.problem);
      return after;
    }, before.state);
    const { play, notebook } = after;
    if (play.problem) throw new Problem(play.problem);
    const feedbacks = feedbacksOf(notebook.rows.at(-1) ?? {}).filter((each) => each.text);
    const spoken = feedbacks.map((each) => spokenFeedback(reading, each));
    announce(`${spoken.join("; ")}. ${play.stateMessage}`);
    if (play.secrets.length) reveal(this.#ending);
  }

  /** @param {Shown} shown */
  #loadHint({ reading, notebook }) {
    this.#hint.load("Searching", async (signal) => {
      const advice = await call("SuggestProbe", { notebook }, signal);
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

/**
 * @param {State} state
 * @param {Reading} reading
 * @param {AbortSignal} signal
 * @returns {Promise<Shown>}
 */
async function refereed(state, reading, signal) {
  const play = await call("PlayGame", state, signal);
  return { state, reading, play, notebook: /** @type {v1.Notebook} */ (play.notebook) };
}
