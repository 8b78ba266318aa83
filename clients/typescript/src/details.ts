// Neither transport decodes an error's details. The two values that the server puts there are read
// by their field numbers, which spares the package the stubs of google.rpc.
import { BinaryReader } from "@bufbuild/protobuf/wire";

export interface Details {
  field?: string;
  retryAfterMs?: number;
}

const STATUS = { details: 3 };
const ANY = { typeUrl: 1, value: 2 };
const BAD_REQUEST = { fieldViolations: 1 };
const FIELD_VIOLATION = { field: 1 };
const RETRY_INFO = { retryDelay: 1 };
const DURATION = { seconds: 1, nanos: 2 };

/** Reads a serialized google.rpc.Status, which is how gRPC sends the details. */
export function detailsOfStatus(status: Uint8Array): Details {
  return merged(() =>
    readersOf(status, STATUS.details).map((reader) => {
      const any = reader.bytes();
      return readDetail(textOf(any, ANY.typeUrl), bytesOf(any, ANY.value));
    }),
  );
}

/** Reads serialized messages beside the names of their types, which is how Connect sends them. */
export function detailsOfList(list: { type: string; value: Uint8Array }[]): Details {
  return merged(() => list.map(({ type, value }) => readDetail(type, value)));
}

function merged(read: () => Details[]): Details {
  try {
    return Object.assign({}, ...read());
  } catch {
    return {}; // Details that a proxy has garbled must not hide the status.
  }
}

function readDetail(type: string, value: Uint8Array): Details {
  switch (type.split("/").at(-1)) {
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
