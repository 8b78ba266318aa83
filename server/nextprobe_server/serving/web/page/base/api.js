/** Calls the server's public HTTP API, and turns each failure into a plain message. */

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

const DOWN = "The server cannot be reached. Check that it is running.";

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
    const options = { method: "POST", headers, body: JSON.stringify(request), signal };
    const response = await fetch(`nextprobe.v1.SolverService/${rpc}`, options).catch(
      () => undefined,
    );
    const body = await response?.json().catch(() => undefined);
    signal.throwIfAborted();
    if (response?.ok && body) return body;
    if (response?.status !== 401) throw problemOf(response, body?.message);
    if (savedToken() === token && !(await askForToken(Boolean(token)))) {
      throw new Problem("This server needs a token.", true);
    }
  }
}

/**
 * @param {Response | undefined} response
 * @param {string | undefined} message The server's own, which a proxy's error lacks.
 */
function problemOf(response, message) {
  if (response?.status === 413)
    return new Problem("This is more than the server takes. Use a shorter word list.");
  if (response?.status === 429) {
    const seconds = Number(response.headers.get("Retry-After")) || 1;
    return new Problem(`The server is busy. Try again in ${seconds} s.`, true);
  }
  if (!response || !message || response.status === 503) return new Problem(DOWN, true);
  return new Problem(inPlainWords(message), response.status >= 500);
}

/**
 * The server starts a message with the path of a field, which a player never sees. This keeps only
 * the "row 2" of `notebook.rows[1] (row 2):`, and the "max probes" of `game.rules.max_probes:`.
 * @param {string} message
 */
function inPlainWords(message) {
  const [start = "", path = "", place] =
    /^([a-z][\w.[\]]*)(?: \(([\w ,]+)\))?: /.exec(message) ?? [];
  const name =
    place ??
    path.match(/[a-z_]+/g)?.findLast((part) => !["notebook", "game", "text"].includes(part));
  const text = (name ? `${name.replaceAll("_", " ")}: ` : "") + message.slice(start.length);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}
