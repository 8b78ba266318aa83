export type { CallOptions } from "./calls.js";
export { Client, type ClientOptions } from "./client.js";
export { NextprobeError } from "./errors.js";
export { row } from "./requests.js";
