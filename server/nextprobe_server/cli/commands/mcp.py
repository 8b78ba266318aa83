"""Serve the MCP tools to an agent, on standard input and output.

It runs until its input closes. An environment variable can set each option, as for serve.
"""

from argparse import ArgumentParser, Namespace

from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_server.cli.service_options import add_service, read_service


def add_arguments(parser: ArgumentParser) -> None:
    add_service(parser)


def run(arguments: Namespace) -> ExitStatus:
    from nextprobe_server.serving.web import serve_stdio

    serve_stdio(read_service(arguments))
    return ExitStatus.ANSWER
