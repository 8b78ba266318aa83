// Connect's transport takes messages of its own kind, and ours are already encoded. So each travels
// as an empty message, which keeps every field that it does not know and writes it out unchanged.
import { create, createFileRegistry, fromBinary, toBinary } from "@bufbuild/protobuf";
import type { DescMethodUnary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import { createConnectTransport } from "@connectrpc/connect-web";

import type { Call } from "../calls.js";
import { RPCS, SERVICE } from "../generated/methods.js";

/** Makes one attempt at a call, and rejects with a `ConnectError`. */
export type Transport = (call: Call<unknown>) => Promise<Uint8Array>;

export function openTransport(baseUrl: string, headers: Record<string, string>): Transport {
  const transport = createConnectTransport({ baseUrl, useBinaryFormat: true });
  const methods = describeMethods();
  return async ({ path, request, deadline, signal }) => {
    const method = methods.get(nameOf(path))!;
    const left = Math.max(Math.ceil(deadline - Date.now()), 1);
    const timeoutMs = left === Infinity ? undefined : left;
    const input = fromBinary(method.input, request);
    const { message } = await transport.unary(method, signal, timeoutMs, headers, input);
    return toBinary(method.output, message);
  };
}

function describeMethods(): Map<string, DescMethodUnary> {
  const dot = SERVICE.lastIndexOf(".");
  const [scope, name] = [SERVICE.slice(0, dot), SERVICE.slice(dot + 1)];
  const types = { inputType: `.${scope}.Encoded`, outputType: `.${scope}.Encoded` };
  const method = Object.values(RPCS).map(({ path }) => ({ name: nameOf(path), ...types }));
  const file = create(FileDescriptorProtoSchema, {
    name: "encoded.proto",
    syntax: "proto3",
    package: scope,
    messageType: [{ name: "Encoded" }],
    service: [{ name, method }],
  });
  const { methods } = createFileRegistry(file, () => undefined).getService(SERVICE)!;
  return new Map(methods.map((each) => [each.name, each as DescMethodUnary]));
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
