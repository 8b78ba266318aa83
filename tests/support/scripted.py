"""A gRPC server whose answers a test writes, for what the real one does only under strain."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
from google.protobuf.message_factory import GetMessageClass

from nextprobe.v1 import solver_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["SolverService"]


@contextmanager
def scripted(address="127.0.0.1:0", **answers):
    """Yields its address. An answer is named as its RPC, and takes a request and a context."""
    handlers = {
        name: grpc.unary_unary_rpc_method_handler(
            answer,
            GetMessageClass(SERVICE.methods_by_name[name].input_type).FromString,
            lambda response: response.SerializeToString(),
        )
        for name, answer in answers.items()
    }
    with ThreadPoolExecutor(4) as threads:
        service = grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)
        server = grpc.server(threads, [service], options=[("grpc.so_reuseport", 0)])
        port = server.add_insecure_port(address)
        server.start()
        try:
            yield f"127.0.0.1:{port}"
        finally:
            server.stop(None).wait()
