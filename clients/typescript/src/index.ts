export { type CallOptions, Client, type ClientOptions } from "./client.js";
export { NextprobeError } from "./errors.js";
export { row } from "./requests.js";
