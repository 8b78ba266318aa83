/** Keeps values in the browser, where every tab sees them. Each has a format number. */

import { Notice } from "./notice.js";

const FORMAT = 2;

/** Says so while the browser would not keep some value. */
export const storageNotice = new Notice();

/** @type {Map<string, string | null>} What the browser would not keep lasts until a reload. */
const unsaved = new Map();
/** @type {Map<string, {text: string | null, value: any}>} */
const parsed = new Map();

/**
 * The place of one value.
 * @template Value
 */
export class Slot {
  /** @param {string[]} path */
  constructor(...path) {
    this.key = ["nextprobe", ...path].join("/");
  }

  /**
   * Gives the same object for as long as no tab changes the value.
   * @returns {Value | undefined}
   */
  get() {
    const text = textAt(this.key);
    if (parsed.get(this.key)?.text !== text) parsed.set(this.key, { text, value: parse(text) });
    return parsed.get(this.key)?.value;
  }

  /** @param {Value | undefined} value */
  set(value) {
    const text = value === undefined ? null : JSON.stringify({ format: FORMAT, state: value });
    parsed.set(this.key, { text, value });
    const wasAllSaved = isAllSaved();
    try {
      if (text === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, text);
      unsaved.delete(this.key);
    } catch {
      unsaved.set(this.key, text);
    }
    if (isAllSaved()) storageNotice.clear();
    else if (wasAllSaved)
      storageNotice.showProblem(
        "This browser would not save your changes, so a reload would lose them. " +
          "Its storage is blocked or full, or a word list is too large.",
      );
  }

  /** Gives the value's room back to the browser, and holds the value until a reload. */
  withdraw() {
    unsaved.set(this.key, textAt(this.key));
    localStorage.removeItem(this.key);
  }
}

export const isAllSaved = () => unsaved.size === 0;

/**
 * Calls back whenever another tab may have changed a value.
 * @param {() => void} changed
 */
export function watchOtherTabs(changed) {
  addEventListener("storage", changed);
  addEventListener("pageshow", (event) => event.persisted && changed());
}

/**
 * Uses the browser's storage, and gives nothing where that is blocked.
 * @template Result
 * @param {() => Result} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
function textAt(key) {
  return (unsaved.has(key) ? unsaved.get(key) : ifAllowed(() => localStorage.getItem(key))) ?? null;
}

/** @param {string | null} text */
function parse(text) {
  try {
    const { format, state } = JSON.parse(text ?? "");
    return format === FORMAT ? state : undefined;
  } catch {
    return undefined;
  }
}
