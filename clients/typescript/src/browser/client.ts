import { Code, ConnectError } from "@connectrpc/connect";

import { BaseClient, type Call, type CommonOptions, headersFor, RETRIES, send } from "../calls.js";
import { detailsOfList } from "../details.js";
import { errorOf, type NextprobeError } from "../errors.js";
import { openTransport, type Transport } from "./transport.js";

const BASE_URL = /^https?:\/\/[^\s/?#@]+(\/[^\s?#]*)?$/i;

/** Has a method for each RPC, which rejects with a `NextprobeError`. */
export class Client extends BaseClient {
  readonly #url: string;
  readonly #transport: Transport;

  /** The URL is that of the server's HTTP port, such as "http://127.0.0.1:8080". */
  constructor(url: string, options: CommonOptions = {}) {
    super(options, ["token", "timeoutMs"]);
    this.#url = url.trim();
    if (!BASE_URL.test(this.#url)) {
      throw new TypeError("the URL must be http://HOST:PORT or https://HOST:PORT, with any path");
    }
    this.#transport = openTransport(this.#url, headersFor(options));
  }

  /** Does nothing, as the browser owns the connections. */
  close(): void {}

  protected async [send]<Response>(call: Call<Response>): Promise<Response> {
    let waitMs = RETRIES.firstWaitMs;
    for (let attempt = 1; ; attempt++) {
      try {
        return call.decode(await this.#transport(call));
      } catch (failure) {
        call.signal?.throwIfAborted();
        const error = this.#errorOf(ConnectError.from(failure, Code.Internal));
        const isLast = attempt === RETRIES.attempts || Date.now() + waitMs >= call.deadline;
        if (error.code !== "UNAVAILABLE" || isLast) {
          throw error;
        }
      }
      await pause(waitMs, call.signal);
      waitMs = Math.min(waitMs * RETRIES.growth, RETRIES.longestWaitMs);
    }
  }

  #errorOf({ code, rawMessage, details, cause }: ConnectError): NextprobeError {
    // A browser tells a page nothing that sets a refusal by CORS apart from a failed connection.
    if (cause instanceof TypeError) {
      const message = "it is down, or its --allow-origin does not name this page's origin";
      return errorOf(Code.Unavailable, message, this.#url);
    }
    const received = details.filter((detail) => "type" in detail);
    return errorOf(code, rawMessage, this.#url, detailsOfList(received));
  }
}

/** Waits for that long, or until the signal aborts. */
function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);

    function end() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    }
  });
}
