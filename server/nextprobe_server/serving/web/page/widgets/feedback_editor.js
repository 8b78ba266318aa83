/** Draws the row being entered: its probe, with marks on its tiles or counts below it. */

import { checkField, pictureButton, toolbar } from "../base/controls.js";
import { h } from "../base/dom.js";
import { UNKNOWN, choicesAt, hasMarks, valueName, valueText } from "../base/feedback.js";
import { capitalized, oneOf } from "../base/wording.js";
import { canTypeFeedback } from "./keys.js";
import { spokenCode, spokenName, symbolNode } from "./symbols.js";

/** @import { Reading } from "../base/notebook.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {(change: (draft: Draft) => void) => void} Edit */

/**
 * @param {Reading} reading
 * @param {boolean[]} boards For each board, whether it takes feedback.
 * @param {Draft} draft
 * @param {Edit} edit
 */
export function draftNode(reading, boards, draft, edit) {
  const isOnTiles = hasMarks(reading) && boards.length > 0;
  const isSeveral = boards.length > 1;
  const editors = boards.map(
    (isOpen, board) =>
      isOpen &&
      h(
        "div",
        {},
        isSeveral && h("div", { class: "hint" }, `Board ${board + 1}`),
        (isOnTiles ? markTiles : countChoices)(reading, board, draft, edit),
        wonBox(board, draft, edit),
      ),
  );
  return [
    !isOnTiles && probeNode(reading, draft.symbols),
    h("div", { class: isSeveral ? "by-board" : "" }, editors),
  ];
}

/**
 * The keys that give the next tile its mark.
 * @param {Reading} reading
 * @param {Draft} draft
 * @param {(value: number) => void} give
 */
export function markKeys(reading, draft, give) {
  if (!hasMarks(reading)) return undefined;
  const keys = choicesAt(reading, 0).map((value) => {
    const name = valueName(reading, value, 0);
    const text = valueText(reading, value);
    const face = [
      symbolNode(reading, undefined, value),
      name !== text && value !== UNKNOWN && h("span", {}, name),
    ];
    return pictureButton(face, `Mark ${name}`, () => give(value), {
      "data-key": `give-${value}`,
      "data-repeats": true,
      disabled: !draft.isFull,
      title: reading.feedback.marks[value]?.meaning,
    });
  });
  return toolbar({ class: "mark-keys marks", "aria-label": "Marks" }, keys);
}

/** @param {Reading} reading */
export function feedbackHint(reading) {
  const { marks } = reading.feedback;
  const canType = canTypeFeedback(reading);
  if (!marks.length)
    return `${canType ? "Choose or type" : "Choose"} each count, or ? if you do not know it.`;
  const keys = oneOf(marks.map(({ text }) => text));
  return `Tap each mark or its tile${canType ? `, or type ${keys}` : ""}.`;
}

/** @param {Reading} reading @param {number[]} symbols */
function probeNode(reading, symbols) {
  const places = Array.from({ length: reading.rules.length }, (_, place) =>
    symbolNode(reading, symbols[place]),
  );
  const label = symbols.length ? spokenCode(reading, symbols) : "No symbols yet";
  return h("div", { class: "code", role: "img", "aria-label": label }, places);
}

/** @param {Reading} reading @param {number} board @param {Draft} draft @param {Edit} edit */
function markTiles(reading, board, draft, edit) {
  const { symbols, next } = draft;
  const choices = choicesAt(reading, 0);
  const where = reading.rules.boards > 1 ? `Board ${board + 1}, position` : "Position";
  const tiles = draft.values(board).map((value, place) => {
    const symbol = symbols[place];
    if (symbol === undefined) return symbolNode(reading, symbol);
    const following = choices[value === null ? 0 : (choices.indexOf(value) + 1) % choices.length];
    const mark = value === null ? "no mark yet" : valueName(reading, value, place);
    return pictureButton(
      symbolNode(reading, symbol, value ?? undefined),
      `${where} ${place + 1}: ${spokenName(reading, symbol)}, ${mark}`,
      () => edit((each) => each.setValue(board, place, following ?? UNKNOWN)),
      {
        class: next?.board === board && next.place === place ? "next" : undefined,
        "data-key": `mark-${board}-${place}`,
        "data-repeats": true,
      },
    );
  });
  return h("div", { class: "code" }, tiles);
}

/** @param {Reading} reading @param {number} board @param {Draft} draft @param {Edit} edit */
function countChoices(reading, board, draft, edit) {
  const values = draft.values(board);
  return reading.feedback.counts.map(({ name, meaning }, place) => {
    const group = `count-${board}-${place}`;
    const radios = choicesAt(reading, place).map((value) => {
      const radio = h("input", {
        type: "radio",
        name: group,
        checked: values[place] === value,
        onchange: () => edit((each) => each.setValue(board, place, value)),
        "data-key": `${group}-${value}`,
      });
      return h("label", {}, radio, h("span", {}, valueText(reading, value)));
    });
    const label = reading.rules.boards > 1 ? `Board ${board + 1}: ${name}` : capitalized(name);
    return h(
      "div",
      { class: "counts", role: "radiogroup", "aria-label": label },
      h("span", { title: meaning }, capitalized(name)),
      h("div", {}, radios),
    );
  });
}

/**
 * Asks whether a row won, where a win's feedback can also come from an anagram or a wrong row.
 * @param {number} board
 * @param {Draft} draft
 * @param {Edit} edit
 */
function wonBox(board, draft, edit) {
  const checked = draft.won(board);
  const box = h("input", {
    type: "checkbox",
    checked,
    onchange: () => edit((each) => each.setWon(board, !checked)),
    "data-key": `won-${board}`,
  });
  return checked !== undefined && checkField("This was the secret", box);
}
