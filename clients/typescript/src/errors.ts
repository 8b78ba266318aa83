import { type ServiceError, status } from "@grpc/grpc-js";

import { type Details, readDetails } from "./details.js";

/** A call that got no answer. Its `message` is written for people. */
export class NextprobeError extends Error {
  override readonly name = "NextprobeError";
  /** The name of the gRPC status, such as "INVALID_ARGUMENT". */
  readonly code: keyof typeof status;
  /** The path of the request's field at fault, such as `notebook.rows[0].probe`, if one is. */
  readonly field: string | undefined;
  /** How long a busy server asks the caller to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(code: keyof typeof status, message: string, details: Details = {}) {
    super(message);
    this.code = code;
    this.field = details.field;
    this.retryAfterMs = details.retryAfterMs;
  }
}

export function errorOf(failure: ServiceError, address: string): NextprobeError {
  const code = (status[failure.code] ?? "UNKNOWN") as keyof typeof status;
  const where = code === "UNAVAILABLE" ? `cannot reach a nextprobe server at ${address}: ` : "";
  return new NextprobeError(code, where + failure.details, readDetails(failure.metadata));
}
