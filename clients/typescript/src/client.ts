import type * as grpc from "@grpc/grpc-js";

import { metadataFor, openChannel } from "./channel.js";
import { errorOf, NextprobeError } from "./errors.js";
import { call, RpcMethods } from "./generated/methods.js";
import * as pb from "./generated/nextprobe/v1/solver.js";
import { complete } from "./requests.js";

export interface ClientOptions {
  /** A bearer token, sent with or without TLS. An empty one means none. */
  token?: string | undefined;
  /** Encrypts the connection, and trusts the certificate authorities that Node does. */
  tls?: boolean | undefined;
  /** Encrypts the connection, and trusts only the certificates in this PEM file. */
  caFile?: string | undefined;
  /** The time that each call gets: 60,000 by default, and Infinity for no limit. */
  timeoutMs?: number | undefined;
}

export interface CallOptions {
  /** Replaces the client's timeout. */
  timeoutMs?: number | undefined;
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** Has a method for each RPC, which rejects with a `NextprobeError`. The first call connects. */
export class Client extends RpcMethods {
  readonly #address: string;
  readonly #metadata: grpc.Metadata;
  readonly #timeoutMs: number;
  readonly #channel: grpc.Client;

  /** The address is HOST:PORT, such as "127.0.0.1:50051". */
  constructor(address: string, options: ClientOptions = {}) {
    super();
    checkOptions(options, ["token", "tls", "caFile", "timeoutMs"]);
    this.#address = address.trim();
    this.#metadata = metadataFor(options.token?.trim() ?? "");
    this.#timeoutMs = checkTimeout(options.timeoutMs ?? 60_000);
    this.#channel = openChannel(this.#address, options.tls ?? false, options.caFile);
  }

  /** Every candidate. Each page is a call, made when the loop reaches it. */
  async *candidates(
    request: pb.DeepPartial<pb.ListCandidatesRequest>,
    options?: CallOptions,
  ): AsyncGenerator<pb.Code, void> {
    const next = complete<pb.ListCandidatesRequest>(pb.ListCandidatesRequest, request);
    const sent = new Set<string>();
    do {
      sent.add(next.pageToken);
      const page = await this.listCandidates(next, options);
      next.pageToken = page.nextPageToken;
      const gaveUp = page.state === pb.NotebookState.UNDECIDED && !page.candidates.length;
      if (next.pageToken ? sent.has(next.pageToken) : gaveUp) {
        throw stalled(page);
      }
      yield* page.candidates;
    } while (next.pageToken);
  }

  /** Ends the connection. */
  close(): void {
    this.#channel.close();
  }

  protected async [call]<Request, Response>(
    rpc: grpc.MethodDefinition<Request, Response>,
    type: pb.MessageFns<Request>,
    request: pb.DeepPartial<Request>,
    options: CallOptions = {},
  ): Promise<Response> {
    checkOptions(options, ["timeoutMs", "signal"]);
    const { timeoutMs = this.#timeoutMs, signal } = options;
    signal?.throwIfAborted();
    const deadline = Date.now() + checkTimeout(timeoutMs);
    // Left to gRPC, a value of the wrong type would read as the server's INTERNAL.
    const bytes = rpc.requestSerialize(complete(type, request));
    return new Promise((resolve, reject) => {
      const cancel = () => pending.cancel();
      const pending = this.#channel.makeUnaryRequest(
        rpc.path,
        () => bytes,
        rpc.responseDeserialize,
        null,
        this.#metadata.clone(),
        { deadline },
        (failure, response) => {
          signal?.removeEventListener("abort", cancel);
          if (failure) {
            reject(signal?.aborted ? signal.reason : errorOf(failure, this.#address));
          } else {
            resolve(response!);
          }
        },
      );
      signal?.addEventListener("abort", cancel);
    });
  }
}

function checkOptions<Options extends object>(options: Options, names: (keyof Options)[]): void {
  const unknown = Object.keys(options).find((name) => !names.includes(name as keyof Options));
  if (unknown !== undefined) {
    throw new TypeError(`${unknown}: no such option; the options are: ${names.join(", ")}`);
  }
}

/** A timeout that is too long for Node's timers counts as none. */
function checkTimeout(timeoutMs: number): number {
  if (typeof timeoutMs !== "number" || !(timeoutMs > 0)) {
    throw new RangeError("the timeout must be a positive number");
  }
  return timeoutMs < 2 ** 31 ? timeoutMs : Infinity;
}

function stalled(page: pb.ListCandidatesResponse): NextprobeError {
  const problem = "before it found another candidate, or a proof that there is none";
  if (page.cutShort) {
    const message = `the deadline ended the search ${problem}; allow more time`;
    return new NextprobeError("DEADLINE_EXCEEDED", message);
  }
  return new NextprobeError("ABORTED", `the search spent its budget ${problem}`);
}
