/** Chooses a game and its stage, and opens the form for its rules. */

import { button, field, select } from "../base/controls.js";
import { fill, focus, h } from "../base/dom.js";
import { Task } from "../base/task.js";
import { titleOf } from "../base/wording.js";
import { wasPointedAt } from "./keys.js";
import { editRules } from "./rules_form.js";

/** @import { Game, Reading } from "../base/notebook.js" */

const OWN_RULES = { length: 4, alphabetSize: 6 };

export class GamePicker {
  task = new Task();
  #controls = h("div", { class: "picker" });
  element = h("div", {}, this.#controls, this.task.element);
  #games;
  #change;

  /**
   * @param {v1.GameInfo[]} games
   * @param {(game: Game, signal: AbortSignal, isNew: boolean) => Promise<unknown>} change Takes
   *   another game,
   *   or other rules for the same one, and then calls `show`.
   */
  constructor(games, change) {
    this.#games = games;
    this.#change = change;
  }

  /**
   * @param {Game} game
   * @param {Reading} [reading] The server's reading of the game, once there is one.
   */
  show(game, reading) {
    const info = this.#games.find((each) => each.name === game.name);
    /** @param {Game} chosen */
    const choose = (chosen) => {
      // A list that kept the focus would take the letters of the first probe for a game's name.
      if (wasPointedAt()) focus(this.element);
      this.task.run(
        "Loading the game",
        (signal) => this.#change(chosen, signal, true),
        () => this.show(game, reading),
      );
    };
    /** @type {[string, string][]} */
    const options = this.#games.map(({ name }) => [name, titleOf(name)]);
    const names = select([...options, ["", "Your own rules"]], info?.name ?? "", {
      "data-key": "game",
      onchange: () => choose(this.#start(names.value)),
    });
    const firstRounds = info?.firstRounds ?? [];
    const stage = firstRounds.findLast((first) => first <= (game.round || Infinity)) ?? 0;
    const rounds = select(stageOptions(firstRounds), stage, {
      "data-key": "round",
      onchange: () => choose({ ...game, round: Number(rounds.value) }),
    });
    const edit = () => {
      if (!reading) return;
      const plain = { ...this.#start(game.name ?? ""), round: game.round };
      editRules(game, reading, plain, this.#change);
    };
    const isChanged = info && Object.keys(game.rules ?? {}).length > 0;
    fill(
      this.#controls,
      field("Game", names),
      firstRounds.length > 0 && field("Round", rounds),
      button("Rules and words", edit, { disabled: !reading }),
      h(
        "p",
        { class: "hint" },
        isChanged ? `${titleOf(info.name)}, with your changes to its rules.` : info?.description,
      ),
    );
  }

  /**
   * @param {string} name
   * @returns {Game}
   */
  #start(name) {
    const info = this.#games.find((each) => each.name === name);
    return info ? { name, round: info.firstRounds.at(-1) } : { rules: OWN_RULES };
  }
}

/**
 * @param {number[]} firstRounds
 * @returns {[number, string][]}
 */
function stageOptions(firstRounds) {
  return firstRounds.map((first, at) => {
    const last = (firstRounds[at + 1] ?? Infinity) - 1;
    return [
      first,
      last === Infinity ? `${first} or later` : last > first ? `${first} to ${last}` : `${first}`,
    ];
  });
}
