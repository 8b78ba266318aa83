"""Holds `serve`, `web` and `mcp`, whose shared options can also be set by environment variables."""

import errno
import os
import sys
import webbrowser
from argparse import ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any

from nextprobe_server.cli import output
from nextprobe_server.cli.backend import token
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.options import Option, group, number, option, switch, together
from nextprobe_server.service import Service
from nextprobe_server.serving import Certificate, Server, Settings, Tokens, process, supervisor
from nextprobe_solver import Catalog, InputError, Limits, Solver
from nextprobe_solver.base.errors import show
from nextprobe_solver.base.limits import CEILINGS

_STANDARD_OUTPUT = 1
_PAGE_PORT = 8642
"""This is fixed because a browser stores a page's notebook under the page's port."""
_LOOPBACK_WITHIN = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_TRUE = ("1", "true", "yes", "on")
_FALSE = ("", "0", "false", "no", "off")
_CAPACITY = {
    "workers": ("long searches, and proofs, that run at once", 1, 256),
    "queue_size": ("calls that may wait for those of each kind", 0, 1_000),
    "drain_seconds": ("how long calls in flight may go on after a signal", 0, 3_600),
}
_LIMITS = {
    "max_length": "positions in a code",
    "max_alphabet_size": "symbols in an alphabet",
    "max_rows": "rows in a notebook",
    "max_words": "words in a list",
    "max_word_length": "letters in a word",
    "max_suggestions": "suggestions in an answer",
    "max_batch_size": "requests in a batch",
    "max_page_size": "candidates on a page",
    "max_proof_work": "work of a proof, in about seconds of one core",
    "max_message_bytes": "bytes in a request",
}


def _variable(flag: str) -> tuple[str, str]:
    """Return the name and the value of a flag's variable: NEXTPROBE_MAX_ROWS for `--max-rows`."""
    name = "NEXTPROBE_" + flag.removeprefix("--").replace("-", "_").upper()
    return name, os.environ.get(name, "").strip()


def _setting(
    flag: str, metavar: str, help: str, read: Callable[[str], Any] = Path, default: Any = None
) -> Option:
    """Declare a flag that falls back on its environment variable, and then on the default."""

    def read_either(text: str) -> Any:
        variable, preset = _variable(flag)
        try:
            return read(text)
        except ArgumentTypeError as error:
            raise ArgumentTypeError(f"{variable}: {error}" if text == preset else error) from None

    help += "" if default is None else " (%(default)s)"
    # argparse reads a default that is text only if the flag is absent.
    return lambda parser: option(
        flag, metavar, help, type=read_either, default=_variable(flag)[1] or default
    )(parser)


def _switch(flag: str, help: str) -> Option:
    """Declare a flag without a value, which its environment variable can also turn on."""

    def add_to(parser: _ActionsContainer) -> None:
        variable, preset = _variable(flag)
        if preset.lower() not in _TRUE + _FALSE:
            raise InputError(f"{show(preset)} is neither true nor false", variable)
        switch(flag, help, default=preset.lower() in _TRUE)(parser)

    return add_to


def _field(owner: object, name: str, help: str, least: int, most: int) -> Option:
    """Declare the flag for a number in `Limits` or `Settings`, which gives it its default."""
    flag = f"--{name.replace('_', '-')}"
    return _setting(flag, "N", help, number(least, most), getattr(owner, name))


def _capacity(defaults: Settings) -> Option:
    return group("capacity", *(_field(defaults, name, *_CAPACITY[name]) for name in _CAPACITY))


_HOST = _setting("--host", "HOST", "where to listen", str, Settings.host)
_ACCESS = group(
    "access",
    _setting("--tls-cert", "FILE", "serve TLS with this PEM certificate chain"),
    _setting("--tls-key", "FILE", "its private key"),
    _setting("--token-file", "FILE", "the tokens to let in, one a line; else NEXTPROBE_TOKEN"),
    _switch("--allow-anonymous", "listen beyond loopback with no token"),
    option("--allow-origin", "ORIGIN", "let its web pages call; repeatable", action="append"),
)
_SERVICE = together(
    _setting("--games", "DIR", "add the game files in DIR"),
    _setting("--books", "DIR", "add the books in DIR"),
    _setting("--threads", "N", "threads for one search (one for each core, up to 8)", number(1, 8)),
    group("limits", *(_field(Limits, name, _LIMITS[name], 1, CEILINGS[name]) for name in _LIMITS)),
)


