import type * as grpc from "@grpc/grpc-js";

import { metadataFor, openChannel } from "./channel.js";
import { errorOf, NextprobeError } from "./errors.js";
import * as pb from "./generated/nextprobe/v1/solver.js";
import { complete } from "./requests.js";

const RPCS = pb.SolverServiceService;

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
export class Client {
  readonly #address: string;
  readonly #metadata: grpc.Metadata;
  readonly #timeoutMs: number;
  readonly #channel: grpc.Client;

  /** The address is HOST:PORT, such as "127.0.0.1:50051". */
  constructor(address: string, options: ClientOptions = {}) {
    checkOptions(options, ["token", "tls", "caFile", "timeoutMs"]);
    this.#address = address.trim();
    this.#metadata = metadataFor(options.token?.trim() ?? "");
    this.#timeoutMs = checkTimeout(options.timeoutMs ?? 60_000);
    this.#channel = openChannel(this.#address, options.tls ?? false, options.caFile);
  }

  /** Lists the games that have a name, and the limits on a request. */
  listGames(request: pb.DeepPartial<pb.ListGamesRequest> = {}, options?: CallOptions) {
    return this.#call(RPCS.listGames, pb.ListGamesRequest, request, options);
  }

  /** Gives the feedback to one probe for one secret. */
  computeFeedback(request: pb.DeepPartial<pb.ComputeFeedbackRequest>, options?: CallOptions) {
    return this.#call(RPCS.computeFeedback, pb.ComputeFeedbackRequest, request, options);
  }

  /** Gives one page of a notebook's candidates. `candidates` goes through them all. */
  listCandidates(request: pb.DeepPartial<pb.ListCandidatesRequest>, options?: CallOptions) {
    return this.#call(RPCS.listCandidates, pb.ListCandidatesRequest, request, options);
  }

  /** Says what to play next, and why. */
  suggestProbe(request: pb.DeepPartial<pb.SuggestProbeRequest>, options?: CallOptions) {
    return this.#call(RPCS.suggestProbe, pb.SuggestProbeRequest, request, options);
  }

  /** Says whether a notebook can be right and, if not, which rows are at fault. */
  checkNotebook(request: pb.DeepPartial<pb.CheckNotebookRequest>, options?: CallOptions) {
    return this.#call(RPCS.checkNotebook, pb.CheckNotebookRequest, request, options);
  }

  /** Says what each position can still hold, and how often each symbol can occur. */
  deduceFacts(request: pb.DeepPartial<pb.DeduceFactsRequest>, options?: CallOptions) {
    return this.#call(RPCS.deduceFacts, pb.DeduceFactsRequest, request, options);
  }

  /** Grades each probe of a game by its regret and its luck. */
  reviewNotebook(request: pb.DeepPartial<pb.ReviewNotebookRequest>, options?: CallOptions) {
    return this.#call(RPCS.reviewNotebook, pb.ReviewNotebookRequest, request, options);
  }

  /** Answers many `suggestProbe` requests in one call. */
  batchSuggestProbes(request: pb.DeepPartial<pb.BatchSuggestProbesRequest>, options?: CallOptions) {
    return this.#call(RPCS.batchSuggestProbes, pb.BatchSuggestProbesRequest, request, options);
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

  async #call<Request, Response>(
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
      const cancel = () => call.cancel();
      const call = this.#channel.makeUnaryRequest(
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
