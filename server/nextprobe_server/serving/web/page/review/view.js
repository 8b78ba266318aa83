/** The view that grades a game, row by row. */

import { Problem, call } from "../base/api.js";
import { VERBATIM, actions, button, card, field, form } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { feedbacksOf, read, rowText } from "../base/notebook.js";
import { Store } from "../base/storage.js";
import { Panel } from "../base/task.js";
import { warningList, withoutOffer } from "../base/wording.js";
import { GamePicker } from "../widgets/game_picker.js";
import { styleFor } from "../widgets/rows.js";
import { chart } from "./chart.js";

/** @import { Game } from "../base/notebook.js" */
/**
 * @typedef {{game: Game, text: string, secret: string, rejectedWords: string[], constraints:
 *   string[]}} State
 */

export class ReviewView {
  /** @type {Store<State>} */
  #store = new Store("review");
  #state = this.#store.load({
    game: { name: "wordle" },
    text: "",
    secret: "",
    rejectedWords: [],
    constraints: [],
  });
  #text = h("textarea", { rows: 6, required: true, ...VERBATIM });
  #secret = h("input", VERBATIM);
  #knowledge = h("p", { class: "hint" });
  #result = new Panel("Skill and luck");
  #isCurrent = false;
  #picker;
  #games;

  /** @param {v1.GameInfo[]} games */
  constructor(games) {
    this.#games = games;
    this.#picker = new GamePicker(games, async (game, signal, isNew) => {
      this.#picker.show(game, await read({ game }, signal));
      this.#update({ game, ...(isNew && { rejectedWords: [], constraints: [] }) });
      this.#result.clear();
    });
    const entry = form(
      () => this.#review(),
      field(
        "Rows",
        this.#text,
        "One on each line, such as crane BYBBG. If you give the secret, the probes alone will do.",
      ),
      field("Secret", this.#secret, "This is optional. For several boards, write crane/moist."),
      this.#knowledge,
      actions(h("button", { class: "primary" }, "Review the game")),
    );
    entry.addEventListener("input", () =>
      this.#update({ text: this.#text.value, secret: this.#secret.value }),
    );
    const columns = [
      h("div", {}, card("The game", this.#store.notice, entry)),
      h("div", {}, this.#result.element),
    ];
    this.element = h("div", {}, this.#picker.element, h("div", { class: "columns" }, columns));
  }

  /**
   * Takes a game from another view, to be reviewed when this one opens.
   * @param {v1.Notebook} notebook
   * @param {v1.Code[]} [secrets]
   */
  take({ game, rows, rejectedWords, constraints }, secrets = []) {
    const separator = secrets.some((each) => each.text.includes("/")) ? ";" : "/";
    const secret = secrets.map((each) => each.text).join(separator);
    this.#update({ game, text: rows.map(rowText).join("\n"), secret, rejectedWords, constraints });
    this.#isCurrent = false;
  }

  open() {
    if (this.#isCurrent) return;
    this.#isCurrent = true;
    const { game, text, secret } = this.#state;
    [this.#text.value, this.#secret.value] = [text, secret];
    this.#showKnowledge();
    this.#picker.show(game);
    this.#picker.task.run("Loading the game", async (signal) => {
      this.#picker.show(game, await read({ game }, signal));
      if (text) this.#review();
    });
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    this.#store.save((this.#state = { ...this.#state, ...changes }));
    this.#showKnowledge();
  }

  #showKnowledge() {
    const { constraints, rejectedWords } = this.#state;
    const known = [...constraints, ...rejectedWords.map((word) => `${word} was rejected`)];
    const forget = button(
      "Forget this",
      () => this.#update({ constraints: [], rejectedWords: [] }),
      { class: "quiet" },
    );
    fill(
      this.#knowledge,
      known.length > 0 && [`Known from the start: ${known.join("; ")}. `, forget],
    );
  }

  #review() {
    const { text, secret, ...known } = this.#state;
    this.#result.load("Grading each row", async (signal) => {
      const reading = await read(known, signal, text);
      const bare = reading.rows.findIndex((row) => !feedbacksOf(row).length);
      if (bare >= 0 && !secret.trim())
        throw new Problem(`Row ${bare + 1} has no feedback. Add it, or give the secret.`);
      const request = {
        notebook: { ...known, rows: reading.rows },
        secret: secret.trim() ? { text: secret } : undefined,
      };
      const review = await call("ReviewNotebook", request, signal);
      styleFor(this.element, reading, known.game.name);
      const info = this.#games.find((each) => each.name === known.game.name);
      const message = h("p", { class: "state" }, withoutOffer(review));
      this.#result.show(
        message,
        chart(reading, review, Boolean(info?.randomFirstProbe)),
        warningList(review.warnings),
      );
      this.#result.element.scrollIntoView({ block: "nearest" });
    });
  }
}
