/** The view that grades a game, row by row. */

import { Problem, call } from "../base/api.js";
import { VERBATIM, actions, button, card, field, form } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { feedbacksOf, particularWarnings, read, rowText } from "../base/notebook.js";
import { Panel, Task } from "../base/task.js";
import { takeTyping } from "../base/typing.js";
import { warningList, withoutOffer } from "../base/wording.js";
import { Workspace } from "../widgets/workspace.js";
import { chart } from "./chart.js";

/** @import { Game, Notebook, Reading } from "../base/notebook.js" */

/**
 * The game that was last reviewed. What has been typed since is a draft.
 * @typedef {Omit<Notebook, "rows"> & {text: string, secret: string}} State
 */
/** @typedef {{state: State, reading: Reading}} Shown */

/** @param {Game} game @returns {State} */
const newReview = (game) => ({ game, text: "", secret: "", rejectedWords: [], constraints: [] });

export class ReviewView {
  #text = h("textarea", { rows: 6, required: true, ...VERBATIM });
  #secret = h("input", VERBATIM);
  #knowledge = h("p", { class: "hint" });
  #task = new Task();
  #result = new Panel("Skill and luck");
  /** The rows that were typed and not yet reviewed, which may have been meant for another game. */
  #unreviewed = "";
  /** @type {Workspace<State, Shown>} */
  #work;
  #games;
  #setText;
  #setSecret;

  /** @param {v1.GameInfo[]} games */
  constructor(games) {
    this.#games = games;
    /** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
    const changeRules = (game, signal) => this.#work.replace({ ...this.#work.state, game }, signal);
    this.#work = new Workspace({
      view: "review",
      games,
      first: "wordle",
      fresh: newReview,
      ask: async (state, signal) => ({ state, reading: await read({ game: state.game }, signal) }),
      show: (shown) => this.#show(shown),
      changeRules,
    });
    this.#setText = this.#work.keepText("text", this.#text, () => this.#work.state.text);
    this.#setSecret = this.#work.keepText("secret", this.#secret, () => this.#work.state.secret);
    this.#text.addEventListener("input", () => (this.#unreviewed = this.#text.value));
    const entry = form(
      () => this.#submit(),
      field(
        "Rows",
        this.#text,
        "One on each line, such as crane BYBBG. If you give the secret, the probes alone will do.",
      ),
      field("Secret", this.#secret, "This is optional. For several boards, write crane/moist."),
      this.#knowledge,
      actions(h("button", { class: "primary" }, "Review the game")),
      this.#task.element,
    );
    takeTyping(entry, ({ key }) => /^\S$/u.test(key) && this.#text.focus());
    const columns = [h("div", {}, card("The game", entry)), h("div", {}, this.#result.element)];
    this.element = this.#work.element;
    this.element.append(h("div", { class: "columns" }, columns));
  }

  /**
   * Takes a game from another view, to be reviewed when this one opens.
   * @param {Notebook} notebook
   * @param {v1.Code[]} [secrets]
   */
  take({ game, rows, rejectedWords, constraints }, secrets = []) {
    const separator = secrets.some((each) => each.text.includes("/")) ? ";" : "/";
    const secret = secrets.map((each) => each.text).join(separator);
    const text = rows.map(rowText).join("\n");
    this.#work.take({ game, text, secret, rejectedWords, constraints });
    this.#setText(text);
    this.#setSecret(secret);
    fill(this.#knowledge);
    this.#result.clear();
  }

  open() {
    this.#work.open();
  }

  #submit() {
    const typed = { text: this.#text.value, secret: this.#secret.value };
    this.#result.clear();
    this.#task.run("Reading the rows", async (signal) => {
      await rowsOf({ ...this.#work.state, ...typed }, signal);
      this.#unreviewed = "";
      await this.#work.replace({ ...this.#work.state, ...typed }, signal);
    });
  }

  /** @param {Shown} shown */
  #show(shown) {
    const { constraints, rejectedWords, text } = shown.state;
    if (!text && !this.#work.draft("text").get()) this.#setText(this.#unreviewed);
    const known = [...constraints, ...rejectedWords.map((word) => `${word} was rejected`)];
    const forget = () => this.#work.amend({ constraints: [], rejectedWords: [] });
    fill(
      this.#knowledge,
      known.length > 0 && [
        `Known from the start: ${known.join("; ")}. `,
        button("Forget this", forget, { class: "quiet" }),
      ],
    );
    this.#result.clear();
    if (text) this.#result.load("Grading each row", (signal) => this.#grade(shown, signal));
  }

  /** @param {Shown} shown @param {AbortSignal} signal */
  async #grade({ state, reading }, signal) {
    const { game, rejectedWords, constraints, secret } = state;
    const request = {
      notebook: { game, rejectedWords, constraints, rows: await rowsOf(state, signal) },
      secret: secret.trim() ? { text: secret } : undefined,
    };
    const review = await call("ReviewNotebook", request, signal);
    const info = this.#games.find((each) => each.name === game.name);
    this.#result.show(
      h("p", { class: "state" }, withoutOffer(review)),
      chart(reading, review, Boolean(info?.randomFirstProbe)),
      warningList(particularWarnings(review.warnings, game, reading)),
    );
    this.#result.element.scrollIntoView({ block: "nearest" });
  }
}

/** @param {State} state @param {AbortSignal} signal */
async function rowsOf({ game, rejectedWords, constraints, text, secret }, signal) {
  const { rows } = await read({ game, rejectedWords, constraints }, signal, text);
  const bare = rows.findIndex((row) => !feedbacksOf(row).length);
  if (bare >= 0 && !secret.trim())
    throw new Problem(`Row ${bare + 1} has no feedback. Add it, or give the secret.`);
  return rows;
}
