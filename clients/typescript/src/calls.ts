// This is all that a client does apart from sending bytes, so it must import nothing of Node.
import { NextprobeError } from "./errors.js";
import { call, type Rpc, RpcMethods } from "./generated/methods.js";
import * as pb from "./generated/nextprobe/v1/solver.js";
import { complete } from "./requests.js";

export interface CommonOptions {
  /** A bearer token, sent with or without TLS. An empty one means none. */
  token?: string | undefined;
  /** The time that each call gets: 60,000 by default, and Infinity for no limit. */
  timeoutMs?: number | undefined;
}

export interface CallOptions {
  /** Replaces the client's timeout. */
  timeoutMs?: number | undefined;
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** One call, checked and encoded. */
export interface Call<Response> {
  path: string;
  request: Uint8Array;
  decode: (response: Uint8Array) => Response;
  /** A time as `Date.now` gives it, or Infinity. */
  deadline: number;
  signal: AbortSignal | undefined;
}

/** No RPC has side effects, so a call that finds the server unavailable is sent again. */
export const RETRIES = { attempts: 5, firstWaitMs: 250, growth: 2, longestWaitMs: 1000 };

export const send = Symbol("send");

export abstract class BaseClient extends RpcMethods {
  readonly #timeoutMs: number;

  constructor(options: CommonOptions, names: string[]) {
    super();
    checkOptions(options, names);
    this.#timeoutMs = checkTimeout(options.timeoutMs ?? 60_000);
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

  protected abstract [send]<Response>(call: Call<Response>): Promise<Response>;

  protected async [call]<Request, Response>(
    rpc: Rpc<Request, Response>,
    request: pb.DeepPartial<Request>,
    options: CallOptions = {},
  ): Promise<Response> {
    checkOptions(options, ["timeoutMs", "signal"]);
    const { timeoutMs = this.#timeoutMs, signal } = options;
    signal?.throwIfAborted();
    const deadline = Date.now() + checkTimeout(timeoutMs);
    // Left to the transport, a value of the wrong type would read as the server's INTERNAL.
    const bytes = rpc.request.encode(complete(rpc.request, request)).finish();
    const decode = (response: Uint8Array) => rpc.response.decode(response);
    return this[send]({ path: rpc.path, request: bytes, decode, deadline, signal });
  }
}

/** The headers that carry a token. It is checked here because a transport would quote it. */
export function headersFor(options: CommonOptions): Record<string, string> {
  const token = options.token?.trim() ?? "";
  if (!/^[!-~]*$/.test(token)) {
    throw new TypeError("a token must be printable ASCII with no spaces");
  }
  return token ? { authorization: `Bearer ${token}` } : {};
}

function checkOptions(options: object, names: string[]): void {
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`${unknown}: no such option; the options are: ${names.join(", ")}`);
  }
}

/** A timeout that is too long for a timer counts as none. */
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
