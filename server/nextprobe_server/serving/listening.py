"""Opens the listening sockets, and explains in plain words why one cannot be opened."""

import ipaddress
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from nextprobe_server.serving.settings import Settings
from nextprobe_solver import InputError


def open_socket(settings: Settings, port: int, *, is_shared: bool = False) -> socket.socket:
    """Listens on one address of the host, preferring IPv4. A shared port is a reserved one."""
    with explaining(settings.host, port):
        found = socket.getaddrinfo(settings.host.strip("[]"), None, type=socket.SOCK_STREAM)
        family, ip = min((family, str(address[0])) for family, *_, address in found)
    check_exposure(settings, ip)
    with explaining(settings.host, port):
        return socket.create_server((ip, port), family=family, reuse_port=is_shared)


@contextmanager
def reserve_port(settings: Settings, port: int) -> Iterator[socket.socket]:
    """Holds a free port for the processes that will share it, but takes none of its connections.

    Every server first listens without SO_REUSEPORT. The holder makes that fail for any other, even
    while none of our processes listens.
    """
    with open_socket(settings, port) as trial:
        family = trial.family
        address = trial.getsockname()
    with socket.socket(family) as holder:
        with explaining(settings.host, port):
            if family == socket.AF_INET6:
                holder.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)  # As the trial was.
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            # SO_REUSEADDR lets it bind beside the closed connections of an earlier server.
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(address)
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
        yield holder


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
