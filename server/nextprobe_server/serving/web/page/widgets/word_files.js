/** Reads the word files that a player chooses. The server decides what is in them. */

import { Problem, call } from "../base/api.js";
import { read } from "../base/notebook.js";

const MAX_FILE_BYTES = 1 << 24;
/** The server lowers this to its own limit. */
const PAGE_SIZE = 1_000_000;

/**
 * Names where a game's own words came from. Those of a link have no file's name.
 * @param {import("../base/notebook.js").Game} game
 */
export function loadedFiles({ rules, notes }) {
  const { text, secrets, extraProbes } = rules?.words ?? {};
  const unnamed = "a loaded list";
  return {
    secrets: text || secrets?.length ? (notes?.wordFile ?? unnamed) : "",
    probes: extraProbes?.length ? (notes?.probeFile ?? unnamed) : "",
  };
}

/** @param {File} file */
export async function textOf(file) {
  if (file.size > MAX_FILE_BYTES) throw new Problem(`${file.name} is larger than 16 MiB.`);
  if (!file.size) throw new Problem(`${file.name} is empty.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Problem(
      `${file.name} could not be read as UTF-8 text. Save it as that, and choose it again.`,
    );
  }
}

/**
 * Lists a file's words of a game's length, as the candidates of a game that has no other rule.
 * @param {File} file
 * @param {import("../base/notebook.js").Game} game
 * @param {AbortSignal} signal
 */
export async function wordsOf(file, game, signal) {
  const { length, alphabet, ignoreAccents } = (await read({ game }, signal)).rules;
  const areLetters = alphabet.every((name) => /^\p{L}/u.test(name));
  const rules = {
    length,
    ignoreAccents,
    alphabet: areLetters ? [] : alphabet,
    words: { text: await textOf(file) },
  };
  const request = { notebook: { game: { rules } }, pageSize: PAGE_SIZE, pageToken: "" };
  const pages = [];
  do {
    const page = await call("ListCandidates", request, signal);
    pages.push(page.candidates.map((code) => code.text));
    request.pageToken = page.nextPageToken;
  } while (request.pageToken);
  return pages.flat();
}
