import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";

import * as grpc from "@grpc/grpc-js";

import { SolverServiceClient } from "./generated/nextprobe/v1/solver.js";

// No RPC has side effects, so any may be sent again.
const RETRIES = {
  name: [{ service: SolverServiceClient.serviceName }],
  retryPolicy: {
    retryableStatusCodes: ["UNAVAILABLE"],
    maxAttempts: 5,
    initialBackoff: "0.25s",
    backoffMultiplier: 2,
    maxBackoff: "1s",
  },
};

const OPTIONS: grpc.ChannelOptions = {
  "grpc.service_config": JSON.stringify({ methodConfig: [RETRIES] }),
  // Only that of DNS.
  "grpc.service_config_disable_resolution": 1,
  // gRPC would not retry a request of more than 1 MiB, such as one with a long word list.
  "grpc.per_rpc_retry_buffer_size": 16 * 2 ** 20,
  // A retry does not reconnect. The channel does, at a pace that would slow to two minutes.
  "grpc.initial_reconnect_backoff_ms": 100,
  "grpc.max_reconnect_backoff_ms": 500,
  // A full page of long codes can pass gRPC's default of 4 MiB.
  "grpc.max_receive_message_length": -1,
};

export function openChannel(address: string, tls: boolean, caFile?: string): grpc.Client {
  if (!address || /^https?:\/\//.test(address)) {
    throw new TypeError("the address must be HOST:PORT, with no http:// or https://");
  }
  const roots = caFile === undefined ? null : readRoots(caFile);
  const { createSsl, createInsecure } = grpc.credentials;
  return new grpc.Client(address, tls || roots ? createSsl(roots) : createInsecure(), OPTIONS);
}

/** The check is made here because gRPC's own would quote the token. */
export function metadataFor(token: string): grpc.Metadata {
  if (!/^[!-~]*$/.test(token)) {
    throw new TypeError("a token must be printable ASCII with no spaces");
  }
  const metadata = new grpc.Metadata();
  if (token) {
    metadata.set("authorization", `Bearer ${token}`);
  }
  return metadata;
}

/** gRPC would take any bytes, and then fail each call without naming the file. */
function readRoots(file: string): Buffer {
  try {
    const pem = readFileSync(file, "utf8");
    new X509Certificate(pem);
    return Buffer.from(pem);
  } catch (cause) {
    throw new Error(`cannot read PEM certificates from "${file}"`, { cause });
  }
}
