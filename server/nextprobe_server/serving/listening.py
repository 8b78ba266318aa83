"""Opens the listening sockets, and explains in plain words why one cannot be opened."""

import ipaddress
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from nextprobe_server.serving.settings import Settings
from nextprobe_solver import InputError


def open_socket(settings: Settings, port: int) -> socket.socket:
    """Listens on one address of the host, preferring IPv4."""
    with explaining(settings.host, port):
        found = socket.getaddrinfo(settings.host.strip("[]"), None, type=socket.SOCK_STREAM)
        family, ip = min((family, str(address[0])) for family, *_, address in found)
    check_exposure(settings, ip)
    with explaining(settings.host, port):
        return socket.create_server((ip, port), family=family)


def check_exposure(settings: Settings, ip: str) -> None:
    if not (ipaddress.ip_address(ip).is_loopback or settings.tokens or settings.allow_anonymous):
        raise InputError(
            f"anyone who can reach {settings.host} could use this server; "
            "give it tokens with --token-file, or allow that with --allow-anonymous"
        )


def address_of(listener: socket.socket) -> str:
    """Returns the socket's address as HOST:PORT."""
    ip, port, *_ = listener.getsockname()
    return f"[{ip}]:{port}" if listener.family == socket.AF_INET6 else f"{ip}:{port}"


@contextmanager
def explaining(host: str, port: int) -> Iterator[None]:
    """Re-raises a failure to listen as an OSError that names the address and the cause."""
    try:
        yield
    except (OSError, OverflowError, RuntimeError, UnicodeError) as error:
        raise OSError(f"cannot listen on {host}:{port}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    match error:
        case socket.gaierror() | UnicodeError():
            return "no such host"
        case OverflowError():
            return "a port is a number from 0 to 65535"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
    return str(error)
