/** Puts the server's numbers and enums into words. */

import { phraseText } from "./api.js";
import { h } from "./dom.js";

/** @param {number} value @param {number} [digits] */
export const decimal = (value, digits = 2) =>
  value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });

/**
 * Only a certainty is shown as 100%, and only a chance of zero as 0%.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 - 1e-9 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {v1.Count | undefined} count */
export function counted(count) {
  if (!count) return "unknown";
  const notation = count.value < 1e12 ? "standard" : "scientific";
  const number = count.value.toLocaleString("en", {
    notation,
    maximumFractionDigits: count.value < 1e12 ? 0 : 1,
  });
  if (count.precision === "PRECISION_AT_LEAST") return `at least ${number}`;
  return count.precision === "PRECISION_ESTIMATE" ? `about ${number}` : number;
}

/**
 * Gives the plausible secrets of a guessed dictionary, or the candidates if there are none.
 * @param {number | undefined} plausible
 * @param {v1.Count | undefined} count
 */
export function secretCount(plausible, count) {
  if (plausible) return `${plausible.toLocaleString("en")} plausible`;
  return plausible === 0 && count?.value ? `${counted(count)} rare` : counted(count);
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name A game's name, such as `word-guess`. */
export const titleOf = (name) => capitalized(name.replaceAll("-", " "));

/**
 * Gives a state's message without any offer to go on, which the page makes a button.
 * @param {{stateMessage: string, statePhrases: v1.Phrase[]}} response
 */
export function withoutOffer({ stateMessage, statePhrases }) {
  const kept = statePhrases.filter((phrase) => !phrase.isOffer);
  const text = kept.map(phraseText).join("");
  return text.trim() || stateMessage;
}

/**
 * Joins alternatives, as in "G, Y or B".
 * @param {string[]} items
 */
export const oneOf = (items) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(items);

/** @param {string[]} warnings */
export function warningList(warnings) {
  const items = [...new Set(warnings)].map((each) => h("li", {}, each));
  return items.length > 0 && h("ul", { class: "warnings", "aria-label": "Warnings" }, items);
}

/** @param {string} text */
export const linesOf = (text) =>
  text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter(Boolean);
