/** The row being entered, and what each key does to it. It holds only what the player gave. */

import {
  choicesAt,
  feedbackText,
  hasMarks,
  looksWon,
  valueCount,
  valueText,
  valuesOf,
} from "../base/feedback.js";
import { oneOf } from "../base/wording.js";
import { symbolOf, valueOf } from "./keys.js";

/** @import { Feedback, Reading } from "../base/notebook.js" */

/**
 * A key of a real keyboard, such as `a`, `Enter` or `Backspace`, or one on the screen.
 * @typedef {string | {symbol: number} | {value: number}} Input
 */

/** People type these between a probe and its feedback, and between counts and boards. */
const SEPARATORS = " ,=:/";

const blank = () => ({
  /** @type {string[]} The probe. Names still mean the same after the symbols change. */
  names: [],
  /** @type {Record<string, number>} The values that were entered, by `placeName`. */
  values: {},
  /** @type {Record<number, boolean>} Whether each board was won, where that was asked. */
  won: {},
  /** The index of the place that the next key fills. */
  cursor: 0,
  /**
   * @type {string[] | null} The keys since a whole probe was offered. They are its feedback while
   *   they can be, and otherwise the start of another probe.
   */
  sinceOffer: null,
  /** More was typed than the row holds, so its values may have shifted. */
  hasOverflowed: false,
  /** @type {Input[] | null} From when the row is sent until it is taken, input is for the next. */
  ahead: null,
});

/** @param {number} board @param {number} place */
const placeName = (board, place) => `${board}:${place}`;

export class Draft {
  #reading;
  #boards;
  #data = blank();

  /**
   * @param {Reading} reading
   * @param {boolean[]} boards For each board, whether it takes feedback.
   * @param {any} kept What `toJSON` gave. It is dropped if it does not suit the game.
   */
  constructor(reading, boards, kept) {
    this.#reading = reading;
    this.#boards = boards;
    if (kept?.form !== this.#form) return;
    this.#data = { ...blank(), ...structuredClone(kept) };
    if (this.symbols.includes(-1)) this.clear();
  }

  toJSON() {
    return { ...this.#data, form: this.#form };
  }

  get #form() {
    const { rules, feedback } = this.#reading;
    return `${rules.length} ${rules.boards} ${feedback.summary}`;
  }

  /** Each place of the feedback, in the order of typing. */
  get #places() {
    const length = valueCount(this.#reading);
    return this.#boards.flatMap((isOpen, board) =>
      isOpen ? Array.from({ length }, (_, place) => ({ board, place })) : [],
    );
  }

  get symbols() {
    const { symbols } = this.#reading;
    return this.#data.names.map((name) => symbols.findIndex((each) => each.name === name));
  }

  get text() {
    return this.#data.names.join("");
  }

  get isFull() {
    return this.#data.names.length === this.#reading.rules.length;
  }

  /** The place that the next key fills, if it is one of the feedback. */
  get next() {
    return this.isFull ? this.#places[this.#data.cursor] : undefined;
  }

  get ahead() {
    return this.#data.ahead;
  }

  set ahead(inputs) {
    this.#data.ahead = inputs;
  }