@command(
    _HOST,
    _setting("--port", "N", "for gRPC; 0 takes a free one", number(0), 50051),
    _setting("--http-port", "N", "also serve the page, JSON, MCP and metrics", number(0)),
    _setting("--processes", "N", "processes behind the same ports, on Linux", number(1, 256), 1),
    _switch("--no-call-log", "do not log each call"),
    _ACCESS,
    _capacity(Settings()),
    _SERVICE,
)
def serve(arguments: Namespace) -> ExitStatus:
    """Run the server until SIGINT or SIGTERM.

    An environment variable can set each option: NEXTPROBE_MAX_ROWS for --max-rows, and so on.
    Each call is logged to standard output as a line of JSON. SIGHUP reads the token file and the
    certificate again.
    """
    call_log = None if arguments.no_call_log else _STANDARD_OUTPUT
    read_settings = partial(_settings, arguments, port=arguments.port, call_log=call_log)
    try:
        if arguments.processes > 1:
            supervisor.serve(_service(arguments), read_settings, arguments.processes)
        settings = read_settings()
        process.serve(_service(arguments), settings)
    except OSError as error:
        raise InputError(str(error)) from None


def _page_port(parser: _ActionsContainer) -> None:
    """Declare the page's port, which has the name that `serve` gives it and a shorter one."""
    parser.add_argument(
        "--port",
        "--http-port",
        dest="http_port",
        metavar="N",
        help="for the page; 0 takes a free one (%(default)s)",
        type=number(0),
        default=_PAGE_PORT,
    )


@command(
    _HOST,
    _page_port,
    _switch("--no-browser", "only print the address"),
    _ACCESS,
    _capacity(Settings(drain_seconds=0)),
    _SERVICE,
)
def web(arguments: Namespace) -> ExitStatus:
    """Open the solver's page in a browser, and serve it until Ctrl-C.

    By default only this machine can reach it. An environment variable can set each option but the
    port, as for serve.
    """
    settings = _settings(arguments, port=0, call_log=None)

    def announce(server: Server) -> None:
        url = _page_url(settings, int(str(server.http_address).rpartition(":")[2]))
        output.line(f"The page is at {url} until you press Ctrl-C.")
        sys.stdout.flush()
        if not arguments.no_browser:
            # Opening some browsers blocks until they close.
            Thread(target=_open, args=[url], name="nextprobe-browser", daemon=True).start()

    try:
        process.serve(_service(arguments), settings, announce)
    except OSError as error:
        if getattr(error.__cause__, "errno", None) != errno.EADDRINUSE:
            raise InputError(str(error)) from None
        raise InputError(
            f"{error}; if nextprobe is running already, its page is at "
            f"{_page_url(settings, arguments.http_port)}, and otherwise choose another --port"
        ) from None


def _page_url(settings: Settings, port: int) -> str:
    """A browser cannot open the address that stands for every interface, so it gets loopback."""
    host = settings.host.strip("[]")
    host = _LOOPBACK_WITHIN.get(host, host)
    scheme = "https" if settings.certificate else "http"
    return f"{scheme}://[{host}]:{port}/" if ":" in host else f"{scheme}://{host}:{port}/"


def _open(url: str) -> None:
    if not webbrowser.open(url):
        output.note("no browser could be started, so open that address yourself")


@command(_SERVICE)
def mcp(arguments: Namespace) -> ExitStatus:
    """Serve the MCP tools to an agent, on standard input and output.

    It runs until its input closes. An environment variable can set each option, as for serve.
    """
    from nextprobe_server.serving.web import serve_stdio

    serve_stdio(_service(arguments))
    return ExitStatus.ANSWER


def _settings(arguments: Namespace, *, port: int, call_log: int | None) -> Settings:
    chain = arguments.tls_cert
    key = arguments.tls_key
    token_file = arguments.token_file
    if bool(chain) != bool(key):
        raise InputError("TLS needs both --tls-cert and --tls-key")
    origins = arguments.allow_origin or _variable("--allow-origin")[1].replace(",", " ").split()
    if origins and arguments.http_port is None:
        raise InputError("--allow-origin needs --http-port, as web pages call over HTTP")
    as_given = "host", "http_port", "allow_anonymous", *_CAPACITY
    return Settings(
        **{name: getattr(arguments, name) for name in as_given},
        port=port,
        tokens=Tokens.read(token_file) if token_file else Tokens([token()] if token() else []),
        certificate=Certificate(chain, key) if chain else None,
        call_log=call_log,
        allowed_origins=origins,
    )


def _service(arguments: Namespace) -> Service:
    limits = Limits(**{name: getattr(arguments, name) for name in _LIMITS})
    catalog = Catalog(arguments.games, limits)
    return Service(Solver(catalog, books_dir=arguments.books, threads=arguments.threads))
