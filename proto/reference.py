"""Print the API reference, in Markdown, from the comments of the contract."""

import re
import subprocess
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
    ServiceDescriptorProto,
)

_HEAD = """\
# API reference

`make stubs` writes this page from [solver.proto](../proto/nextprobe/v1/solver.proto)."""

_Path = tuple[int, ...]
"""Where protobuf files a comment: field numbers of the descriptors, each with an index."""


class Reference:
    def __init__(self, file: FileDescriptorProto) -> None:
        self._file = file
        self._comments = {
            tuple(place.path): re.sub(r"(?<=\S)\n (?=\S)", " ", place.leading_comments)
            for place in file.source_code_info.location
        }

    def lines(self) -> Iterator[str]:
        file = self._file
        yield f"{_HEAD}\n\n{self._comment((file.PACKAGE_FIELD_NUMBER,))}"
        for index, service in enumerate(file.service):
            yield from self._service(service, (file.SERVICE_FIELD_NUMBER, index))
        yield "\n## Messages"
        for index, message in enumerate(file.message_type):
            yield from self._message(message, (file.MESSAGE_TYPE_FIELD_NUMBER, index))
        yield "\n## Enums"
        for index, enum in enumerate(file.enum_type):
            yield from self._enum(enum, (file.ENUM_TYPE_FIELD_NUMBER, index))

    def _service(self, service: ServiceDescriptorProto, path: _Path) -> Iterator[str]:
        yield self._heading(f"## {service.name}", path, "RPC", "Request", "Response")
        for index, rpc in enumerate(service.method):
            own = *path, service.METHOD_FIELD_NUMBER, index
            yield self._row(own, f"`{rpc.name}`", _link(rpc.input_type), _link(rpc.output_type))

    def _message(self, message: DescriptorProto, path: _Path) -> Iterator[str]:
        columns = ("Field", "Type") if message.field else ()
        yield self._heading(f"### {message.name}", path, *columns)
        for index, field in enumerate(message.field):
            own = *path, message.FIELD_FIELD_NUMBER, index
            yield self._row(own, f"`{field.name}`", _type_of(field))

    def _enum(self, enum: EnumDescriptorProto, path: _Path) -> Iterator[str]:
        yield self._heading(f"### {enum.name}", path, "Value", "Number")
        for index, value in enumerate(enum.value):
            own = *path, enum.VALUE_FIELD_NUMBER, index
            yield self._row(own, f"`{value.name}`", str(value.number))

    def _heading(self, title: str, path: _Path, *columns: str) -> str:
        table = f"\n\n| {' | '.join(columns)} | Meaning |\n|{'---|' * (len(columns) + 1)}"
        return f"\n{title}\n\n{self._comment(path)}{table if columns else ''}"

    def _row(self, path: _Path, *cells: str) -> str:
        return f"| {' | '.join(cells)} | {' '.join(self._comment(path).split())} |"

    def _comment(self, path: _Path) -> str:
        return "\n".join(line.strip() for line in self._comments[path].splitlines())


def _type_of(field: FieldDescriptorProto) -> str:
    scalar = field.Type.Name(field.type).removeprefix("TYPE_").lower()
    name = _link(field.type_name) if field.type_name else scalar
    if field.label == field.LABEL_REPEATED:
        return f"repeated {name}"
    if field.HasField("oneof_index"):
        return f"optional {name}" if field.proto3_optional else f"one of: {name}"
    return name


def _link(full_name: str) -> str:
    name = full_name.rpartition(".")[2]
    return f"[{name}](#{name.lower()})"


if __name__ == "__main__":
    buf = Path(sysconfig.get_path("scripts"), "buf")
    command = [str(buf), "build", str(Path(__file__).parent), "--output", "-"]
    [contract] = FileDescriptorSet.FromString(subprocess.check_output(command)).file
    print(*Reference(contract).lines(), sep="\n")
