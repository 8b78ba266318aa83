/** Edits one board's feedback: marks on the probe's tiles, or any other values beside it. */

import { checkField, pictureButton } from "../base/controls.js";
import { h, newId } from "../base/dom.js";
import { winText } from "../base/notebook.js";
import { MARKS, spokenName, symbolNode } from "./symbols.js";

/** @import { Content } from "../base/dom.js" */
/** @import { Feedback, Reading } from "../base/notebook.js" */

/**
 * @typedef {object} FeedbackEditor
 * @property {number} size How many keys it takes to type the whole feedback.
 * @property {(place: number, key: string) => string | undefined} type Returns what it set, if it
 *   knows the key.
 * @property {(place: number) => void} erase
 * @property {(symbols: number[], changed: () => void) => Content} draw
 * @property {() => Feedback} value
 * @property {string} hint
 */

/** @type {Map<string, v1.Mark>} */
const MARK_KEYS = new Map([
  ["g", "MARK_CORRECT"],
  ["2", "MARK_CORRECT"],
  ["y", "MARK_PRESENT"],
  ["p", "MARK_PRESENT"],
  ["1", "MARK_PRESENT"],
  ["b", "MARK_ABSENT"],
  ["x", "MARK_ABSENT"],
  ["-", "MARK_ABSENT"],
  ["0", "MARK_ABSENT"],
  ["?", "MARK_UNKNOWN"],
]);

/**
 * @param {Reading} reading
 * @param {number} board The board's number, from 1.
 * @param {v1.Feedback} [start]
 * @returns {FeedbackEditor}
 */
export function feedbackEditor(reading, board, start) {
  const given = start?.text ? start : undefined;
  const hasMarks = reading.rules.feedbackKind === "FEEDBACK_KIND_MARKS";
  return hasMarks ? marksEditor(reading, board, given) : valuesEditor(reading, board, given);
}

/**
 * @param {Reading} reading
 * @param {number} board
 * @param {v1.Feedback} [start]
 * @returns {FeedbackEditor}
 */
function marksEditor(reading, board, start) {
  const { length, boards } = reading.rules;
  /** @type {v1.Mark[]} */
  const marks = Array.from({ length }, (_, place) => start?.marks[place] ?? "MARK_ABSENT");
  const cycle = [...MARKS.keys()];
  const outcome = wonBox(reading, board, start, () =>
    marks.every((mark) => mark === "MARK_CORRECT"),
  );
  return {
    size: length,
    hint: "Tap a tile to change its mark, or type G for correct, Y for present and B for absent.",
    type(place, key) {
      const mark = MARK_KEYS.get(key.toLowerCase());
      return mark && MARKS.get((marks[place] = mark));
    },
    erase: (place) => (marks[place] = "MARK_ABSENT"),
    value: () => ({ marks, won: outcome.value() }),
    draw(symbols, changed) {
      const tiles = marks.map((mark, place) => {
        const symbol = symbols[place];
        if (symbol === undefined) return symbolNode(reading, symbol);
        const where = `${boards > 1 ? `Board ${board}, position` : "Position"} ${place + 1}`;
        const turn = () => {
          marks[place] = cycle[(cycle.indexOf(mark) + 1) % cycle.length] ?? mark;
          changed();
        };
        const label = `${where}: ${spokenName(reading, symbol)}, ${MARKS.get(mark)}`;
        return pictureButton(symbolNode(reading, symbol, mark), label, turn, {
          "data-key": `mark-${board}-${place}`,
        });
      });
      return [
        boards > 1 && h("div", { class: "hint" }, `Board ${board}`),
        h("div", { class: "code" }, tiles),
        outcome.draw(),
      ];
    },
  };
}

/**
 * @param {Reading} reading
 * @param {number} board
 * @param {v1.Feedback} [start]
 * @returns {FeedbackEditor}
 */
function valuesEditor(reading, board, start) {
  const { length, boards } = reading.rules;
  const { marks, counts: described, separator } = reading.feedback;
  const fields = marks.length
    ? Array.from({ length }, (_, place) => `Position ${place + 1}`)
    : described.map(({ name }) => name.charAt(0).toUpperCase() + name.slice(1));
  const known = marks.length
    ? marks.map((mark) => mark.text)
    : Array.from({ length: length + 1 }, (_, count) => String(count));
  const [choices, blank] = [[...known, "?"], (marks.length ? known.at(-1) : known[0]) ?? "?"];
  const text = start?.text.replace(/,not-won$/, "");
  const given = text === undefined ? [] : separator ? text.split(separator) : [...text];
  const counts = fields.map((_, place) => given[place] ?? blank);
  const outcome = wonBox(reading, board, start, () =>
    ["", counts.join(separator)].includes(winText(reading)),
  );
  const [group, isOneKey] = [newId(), choices.every((choice) => choice.length === 1)];
  return {
    size: isOneKey ? fields.length : 0,
    hint: `${isOneKey ? "Choose or type" : "Choose"} the feedback. Use ? if you do not know it.`,
    type(place, key) {
      const choice = choices.find((each) => each.toLowerCase() === key.toLowerCase());
      return choice && `${fields[place]} ${(counts[place] = choice)}`;
    },
    erase: (place) => (counts[place] = blank),
    value: () => ({ text: counts.join(separator), won: outcome.value() }),
    draw(_, changed) {
      const groups = fields.map((label, place) => {
        const radios = choices.map((choice) => {
          const onchange = () => {
            counts[place] = choice;
            changed();
          };
          const [name, checked] = [`${group}-${place}`, counts[place] === choice];
          const radio = h("input", {
            type: "radio",
            name,
            checked,
            onchange,
            "data-key": `${name}-${choice}`,
          });
          return h("label", {}, radio, h("span", {}, choice));
        });
        const name = boards > 1 ? `Board ${board}: ${label.toLowerCase()}` : label;
        return h(
          "div",
          { class: "counts", role: "radiogroup", "aria-label": name },
          h("span", {}, name),
          h("div", {}, radios),
        );
      });
      return [groups, outcome.draw()];
    },
  };
}

/**
 * Asks whether a row won, where a win's feedback can also come from an anagram or a wrong row.
 * @param {Reading} reading
 * @param {number} board
 * @param {v1.Feedback | undefined} start
 * @param {() => boolean} looksWon
 */
function wonBox(reading, board, start, looksWon) {
  const box = h("input", {
    type: "checkbox",
    checked: start?.won ?? reading.feedback.win.length > 0,
    "data-key": `won-${board}`,
  });
  const isAsked = () => reading.feedback.needsWon && looksWon();
  return {
    value: () => (isAsked() ? box.checked : undefined),
    draw: () => isAsked() && checkField("This was the secret", box),
  };
}
