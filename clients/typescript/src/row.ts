import { Row } from "./generated/nextprobe/v1/solver.js";

/** A row from text, as in `row("RRGB", "1,1")` or `row("trade", "BYBBG")`. */
export function row(probe: string, feedback: string): Row {
  return Row.fromPartial({ probe: { text: probe }, feedback: { text: feedback } });
}
