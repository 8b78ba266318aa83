/** Calls the server's public HTTP API, and turns each failure into a plain message. */

import { labelOf, settingOf } from "./labels.js";
import { askForToken, savedToken } from "./token.js";

/** A failure whose message is meant for the player. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {boolean} [mayPass] Whether the same request may work later.
   */
  constructor(message, mayPass = false) {
    super(message);
    this.mayPass = mayPass;
  }
}

/** A change was not made, because another came first. */
export class Outdated extends Problem {
  constructor() {
    super("The game changed meanwhile, so do this again.");
  }
}

/** @typedef {{message: string, field?: string, phrases?: Partial<v1.Phrase>[]}} Refusal */

const DOWN = "The server cannot be reached. Check that it is running.";

/**
 * Leaves a game's `notes` out of JSON, as they are the page's own.
 * @param {string} key
 * @param {unknown} value
 */
export const withoutNotes = (key, value) => (key === "notes" ? undefined : value);

/**
 * Never returns once the signal has aborted, so a late answer cannot replace a newer one.
 * @template {keyof v1.Rpcs} Rpc
 * @param {Rpc} rpc
 * @param {v1.Given<v1.Rpcs[Rpc][0]>} request
 * @param {AbortSignal} signal
 * @returns {Promise<v1.Rpcs[Rpc][1]>}
 */
export async function call(rpc, request, signal) {
  for (;;) {
    const token = savedToken();
    const headers = {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    const options = {
      method: "POST",
      headers,
      body: JSON.stringify(request, withoutNotes),
      signal,
    };
    const response = await fetch(`nextprobe.v1.SolverService/${rpc}`, options).catch(
      () => undefined,
    );
    const body = await response?.json().catch(() => undefined);
    signal.throwIfAborted();
    if (response?.ok && body) return body;
    if (response?.status !== 401) throw problemOf(response, body);
    if (savedToken() === token && !(await askForToken(Boolean(token)))) {
      throw new Problem("This server needs a token.", true);
    }
  }
}

/**
 * @param {Response | undefined} response
 * @param {Refusal | undefined} refusal The server's own, which a proxy's error lacks.
 */
function problemOf(response, refusal) {
  if (response?.status === 413)
    return new Problem("This is more than the server takes. Use a shorter word list.");
  if (response?.status === 429) {
    const seconds = Number(response.headers.get("Retry-After")) || 1;
    return new Problem(`The server is busy. Try again in ${seconds} s.`, true);
  }
  if (!response || !refusal?.message || response.status === 503) return new Problem(DOWN, true);
  return new Problem(inPlainWords(refusal), response.status >= 500);
}

/**
 * Words a refusal without the paths of fields, which a player never sees.
 * @param {Refusal} refusal
 */
function inPlainWords({ message, field = "", phrases = [] }) {
  const problem = phrases.map(phraseText).join("") || message;
  const place = placeOf(field);
  const text = place ? `${place}: ${problem}` : problem;
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** @param {Partial<v1.Phrase>} phrase */
export function phraseText({ text, field, value }) {
  if (!field) return text;
  return value ? settingOf(field, value) : `“${labelOf(field)}”`;
}

/**
 * Gives "row 2" for `notebook.rows[1].probe`, and a rule's label for its path.
 * @param {string} path
 */
function placeOf(path) {
  const [, item, index] = /\b(row|constraint)s\[(\d+)\]/.exec(path) ?? [];
  return item ? `${item} ${Number(index) + 1}` : labelOf(path);
}