  /** @param {number} board */
  values(board) {
    const length = valueCount(this.#reading);
    return Array.from({ length }, (_, place) => this.#data.values[placeName(board, place)] ?? null);
  }

  /**
   * Says whether a board was won, where its values cannot tell.
   * @param {number} board
   */
  won(board) {
    const { needsWon, win } = this.#reading.feedback;
    const isAsked = needsWon && (!win.length || looksWon(this.#reading, this.values(board)));
    return isAsked ? (this.#data.won[board] ?? win.length > 0) : undefined;
  }

  /** @returns {Feedback[]} */
  feedbacks() {
    return this.#boards.map((isOpen, board) => {
      const values = this.values(board).filter((value) => value !== null);
      return isOpen ? { text: feedbackText(this.#reading, values), won: this.won(board) } : {};
    });
  }

  clear() {
    this.#data = blank();
  }

  /**
   * Starts from a whole probe, which typing another replaces.
   * @param {number[]} symbols
   * @param {Feedback[]} [feedbacks]
   */
  offer(symbols, feedbacks = []) {
    this.clear();
    for (const symbol of symbols) this.addSymbol(symbol);
    feedbacks.forEach((feedback, board) => {
      const values = valuesOf(this.#reading, feedback);
      values.forEach((value, place) => (this.#data.values[placeName(board, place)] = value));
      if (feedback.won !== undefined) this.setWon(board, feedback.won);
    });
    this.reopen();
  }

  /** Lets a row that was refused be mended, from its first gap, or typed anew. */
  reopen() {
    const cursor = Math.max(this.#gapFrom(0), 0);
    const sinceOffer = this.isFull ? [] : null;
    this.#data = { ...this.#data, cursor, sinceOffer, hasOverflowed: false, ahead: null };
  }

  /** Says why the row cannot be sent, if it cannot. */
  objection() {
    const { rules, feedback } = this.#reading;
    if (!this.isFull) return `Enter all ${rules.length} symbols first.`;
    const gap = this.#places[this.#gapFrom(0)];
    if (gap) {
      const count = feedback.counts[gap.place];
      const what = count ? `The count “${count.name}”` : `The mark of position ${gap.place + 1}`;
      const where = rules.boards > 1 ? ` on board ${gap.board + 1}` : "";
      return `${what}${where} is missing. Give ? if you do not know it.`;
    }
    if (this.#data.hasOverflowed)
      return "More was typed than the row holds. Check the row, and send it again.";
    return undefined;
  }

  /** @param {number} symbol */
  addSymbol(symbol) {
    if (this.#data.sinceOffer) this.clear();
    const name = this.#reading.symbols[symbol]?.name;
    if (name !== undefined && !this.isFull) this.#data.names.push(name);
  }

  /**
   * Fills the next place, or leaves it empty. After a gap, the cursor goes to the next gap.
   * @param {number | undefined} value
   */
  addValue(value) {
    const { next } = this;
    if (!next) return;
    const { values, cursor } = this.#data;
    const name = placeName(next.board, next.place);
    const following = name in values ? cursor + 1 : this.#gapFrom(cursor + 1);
    if (value === undefined) delete values[name];
    else values[name] = value;
    this.#data.cursor = following < 0 ? this.#places.length : following;
  }

  /** @param {number} board @param {number} place @param {number} value */
  setValue(board, place, value) {
    if (this.next?.board === board && this.next.place === place) this.addValue(value);
    else this.#data.values[placeName(board, place)] = value;
  }

  /** @param {number} board @param {boolean} won */
  setWon(board, won) {
    this.#data.won[board] = won;
  }

  erase() {
    const data = this.#data;
    data.hasOverflowed = false;
    data.cursor = Math.min(data.cursor, this.#places.length);
    const last = data.cursor > 0 && this.#places[--data.cursor];
    if (last) {
      delete data.values[placeName(last.board, last.place)];
      data.sinceOffer?.pop();
      return;
    }
    data.sinceOffer = null;
    data.names.pop();
    if (!data.names.length) this.clear();
  }

  /**
   * Takes a key as a symbol until the probe is full, and then as feedback. A key that is no value
   * leaves a gap, so that the later ones do not shift.
   * @param {string} key
   * @returns {string | undefined} What was wrong with the key.
   */
  type(key) {
    const reading = this.#reading;
    const { sinceOffer } = this.#data;
    const { next } = this;
    const symbol = symbolOf(reading, key);
    const value = next && valueOf(reading, next.place, key);
    const mayBeSymbol = symbol >= 0 && (!this.isFull || sinceOffer);
    if (SEPARATORS.includes(key) && value === undefined && !mayBeSymbol) return undefined;
    if (sinceOffer && value === undefined && symbolOf(reading, sinceOffer[0] ?? key) >= 0) {
      this.clear();
      return [...sinceOffer, key].map((each) => this.type(each)).at(-1);
    }
    sinceOffer?.push(key);
    if (!this.isFull) {
      this.addSymbol(symbol);
      return symbol < 0 ? `“${key}” is no symbol that can be typed in this game.` : undefined;
    }
    if (!next) {
      this.#data.hasOverflowed = this.#places.length > 0;
      return "The row is full.";
    }
    this.addValue(value);
    if (value !== undefined) return undefined;
    const texts = choicesAt(reading, next.place).map((each) => valueText(reading, each));
    return `“${key}” is no ${hasMarks(reading) ? "mark" : "count"}. Give ${oneOf(texts)}.`;
  }

  /**
   * Gives the index of the first place without a value, or -1.
   * @param {number} start
   */
  #gapFrom(start) {
    return this.#places.findIndex(
      ({ board, place }, at) => at >= start && !(placeName(board, place) in this.#data.values),
    );
  }
}
