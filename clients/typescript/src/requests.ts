import { NextprobeError } from "./errors.js";
import { ENUMS, SCALARS } from "./generated/methods.js";
import * as pb from "./generated/nextprobe/v1/solver.js";

type Check = (value: unknown, path: string) => void;
/** Gives what `fromPartial` makes of a value at one place in a request. */
type Fill = (value: unknown) => any;

/** A row from a probe and its feedback, as in `row("RRGB", "1,1")`, or from `"slate bbgbb"`. */
export function row(text: string, feedback?: string): pb.Row {
  return pb.Row.fromPartial(
    feedback === undefined ? { text } : { probe: { text }, feedback: { text: feedback } },
  );
}

/** Fills in a request's defaults. It refuses what the stubs would silently drop or change. */
export function complete<Request>(
  type: pb.MessageFns<Request>,
  request: pb.DeepPartial<Request>,
): Request {
  messageCheck(type.fromPartial as Fill)(request, "");
  return type.fromPartial(request);
}

function messageCheck(fill: Fill): Check {
  const names = Object.keys(fill({}));
  const checks = new Map(
    names.map((name) => [name, fieldCheck(name, (value) => fill({ [name]: value })[name])]),
  );
  return (message, path) => {
    if (Object.prototype.toString.call(message) !== "[object Object]") {
      throw refusal(path, `must be an object; its fields are: ${listed(names)}`);
    }
    for (const [name, value] of Object.entries(message as object)) {
      const place = path ? `${path}.${name}` : name;
      const check = checks.get(name);
      if (!check) {
        throw refusal(place, `no such field; the fields here are: ${listed(names)}`);
      }
      if (value !== undefined && value !== null) {
        check(value, place);
      }
    }
  };
}

function fieldCheck(name: string, fill: Fill): Check {
  if (!Array.isArray(fill(undefined))) {
    return valueCheck(name, fill);
  }
  const check = valueCheck(name, (item) => fill([item])[0]);
  return (items, path) => {
    if (!Array.isArray(items)) {
      throw refusal(path, "must be an array");
    }
    for (const [index, item] of items.entries()) {
      check(item, `${path}[${index}]`);
    }
  };
}

function valueCheck(name: string, fill: Fill): Check {
  // Only a message is copied. This comes first, as `marks` names both messages and an enum.
  const blank = {};
  if (fill(blank) !== blank) {
    return messageCheck(fill);
  }
  if (ENUMS[name]) {
    return enumCheck(ENUMS[name]);
  }
  return { boolean: checkBoolean, number: checkNumber, string: checkString }[
    SCALARS[name] ?? "string"
  ];
}

function enumCheck(members: Record<string, string>): Check {
  const values = Object.values(members).filter((value) => value !== "UNRECOGNIZED");
  return (value, path) => {
    if (!values.includes(value as string)) {
      throw refusal(path, `${JSON.stringify(value)} is none of: ${listed(values)}`);
    }
  };
}

/** The stubs would send the text "false" as true. */
function checkBoolean(value: unknown, path: string): void {
  if (typeof value !== "boolean") {
    throw refusal(path, "must be true or false");
  }
}

/** A number may be written as text, as in protobuf's JSON. The stubs would send blank text as 0. */
function checkNumber(value: unknown, path: string): void {
  const isNumeral = typeof value === "string" && value.trim() !== "" && !isNaN(Number(value));
  if (typeof value !== "number" && !isNumeral) {
    throw refusal(path, "must be a number");
  }
}

function checkString(value: unknown, path: string): void {
  if (typeof value !== "string" && typeof value !== "number") {
    throw refusal(path, "must be a string");
  }
}

function listed(names: string[]): string {
  return names.join(", ") || "none";
}

function refusal(path: string, problem: string): NextprobeError {
  const message = `${path || "the request"}: ${problem}`;
  return new NextprobeError("INVALID_ARGUMENT", message, { field: path || undefined });
}
