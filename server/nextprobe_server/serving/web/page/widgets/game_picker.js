/** Chooses a game and its stage, and opens the form for its rules. */

import { button, field, select } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { Task } from "../base/task.js";
import { typingAfter, wasPointedAt } from "../base/typing.js";
import { titleOf } from "../base/wording.js";
import { editRules } from "./rules_form.js";
import { loadedFiles } from "./word_files.js";

/** @import { Game, Reading } from "../base/notebook.js" */

/**
 * What a choice does. Each ends by calling `show`.
 * @typedef {object} Choices
 * @property {(name: string, signal: AbortSignal) => Promise<unknown>} chooseGame
 * @property {(round: number, signal: AbortSignal) => Promise<unknown>} chooseRound
 * @property {(game: Game, signal: AbortSignal) => Promise<unknown>} changeRules
 */

const OWN_RULES = { length: 4, alphabetSize: 6 };

/**
 * Gives a game without any changes. The empty name stands for the player's own rules.
 * @param {v1.GameInfo[]} games
 * @param {string} name
 * @returns {Game}
 */
export function plainGame(games, name) {
  const round = games.find((each) => each.name === name)?.firstRounds.at(-1);
  return name ? { name, round } : { rules: OWN_RULES };
}

export class GamePicker {
  task = new Task();
  #rounds = select([], 0);
  #roundField = field("Round", this.#rounds);
  #about = h("p", { class: "hint" });
  /** @type {Game} */
  #game = {};
  /** @type {Reading | undefined} */
  #reading;
  #games;
  #names;
  #rules;

  /** @param {v1.GameInfo[]} games @param {Choices} choices */
  constructor(games, { chooseGame, chooseRound, changeRules }) {
    this.#games = games;
    /** @type {[string, string][]} */
    const options = games.map(({ name }) => [name, titleOf(name)]);
    this.#names = select([...options, ["", "Your own rules"]], "");
    this.#listen(this.#names, chooseGame);
    this.#listen(this.#rounds, (round, signal) => chooseRound(Number(round), signal));
    this.#rules = button("Rules and words", () => {
      const game = this.#game;
      const plain = { ...plainGame(games, game.name ?? ""), round: game.round };
      if (this.#reading) editRules(game, this.#reading, plain, changeRules);
    });
    const controls = [field("Game", this.#names), this.#roundField, this.#rules, this.#about];
    this.element = h("div", {}, h("div", { class: "picker" }, controls), this.task.element);
  }

  /**
   * @param {Game} game
   * @param {Reading} [reading] The server's reading of the game, once there is one.
   */
  show(game, reading) {
    const info = this.#games.find((each) => each.name === game.name);
    const firstRounds = info?.firstRounds ?? [];
    if (game.name !== this.#game.name) fill(this.#rounds, stageOptions(firstRounds));
    this.#game = game;
    this.#reading = reading;
    this.#names.value = game.name ?? "";
    this.#rounds.value = String(firstRounds.findLast((first) => first <= (game.round || Infinity)));
    this.#roundField.hidden = !firstRounds.length;
    this.#rules.disabled = !reading;
    const isChanged = info && Object.keys(game.rules ?? {}).some((rule) => rule !== "words");
    const { secrets, probes } = loadedFiles(game);
    const sentences = [
      isChanged && `${titleOf(info.name)}, with your changes to its rules.`,
      !isChanged && !secrets && info?.description,
      secrets && `The words are from ${secrets}.`,
      probes && `Further probes are from ${probes}.`,
    ];
    this.#about.textContent = sentences.filter(Boolean).join(" ");
  }

  /**
   * A list goes back from a choice that failed, but not while the arrow keys are passing over it.
   * @param {HTMLSelectElement} list
   * @param {(value: string, signal: AbortSignal) => Promise<unknown>} choose
   */
  #listen(list, choose) {
    const goBack = () => this.task.isRunning || this.show(this.#game, this.#reading);
    list.addEventListener("blur", goBack);
    list.addEventListener("change", async () => {
      const { value } = list;
      await this.task.run("Loading the game", (signal) => typingAfter(() => choose(value, signal)));
      if (document.activeElement !== list || wasPointedAt()) goBack();
    });
  }
}

/** @param {number[]} firstRounds */
function stageOptions(firstRounds) {
  return firstRounds.map((first, at) => {
    const last = (firstRounds[at + 1] ?? Infinity) - 1;
    const upTo = last > first ? ` to ${last}` : "";
    return h("option", { value: first }, first, last === Infinity ? " or later" : upTo);
  });
}
