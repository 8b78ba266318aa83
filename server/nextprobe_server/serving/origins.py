"""Reads a web origin as a person types it, and writes it as a browser sends it."""

import ipaddress
import re
from urllib.parse import urlsplit

from nextprobe_solver import InputError
from nextprobe_solver.base.errors import show

_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAME = re.compile(r"([\w-]+\.)*[\w-]+\.?", re.ASCII)


def read_origin(text: str) -> str:
    """Takes any case, a final slash and a default port. Anything else that is amiss is an error."""

    def refusal(cause: str) -> InputError:
        return InputError(f"{show(text)} is not an origin such as https://app.example: {cause}")

    text = text.strip()
    if "*" in text:
        raise refusal("there are no wildcards, so name each origin")
    if text.lower() == "null" or text.lower().startswith("file:"):
        raise refusal("any site can pose as a local file, so serve the page over HTTP")
    if not text.isascii():
        raise refusal("write the host in its ASCII form, which starts with xn--")
    try:
        url = urlsplit(text)
        host = url.hostname or ""
        port = url.port
        host = f"[{ipaddress.IPv6Address(host)}]" if "[" in url.netloc else host
    except ValueError:
        raise refusal("its address or its port is malformed") from None
    if not (url.scheme and "://" in text):
        raise refusal("it must start with a scheme, such as http:// or https://")
    if url.path not in ("", "/") or url.query or url.fragment or "@" in url.netloc:
        raise refusal("an origin has only a scheme, a host and a port")
    if not (host.startswith("[") or _NAME.fullmatch(host)):
        raise refusal("its host is missing or malformed")
    is_default = port in (None, _DEFAULT_PORTS.get(url.scheme))
    return f"{url.scheme}://{host}" + ("" if is_default else f":{port}")
