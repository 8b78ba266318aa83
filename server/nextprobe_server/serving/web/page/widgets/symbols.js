/**
 * Draws symbols as the tiles or pegs of their game. Each shows its name, so colour is never the
 * only sign.
 */

import { h } from "../base/dom.js";
import { UNKNOWN, hasMarks, valueName } from "../base/feedback.js";

/** @import { Reading } from "../base/notebook.js" */

const SVG = "http://www.w3.org/2000/svg";
const COLOURS = ["red", "green", "blue", "yellow", "orange", "purple", "white", "black"];

/** The outline, in a box of 24 by 24, and the colour of each symbol that has one of these names. */
const ICONS = new Map([
  ["star", ["M12 2l2.9 6.6 7.1.7-5.4 4.8 1.6 7-6.2-3.7-6.2 3.7 1.6-7L2 9.3l7.1-.7z", "yellow"]],
  ["moon", ["M14 2.5A9.7 9.7 0 1 0 21.5 15 8 8 0 0 1 14 2.5z", "purple"]],
  [
    "leaf",
    [
      "M21 3C9 3 4 8 4 14c0 1.5.4 2.8 1 3.8L3 21l1.5.8 1.8-2.6C7.4 20 9 20.5 10.5 20.5 17 20.5 21 14 21 3z",
      "green",
    ],
  ],
  ["drop", ["M12 2C8 7.5 5 11 5 15a7 7 0 0 0 14 0c0-4-3-7.5-7-13z", "blue"]],
  [
    "sun",
    [
      "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM11 1h2v4h-2zm0 18h2v4h-2zM1 11h4v2H1zm18 0h4v2h-4zM3.5 5L5 3.5l2.8 2.8-1.5 1.5zm12.7 12.7l1.5-1.5 2.8 2.8-1.5 1.5zM19 3.5L20.5 5l-2.8 2.8-1.5-1.5zM6.3 16.2l1.5 1.5L5 20.5 3.5 19z",
      "orange",
    ],
  ],
  [
    "ring",
    ["M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19zm0 4.5a5 5 0 1 1 0 10 5 5 0 0 1 0-10z", "red"],
  ],
]);

/** A longer name is set in smaller type, on as many lines as it needs. */
const LONG_NAME = 6;

/** The classes of Wordle's marks. The style sheet gives each a sign as well as a colour. */
const MARKS = new Map([
  ["MARK_ABSENT", "absent"],
  ["MARK_PRESENT", "present"],
  ["MARK_CORRECT", "correct"],
]);
/** A game's own marks take these colours in turn, except that the mark of a win is green. */
const MARK_COLOURS = ["orange", "blue", "purple", "yellow", "red", "black", "white"];

/**
 * Gives the classes that colour a mark.
 * @param {Reading} reading
 * @param {number | undefined} value
 */
export function markClass({ feedback: { marks, win } }, value) {
  if (value === undefined) return undefined;
  const described = marks[value];
  if (!described) return "unknown";
  const [winning = Infinity] = win;
  const turn = (value > winning ? value - 1 : value) % MARK_COLOURS.length;
  return MARKS.get(described.mark) ?? `own ${value === winning ? "green" : MARK_COLOURS[turn]}`;
}

/**
 * Gives the name that a screen reader says.
 * @param {Reading} reading
 * @param {number} symbol
 */
export function spokenName({ symbols }, symbol) {
  return symbols[symbol]?.aliases[0] ?? symbols[symbol]?.name ?? "";
}

/** @param {Reading} reading @param {number[]} symbols */
export const spokenCode = (reading, symbols) =>
  symbols.map((each) => spokenName(reading, each)).join(" ");

/**
 * Draws a symbol, or an empty place. Screen readers pass over it, so its container needs a label.
 * @param {Reading} reading
 * @param {number | undefined} symbol
 * @param {number} [mark] A value of the game's feedback.
 */
export function symbolNode(reading, symbol, mark) {
  const isPeg = hasPegs(reading);
  const names = symbol === undefined ? undefined : reading.symbols[symbol];
  const known = names ? [names.name, ...names.aliases].map((each) => each.toLowerCase()) : [];
  const [outline, iconColour] = known.map((each) => ICONS.get(each)).find(Boolean) ?? [];
  const byPlace =
    isPeg && symbol !== undefined && !hasColours(reading) ? COLOURS[symbol] : undefined;
  const colour = isPeg
    ? (iconColour ?? COLOURS.find((each) => known.includes(each)) ?? byPlace)
    : undefined;
  const described = reading.feedback.marks[mark ?? UNKNOWN];
  const sign = described && !MARKS.has(described.mark) && described.text;
  const classes = [
    "symbol",
    isPeg ? "peg" : "tile",
    !names && mark === undefined && "empty",
    names && names.name.length > LONG_NAME && "long",
    outline && "icon",
    colour,
    markClass(reading, mark),
  ];
  return h(
    "span",
    { class: classes.filter(Boolean).join(" "), "aria-hidden": true },
    outline && icon(outline),
    names && h("bdi", {}, names.name),
    sign && h("small", { class: [...sign].length > 1 ? "caption" : "sign" }, sign),
  );
}

/**
 * Draws a probe or a secret.
 * @param {Reading} reading
 * @param {number[]} symbols
 * @param {number[]} [marks]
 */
export function codeNode(reading, symbols, marks = []) {
  const words = symbols.map((each, place) => {
    const mark = marks[place];
    const name = spokenName(reading, each);
    return mark === undefined ? name : `${name} ${valueName(reading, mark, place)}`;
  });
  const label = words.join(marks.length ? ", " : " ");
  const nodes = symbols.map((each, place) => symbolNode(reading, each, marks[place]));
  return h("span", { class: "code", role: "img", "aria-label": label }, nodes);
}

/** @param {Reading} reading */
function hasPegs(reading) {
  if (reading.hasWords || hasMarks(reading)) return false;
  return reading.symbols.length <= COLOURS.length || hasColours(reading);
}

/** @param {Reading} reading */
function hasColours({ symbols }) {
  return symbols.some(({ name, aliases }) =>
    [name, ...aliases].some((each) => COLOURS.includes(each.toLowerCase())),
  );
}

/** @param {string} outline */
function icon(outline) {
  const [picture, path] = [
    document.createElementNS(SVG, "svg"),
    document.createElementNS(SVG, "path"),
  ];
  picture.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", outline);
  picture.append(path);
  return picture;
}
