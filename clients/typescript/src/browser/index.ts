export type { CallOptions, CommonOptions as ClientOptions } from "../calls.js";
export { NextprobeError } from "../errors.js";
export { row } from "../requests.js";
export { Client } from "./client.js";
