import type { Details } from "./details.js";

/** These are in the order of their numbers, which gRPC and Connect share. */
const STATUSES = [
  "OK",
  "CANCELLED",
  "UNKNOWN",
  "INVALID_ARGUMENT",
  "DEADLINE_EXCEEDED",
  "NOT_FOUND",
  "ALREADY_EXISTS",
  "PERMISSION_DENIED",
  "RESOURCE_EXHAUSTED",
  "FAILED_PRECONDITION",
  "ABORTED",
  "OUT_OF_RANGE",
  "UNIMPLEMENTED",
  "INTERNAL",
  "UNAVAILABLE",
  "DATA_LOSS",
  "UNAUTHENTICATED",
] as const;

type Status = (typeof STATUSES)[number];

/** A call that got no answer. Its `message` is written for people. */
export class NextprobeError extends Error {
  override readonly name = "NextprobeError";
  /** The name of the gRPC status, such as "INVALID_ARGUMENT". */
  readonly code: Status;
  /** The path of the request's field at fault, such as `notebook.rows[0].probe`, if one is. */
  readonly field: string | undefined;
  /** How long a busy server asks the caller to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(code: Status, message: string, details: Details = {}) {
    super(message);
    this.code = code;
    this.field = details.field;
    this.retryAfterMs = details.retryAfterMs;
  }
}

export function errorOf(
  status: number,
  message: string,
  address: string,
  details: Details = {},
): NextprobeError {
  const code = STATUSES[status] ?? "UNKNOWN";
  const where = code === "UNAVAILABLE" ? `cannot reach a nextprobe server at ${address}: ` : "";
  return new NextprobeError(code, where + message, details);
}
