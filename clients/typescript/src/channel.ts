import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { checkServerIdentity } from "node:tls";

import * as grpc from "@grpc/grpc-js";

import { RETRIES } from "./calls.js";
import { SERVICE } from "./generated/methods.js";

const METHOD_CONFIG = {
  name: [{ service: SERVICE }],
  retryPolicy: {
    retryableStatusCodes: ["UNAVAILABLE"],
    maxAttempts: RETRIES.attempts,
    initialBackoff: `${RETRIES.firstWaitMs / 1000}s`,
    backoffMultiplier: RETRIES.growth,
    maxBackoff: `${RETRIES.longestWaitMs / 1000}s`,
  },
};

const OPTIONS: grpc.ChannelOptions = {
  "grpc.service_config": JSON.stringify({ methodConfig: [METHOD_CONFIG] }),
  // Only that of DNS.
  "grpc.service_config_disable_resolution": 1,
  // gRPC would not retry a request of more than 1 MiB, such as one with a long word list.
  "grpc.per_rpc_retry_buffer_size": 16 * 2 ** 20,
  // A retry does not reconnect. The channel does, at a pace that would slow to two minutes.
  "grpc.initial_reconnect_backoff_ms": 100,
  "grpc.max_reconnect_backoff_ms": 500,
  // A full page of long codes can pass gRPC's default of 4 MiB.
  "grpc.max_receive_message_length": -1,
  // By default a program's channels share one connection, and so one of a server's processes.
  "grpc.use_local_subchannel_pool": 1,
};

const LOCAL_ADDRESS =
  /^(dns:\/*)?(([\w-]+\.)*localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[([0:]+1?|::ffff:127(\.\d+){3})\])(:\d+)?$/i;

/** Says whether an address is on this machine, by its text alone. */
export function isLocal(address: string): boolean {
  return LOCAL_ADDRESS.test(address);
}

export function openChannel(address: string, tls: boolean, caFile?: string): grpc.Client {
  if (!address || /^https?:\/\//.test(address)) {
    throw new TypeError("the address must be HOST:PORT, with no http:// or https://");
  }
  const roots = caFile === undefined ? null : readRoots(caFile);
  const { createSsl, createInsecure } = grpc.credentials;
  // gRPC would send even a call to this machine through the proxy in `https_proxy`.
  const options = { ...OPTIONS, "grpc.enable_http_proxy": isLocal(address) ? 0 : 1 };
  if (!tls && !roots) {
    return new grpc.Client(address, createInsecure(), options);
  }
  const host = address.replace(/^dns:\/*|:\d+$|[[\]]/g, "");
  if (!isIP(host)) {
    return new grpc.Client(address, createSsl(roots), options);
  }
  // gRPC always sends a server name, and Node refuses an IP address as one. So the name sent is
  // one that no server can have, and the certificate is checked against the address instead.
  const credentials = createSsl(roots, null, null, {
    checkServerIdentity: (_, certificate) => checkServerIdentity(host, certificate),
  });
  const name = { "grpc.ssl_target_name_override": "ip-address.invalid" };
  return new grpc.Client(address, credentials, { ...options, ...name });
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
