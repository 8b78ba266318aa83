import * as grpc from "@grpc/grpc-js";

import { BaseClient, type Call, type CommonOptions, headersFor, send } from "./calls.js";
import { isLocal, openChannel } from "./channel.js";
import { detailsOfStatus } from "./details.js";
import { errorOf, type NextprobeError } from "./errors.js";

export interface ClientOptions extends CommonOptions {
  /**
   * Encrypts the connection, and trusts the certificate authorities that Node does. A token goes to
   * another machine only over TLS, unless this is `false`.
   */
  tls?: boolean | undefined;
  /** Encrypts the connection, and trusts only the certificates in this PEM file. */
  caFile?: string | undefined;
}

/** Has a method for each RPC, which rejects with a `NextprobeError`. The first call connects. */
export class Client extends BaseClient {
  readonly #address: string;
  readonly #metadata = new grpc.Metadata();
  readonly #channel: grpc.Client;

  /** The address is HOST:PORT, such as "127.0.0.1:50051". */
  constructor(address: string, options: ClientOptions = {}) {
    super(options, ["token", "tls", "caFile", "timeoutMs"]);
    this.#address = address.trim();
    for (const [name, value] of Object.entries(headersFor(options))) {
      this.#metadata.set(name, value);
    }
    const hasChosen = typeof options.tls === "boolean" || options.caFile !== undefined;
    if (this.#metadata.get("authorization").length && !hasChosen && !isLocal(this.#address)) {
      throw new TypeError(
        `the token would cross the network to ${this.#address} in the clear; ` +
          "give tls: true, or tls: false if that network is trusted",
      );
    }
    this.#channel = openChannel(this.#address, options.tls ?? false, options.caFile);
  }

  /** Ends the connection. */
  close(): void {
    this.#channel.close();
  }

  protected [send]<Response>(call: Call<Response>): Promise<Response> {
    const { path, request, decode, deadline, signal } = call;
    return new Promise((resolve, reject) => {
      const cancel = () => pending.cancel();
      const pending = this.#channel.makeUnaryRequest(
        path,
        () => Buffer.from(request),
        decode,
        null,
        this.#metadata.clone(),
        { deadline },
        (failure, response) => {
          signal?.removeEventListener("abort", cancel);
          if (failure) {
            reject(signal?.aborted ? signal.reason : this.#errorOf(failure));
          } else {
            resolve(response!);
          }
        },
      );
      signal?.addEventListener("abort", cancel);
    });
  }

  #errorOf({ code, details: message, metadata }: grpc.ServiceError): NextprobeError {
    const [status] = (metadata?.get("grpc-status-details-bin") ?? []) as Buffer[];
    return errorOf(code, message, this.#address, status ? detailsOfStatus(status) : {});
  }
}
