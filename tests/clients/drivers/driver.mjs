// Makes each call that a line of standard input describes. See ../conftest.py.
import { createInterface } from "node:readline";
import { inspect } from "node:util";

import { Client, NextprobeError, row } from "../../../clients/typescript/dist/index.js";
import * as pb from "../../../clients/typescript/dist/v1.js";

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await obey(JSON.parse(line))));
}

async function obey(order) {
  let client;
  try {
    const { token, tls, caFile, timeoutMs } = order;
    client = new Client(order.address, { token, tls, caFile, timeoutMs });
  } catch (error) {
    return { refusal: show(error) };
  }
  const messages = [];
  try {
    await call(client, order, messages);
    return { messages, printed: show(client) };
  } catch (error) {
    if (error.name === "TimeoutError") return { messages, aborted: true };
    if (!(error instanceof NextprobeError)) throw error;
    const { code, message, field = "", retryAfterMs = 0 } = error;
    const printed = show([client, error]);
    return { messages, printed, error: { code, message, field, retryAfterMs } };
  } finally {
    client.close();
  }
}

// An order's `plain` is a request as a user would write it, and replaces the encoded one.
async function call(client, order, messages) {
  const { rpc, request, plain, rows, take, callTimeoutMs, abortAfterMs } = order;
  const read = (type) => {
    const message = plain ?? type.decode(Buffer.from(request, "base64"));
    rows?.forEach((text) => message.notebook.rows.push(row(text)));
    return message;
  };
  const options = {
    timeoutMs: callTimeoutMs,
    signal: abortAfterMs && AbortSignal.timeout(abortAfterMs),
  };
  if (rpc === "Candidates") {
    for await (const code of client.candidates(read(pb.ListCandidatesRequest), options)) {
      if (messages.push(encode(pb.Code, code)) === take) break;
    }
  } else {
    const method = rpc[0].toLowerCase() + rpc.slice(1);
    const response = await client[method](read(pb[`${rpc}Request`]), options);
    messages.push(encode(pb[`${rpc}Response`], response));
  }
}

function encode(type, message) {
  return Buffer.from(type.encode(message).finish()).toString("base64");
}

function show(value) {
  return inspect(value, { depth: null, showHidden: true });
}
