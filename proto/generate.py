"""Write the Python stubs of the contract: `python proto/generate.py [DIRECTORY]`."""

import sys
import sysconfig
from pathlib import Path

from grpc_tools import protoc

PROTO = Path(__file__).resolve().parent
CLIENT = PROTO.parent / "clients" / "python"


def generate(directory: Path) -> int:
    """Return protoc's exit status."""
    plugins = Path(sysconfig.get_path("scripts"))
    arguments = [
        "protoc",
        f"--proto_path={PROTO}",
        *(f"--plugin={plugins}/protoc-gen-{name}" for name in ("mypy", "mypy_grpc")),
        *(f"--{name}_out={directory}" for name in ("python", "grpc_python")),
        *(f"--{name}_out=quiet:{directory}" for name in ("mypy", "mypy_grpc")),
        *map(str, sorted(PROTO.rglob("*.proto"))),
    ]
    return int(protoc.main(arguments))


if __name__ == "__main__":
    sys.exit(generate(Path(sys.argv[1]) if len(sys.argv) > 1 else CLIENT))
