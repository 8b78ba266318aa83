/** Packs a notebook into a link, which has a format number. */

import { Problem, withoutNotes } from "./api.js";

const FORMAT = 1;
const MAX_LINK = 100_000;
const MAX_UNPACKED = 1 << 22;

/**
 * Gives compressed JSON in the Base64 of URLs.
 * @param {object} notebook
 */
export async function pack(notebook) {
  const json = new Blob([JSON.stringify({ format: FORMAT, notebook }, withoutNotes)]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  if (packed.byteLength > MAX_LINK * 0.75 || json.size > MAX_UNPACKED) {
    throw new Problem("This notebook's word list is too large for a link.");
  }
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Reads what `pack` gave. The result may hold anything, so the server has to check it.
 * @param {string} text
 * @returns {Promise<any>}
 */
export async function unpack(text) {
  const shared = await inflate(text).catch(() => undefined);
  if (shared?.format > FORMAT) throw new Problem("This link needs a newer release of nextprobe.");
  if (!shared?.notebook?.game)
    throw new Problem("This link is damaged or cut short. Ask for it again.");
  return shared.notebook;
}

/** @param {string} text */
async function inflate(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_UNPACKED) stream.error(new RangeError("The link holds too much."));
      else stream.enqueue(chunk);
    },
  });
  const json = await new Response(
    packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
  // In the JSON of a message, null is a field that is left out.
  return JSON.parse(json, (key, value) => (value === null ? undefined : withAllLies(key, value)));
}

/**
 * In format 1 a kind of lie that is left out is 0, where in a request it would be the game's own.
 * @param {string} key
 * @param {any} value
 */
export function withAllLies(key, value) {
  return key === "lies" ? { maxWrongRows: 0, marksPerRow: 0, ...value } : value;
}
