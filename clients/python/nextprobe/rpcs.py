"""This table of the service's RPCs is read from the proto, and every front is built from it."""

import re
from typing import NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from nextprobe.v1 import solver_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["SolverService"]


class Rpc(NamedTuple):
    """An RPC has a `name` in the proto (`SuggestProbe`) and a Python `method` (`suggest_probe`)."""

    name: str
    method: str
    request: type[Message]
    response: type[Message]


RPCS = {
    rpc.name: Rpc(
        rpc.name,
        re.sub(r"\B(?=[A-Z])", "_", rpc.name).lower(),
        GetMessageClass(rpc.input_type),
        GetMessageClass(rpc.output_type),
    )
    for rpc in SERVICE.methods
}
