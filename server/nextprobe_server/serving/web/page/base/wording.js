/** Puts the server's numbers and enums into words. */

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

/** @param {string} name A game's name, such as `word-guess`. */
export const titleOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

/** The server ends a message with this where one more wrong row would let the game go on. */
export const OFFER = /\s*To go on with ([\w ]+) allowed, set lies\.max_wrong_rows to (\d+)\./;

/** @param {string} message */
export const withoutOffer = (message) => message.replace(OFFER, "");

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
