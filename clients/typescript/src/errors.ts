import { BinaryReader } from "@bufbuild/protobuf/wire";
import { type Metadata, type ServiceError, status } from "@grpc/grpc-js";

interface Details {
  field?: string;
  retryAfterMs?: number;
}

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

// grpc-js does not decode a status's details. The two values that the server puts there are read
// by their field numbers, which spares the package the stubs of google.rpc.
const STATUS = { details: 3 };
const ANY = { typeUrl: 1, value: 2 };
const BAD_REQUEST = { fieldViolations: 1 };
const FIELD_VIOLATION = { field: 1 };
const RETRY_INFO = { retryDelay: 1 };
const DURATION = { seconds: 1, nanos: 2 };

function readDetails(metadata: Metadata): Details {
  try {
    const [status] = metadata.get("grpc-status-details-bin") as Buffer[];
    const details = status ? readersOf(status, STATUS.details) : [];
    return Object.assign({}, ...details.map((detail) => readDetail(detail.bytes())));
  } catch {
    return {}; // Details that a proxy has garbled must not hide the status.
  }
}

function readDetail(any: Uint8Array): Details {
  const value = bytesOf(any, ANY.value);
  switch (textOf(any, ANY.typeUrl).split("/").at(-1)) {
    case "google.rpc.BadRequest": {
      const violation = bytesOf(value, BAD_REQUEST.fieldViolations);
      return { field: textOf(violation, FIELD_VIOLATION.field) || undefined };
    }
    case "google.rpc.RetryInfo": {
      const delay = bytesOf(value, RETRY_INFO.retryDelay);
      const seconds = numberOf(delay, DURATION.seconds);
      return { retryAfterMs: seconds * 1000 + numberOf(delay, DURATION.nanos) / 1e6 };
    }
    default:
      return {};
  }
}

function bytesOf(message: Uint8Array, field: number): Uint8Array {
  return readersOf(message, field)[0]?.bytes() ?? new Uint8Array();
}

function textOf(message: Uint8Array, field: number): string {
  return readersOf(message, field)[0]?.string() ?? "";
}

function numberOf(message: Uint8Array, field: number): number {
  return Number(readersOf(message, field)[0]?.int64() ?? 0);
}

/** A reader at each value of a field. */
function readersOf(message: Uint8Array, field: number): BinaryReader[] {
  const reader = new BinaryReader(message);
  const found = [];
  while (reader.pos < reader.len) {
    const [number, type] = reader.tag();
    const value = reader.skip(type, number);
    if (number === field) {
      found.push(new BinaryReader(value));
    }
  }
  return found;
}
