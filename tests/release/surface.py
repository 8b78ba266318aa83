"""Describes the public surface, by using nothing but that surface.

A description maps each name to its kind and its details. To record a new release beside the earlier
ones, which are never edited, run this in `tests`:

    python -m release.surface > release/surfaces/VERSION.txt
"""

import asyncio
import dataclasses
import inspect
import re
from contextlib import closing, contextmanager
from enum import Enum
from http.client import HTTPConnection
from importlib import import_module

from release.commands import run_all
from support.toolchains import ROOT

# A module's names are those of its `__all__`, unless they are listed here.
MODULES = {
    "nextprobe": None,
    "nextprobe.connection": None,
    "nextprobe.requests": None,
    "nextprobe_server.service": ["Service"],
    "nextprobe_server.serving": None,
    "nextprobe_server.testing": None,
    "nextprobe_solver": None,
    "nextprobe_solver.arena": None,
    "nextprobe_solver.gym": None,
}
# The proto fixes what these modules hold, so only their place is described.
GENERATED = {
    "nextprobe.v1.solver_pb2": "DESCRIPTOR",
    "nextprobe.v1.solver_pb2_grpc": "SolverServiceStub",
}
PROTOCOLS = {"__enter__", "__exit__", "__aenter__", "__aexit__", "__bool__", "__iter__", "__len__"}
# The docs use these words, but of something else.
NAMESAKES = {
    "nextprobe_solver.Notebook.after",
    "nextprobe_solver.Notebook.board",
    "nextprobe_solver.Notebook.first",
    "nextprobe_solver.Notebook.only",
    "nextprobe_solver.Rules.feedback",
}


def read(text):
    """A line holds a name, two spaces, a kind and its details."""
    lines = (line.partition("  ") for line in text.splitlines() if line and line[0] != "#")
    return {name: description for name, _, description in lines}


@contextmanager
def running_server():
    """It skips the warm-up, as nothing here searches."""
    from nextprobe_server.service import Service
    from nextprobe_server.serving import Server, Settings

    server = Server(Service(), Settings(http_port=0))
    server.start()
    try:
        yield server
    finally:
        server.stop()


def python_surface(server):
    public = {}
    for path, names in MODULES.items():
        module = import_module(path)
        public |= {f"{path}.{name}": getattr(module, name) for name in names or module.__all__}
    classes = {value for value in public.values() if inspect.isclass(value)}
    surface = {}
    with _instances(server) as instances:
        for name, value in public.items():
            if inspect.isclass(value):
                surface |= describe_class(name, value, classes, instances)
            else:
                surface[name] = _function(value) if inspect.isfunction(value) else "attribute"
    for name, value in _unnamed_values().items():
        surface |= describe_class(name, type(value), classes, [value])
        surface.pop(f"{name}()", None)
    for path, name in GENERATED.items():
        if hasattr(import_module(path), name):
            surface[f"{path}.{name}"] = "attribute"
    return surface


@contextmanager
def _instances(server):
    """Attributes that a constructor sets show only on an instance."""
    import nextprobe
    import nextprobe_solver as solver
    from nextprobe.connection import AsyncConnection, Connection
    from nextprobe_server.service import Service
    from nextprobe_server.testing import audit_feedback
    from nextprobe_solver import arena

    def raised(call, *arguments):
        try:
            call(*arguments)
        except (solver.InputError, AssertionError, nextprobe.NextprobeError) as error:
            return error

    with nextprobe.Client(server.address) as client, Connection(server.address) as connection:
        yield [
            server,
            client,
            connection,
            nextprobe.AsyncClient(server.address),
            AsyncConnection(server.address),
            nextprobe.Memory(),
            Service(),
            solver.Solver(),
            solver.Catalog(),
            solver.Stop(),
            solver.NotebookModel(solver.Catalog().notebook(solver.Catalog().game("mastermind"))),
            arena.RulesReferee("mastermind"),
            arena.Codebreaker(),
            arena.Mothfolio(),
            arena.WordGuess(words=["abcde"]),
            raised(client.suggest_probe, "no-such-game"),
            raised(solver.Catalog().game, "no-such-game"),
            raised(arena.Codebreaker().act, "no such action"),
            raised(audit_feedback, lambda secret, probe: (0, 0), "mastermind"),
        ]


def _unnamed_values():
    """Public names give these values, though their classes have no public name."""
    from nextprobe import Memory
    from nextprobe_solver import Catalog

    game = Catalog().game("word-guess")
    return {
        "<Memory.recall>": Memory().recall("word-guess"),
        "<Game.dictionary>": game.dictionary,
        "<Rules.words>": game.rules.words,
    }


def describe_class(name, cls, public=(), instances=()):
    bases = [base for base in cls.__mro__[1:-1] if base in public or base.__module__ == "builtins"]
    surface = {name: " ".join(["class", *(base.__name__ for base in bases)])}
    own = [base for base in cls.__mro__ if not _is_standard(base)]
    members = {member for base in own for member in vars(base)}
    # An instance of a subclass may hold more, so only what all the instances hold counts.
    held = [set(getattr(each, "__dict__", ())) for each in instances if isinstance(each, cls)]
    members |= set.intersection(*held) if held else set()

    if issubclass(cls, Enum):
        values = cls.__members__
        surface |= {f"{name}.{key}": f"member {each.value!r}" for key, each in values.items()}
        members -= set(values)
    elif any({"__init__", "__new__"} & set(vars(base)) for base in own):
        surface[f"{name}()"] = _function(cls)
    if hasattr(cls, "_fields"):
        surface[f"{name}.*"] = " ".join(["tuple", *cls._fields])
        members -= set(cls._fields)
    elif dataclasses.is_dataclass(cls):
        fields = [field.name for field in dataclasses.fields(cls)]
        surface[f"{name}.*"] = " ".join(["fields", *fields])
        members -= set(fields)

    for member in sorted(members):
        if member in PROTOCOLS:
            surface[f"{name}.{member}"] = "attribute"
        elif not member.startswith("_"):
            surface[f"{name}.{member}"] = _member(cls, member)
    return surface


