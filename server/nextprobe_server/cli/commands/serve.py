"""Run the server until SIGINT or SIGTERM.

An environment variable can set each option: NEXTPROBE_MAX_ROWS for --max-rows, and so on.
Each call is logged to standard output as a line of JSON.
"""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nextprobe_server.cli import output
from nextprobe_server.cli.environment import add_setting, add_switch, given_token
from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_server.cli.options import number_between, whole_number
from nextprobe_server.cli.service_options import add_service, read_service
from nextprobe_solver import InputError

if TYPE_CHECKING:
    from nextprobe_server.serving import Settings

_STANDARD_OUTPUT = 1


def add_arguments(parser: ArgumentParser) -> None:
    from nextprobe_server.serving import Settings

    add = partial(add_setting, parser, metavar="N")
    add("--host", str, default=Settings.host, metavar="HOST", help="where to listen (%(default)s)")
    add("--port", whole_number, default=50051, help="for gRPC; 0 takes a free one (%(default)s)")
    add("--http-port", whole_number, help="also serve JSON, MCP and metrics over HTTP")
    add_switch(parser, "--no-call-log", "do not log each call")

    access = parser.add_argument_group("access")
    add = partial(add_setting, access, read=Path, metavar="FILE")
    add("--tls-cert", help="serve TLS with this PEM certificate chain")
    add("--tls-key", help="its private key")
    add(
        "--token-file",
        help="let in only these tokens, one on each line; else that in NEXTPROBE_TOKEN",
    )
    add_switch(access, "--allow-anonymous", "listen beyond loopback with no token")

    add = partial(add_setting, parser.add_argument_group("capacity"), metavar="N")
    purpose = "long searches, and proofs, that run at once (%(default)s)"
    add("--workers", number_between(1, 256), default=Settings.workers, help=purpose)
    purpose = "calls that may wait for those of each kind (%(default)s)"
    add("--queue-size", number_between(0, 1_000), default=Settings.queue_size, help=purpose)
    purpose = "how long calls in flight may go on after a signal (%(default)s)"
    add("--drain-seconds", number_between(0, 3_600), default=Settings.drain_seconds, help=purpose)
    add_service(parser)


def run(arguments: Namespace) -> ExitStatus:
    from nextprobe_server.serving.process import serve

    settings, service = _settings(arguments), read_service(arguments)
    try:
        serve(service, settings)
    except OSError as error:
        output.error(str(error))
        return ExitStatus.BAD_INPUT
    return ExitStatus.ANSWER


def _settings(arguments: Namespace) -> "Settings":
    from nextprobe_server.serving import Certificate, Settings, Tokens

    chain, key = arguments.tls_cert, arguments.tls_key
    if bool(chain) != bool(key):
        raise InputError("TLS needs both --tls-cert and --tls-key")
    token = given_token()
    if arguments.token_file:
        tokens = Tokens.read(arguments.token_file)
    else:
        tokens = Tokens([token] if token else [])
    return Settings(
        host=arguments.host,
        port=arguments.port,
        http_port=arguments.http_port,
        certificate=Certificate(chain, key) if chain else None,
        tokens=tokens,
        allow_anonymous=arguments.allow_anonymous,
        workers=arguments.workers,
        queue_size=arguments.queue_size,
        drain_seconds=arguments.drain_seconds,
        call_log=None if arguments.no_call_log else _STANDARD_OUTPUT,
    )
