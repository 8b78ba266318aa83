// These are the plain stubs of grpc-js. Their generator would write them into the module of the
// messages, which a browser could then not import.
import * as grpc from "@grpc/grpc-js";

import { type Rpc, RPCS, SERVICE } from "./generated/methods.js";

type Rpcs = typeof RPCS;
type RequestOf<Name extends keyof Rpcs> = ReturnType<Rpcs[Name]["request"]["decode"]>;
type ResponseOf<Name extends keyof Rpcs> = ReturnType<Rpcs[Name]["response"]["decode"]>;
type Callback<Response> = (error: grpc.ServiceError | null, response: Response) => void;

interface Definition<Path, Request, Response> {
  readonly path: Path;
  readonly requestStream: false;
  readonly responseStream: false;
  readonly requestSerialize: (value: Request) => Buffer;
  readonly requestDeserialize: (value: Buffer) => Request;
  readonly responseSerialize: (value: Response) => Buffer;
  readonly responseDeserialize: (value: Buffer) => Response;
}

interface Method<Request, Response> {
  (request: Request, callback: Callback<Response>): grpc.ClientUnaryCall;
  (request: Request, metadata: grpc.Metadata, callback: Callback<Response>): grpc.ClientUnaryCall;
  (
    request: Request,
    metadata: grpc.Metadata,
    options: Partial<grpc.CallOptions>,
    callback: Callback<Response>,
  ): grpc.ClientUnaryCall;
}

type Methods = { -readonly [Name in keyof Rpcs]: Method<RequestOf<Name>, ResponseOf<Name>> };
type Handlers = {
  -readonly [Name in keyof Rpcs]: grpc.handleUnaryCall<RequestOf<Name>, ResponseOf<Name>>;
};

export interface SolverServiceServer extends grpc.UntypedServiceImplementation, Handlers {}
export interface SolverServiceClient extends grpc.Client, Methods {}
export type SolverServiceService = {
  [Name in keyof Rpcs]: Definition<Rpcs[Name]["path"], RequestOf<Name>, ResponseOf<Name>>;
};

export const SolverServiceService = Object.fromEntries(
  Object.entries(RPCS).map(([name, rpc]) => [name, definitionOf(rpc)]),
) as SolverServiceService;

export const SolverServiceClient = grpc.makeGenericClientConstructor(
  SolverServiceService,
  SERVICE,
) as unknown as {
  new (
    address: string,
    credentials: grpc.ChannelCredentials,
    options?: Partial<grpc.ClientOptions>,
  ): SolverServiceClient;
  service: SolverServiceService;
  serviceName: string;
};

function definitionOf({ path, request, response }: Rpc<any, any>): Definition<string, any, any> {
  return {
    path,
    requestStream: false,
    responseStream: false,
    requestSerialize: (value) => Buffer.from(request.encode(value).finish()),
    requestDeserialize: (value) => request.decode(value),
    responseSerialize: (value) => Buffer.from(response.encode(value).finish()),
    responseDeserialize: (value) => response.decode(value),
  };
}