def _is_standard(cls):
    return cls.__module__ in ("abc", "builtins", "enum", "threading", "typing")


def _member(cls, name):
    raw = inspect.getattr_static(cls, name, None)
    if isinstance(raw, staticmethod | classmethod):
        return "static-" + _function(getattr(cls, name))
    return _function(raw, skip=1) if inspect.isfunction(raw) else "attribute"


def _function(function, skip=0):
    """The parameters are written as in Python, but a default is a bare `=`."""
    parameters = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in list(inspect.signature(function).parameters.values())[skip:]
    ]
    words = str(inspect.Signature(parameters))[1:-1].replace("=0", "=").replace(",", "").split()
    return " ".join(["async" if inspect.iscoroutinefunction(function) else "call", *words])


def command_surface(commands):
    """A flag that takes a value ends in `=`. The program itself is the command with no words."""
    outcomes = run_all([[*command.split(), "--help"] for command in commands])
    return {
        f"nextprobe {command}".strip(): " ".join(["flags", *flags_in(outcome.out)])
        for command, outcome in zip(commands, outcomes, strict=True)
        if outcome.status == 0
    }


def flags_in(text):
    """Only the list of options counts, as the prose may mention a flag that is gone."""
    entries = re.findall(r"^ {1,6}(-\S+(?: \S+)*)", text, re.MULTILINE)
    found = re.findall(r"(?<![\w-])(--?[a-z][\w-]*)([ =][A-Z{<\[])?", "\n".join(entries))
    return sorted({flag + "=" * bool(value) for flag, value in found})


def _listed_commands():
    (outcome,) = run_all([["--help"]])
    return ["", *re.findall(r"^  ([a-z]+(?: [a-z]+)?)  +[A-Z]", outcome.out, re.MULTILINE)]


def http_surface(server):
    from nextprobe.v1 import solver_pb2

    service = solver_pb2.DESCRIPTOR.services_by_name["SolverService"]
    routes = [("POST", f"/{service.full_name}/{rpc.name}") for rpc in service.methods]
    routes += [("GET", path) for path in ("/", "/openapi.json", "/health", "/metrics")]
    surface = {}
    for method, path in [*routes, ("POST", "/mcp")]:
        with closing(HTTPConnection(server.http_address, timeout=60)) as connection:
            connection.request(method, path, "{}" if method == "POST" else None)
            reply = connection.getresponse()
            body = reply.read().decode()
        if reply.status not in (404, 405, 500, 501):
            surface[f"{method} {path}"] = "route"
        for metric, kind in re.findall(r"^# TYPE (nextprobe_\S+) (\w+)", body, re.MULTILINE):
            if not metric.endswith("_created"):
                surface[f"GET /metrics {metric}"] = f"metric {kind}"
    return surface


def tool_surface(server):
    from mcp import Client

    async def list_tools():
        async with Client(f"http://{server.http_address}/mcp") as client:
            return (await client.list_tools()).tools

    surface = {}
    for tool in asyncio.run(list_tools()):
        schema = tool.input_schema
        surface[f"tool {tool.name}"] = " ".join(["requires", *sorted(schema.get("required", []))])
        for name, argument in schema.get("properties", {}).items():
            surface[f"tool {tool.name} {name}"] = " ".join(["types", *types_of(argument, schema)])
    return surface


def types_of(schema, root):
    """What a JSON schema accepts, as words such as `integer`, `string:knuth` or `array:string`."""
    if reference := schema.get("$ref"):
        return types_of(root["$defs"][reference.rpartition("/")[2]], root)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return [word for choice in choices for word in types_of(choice, root)]
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return ["null" if value is None else f"string:{value}" for value in values]
    kinds = schema.get("type", ["array", "boolean", "null", "number", "object", "string"])
    words = []
    for kind in [kinds] if isinstance(kinds, str) else kinds:
        if kind == "array" and schema.get("items"):
            words += [f"array:{word}" for word in types_of(schema["items"], root)]
        else:
            words.append(kind)
    return words


def _words_in_user_docs():
    """Give every word that the docs for users set as code."""
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    left_out = ("design.md", "figures.md", "reference.md")
    text = "\n".join(page.read_text("utf-8") for page in pages if page.name not in left_out)
    code = re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL)
    return set(re.findall(r"\w+", " ".join(code)))


def _without_internal_members(surface):
    """Leave out each method and property that the docs do not name, as it is free to change."""
    documented = _words_in_user_docs()

    def is_internal(name):
        member = re.search(r"(?:\.[A-Z]\w+|>)\.([a-z]\w*)$", name)
        return name in NAMESAKES or (member and member[1] not in documented)

    return {name: text for name, text in surface.items() if not is_internal(name)}


def _print_record():
    print("# What a release offered, as release.surface described it. It is never edited.")
    with running_server() as server:
        parts = {
            "python": _without_internal_members(python_surface(server)),
            "commands": command_surface(_listed_commands()),
            "http": http_surface(server),
            "tools": tool_surface(server),
        }
    for title, surface in parts.items():
        print(f"\n[{title}]", *(f"{name}  {text}" for name, text in surface.items()), sep="\n")


if __name__ == "__main__":
    _print_record()
