"""Serves the files of the web page, under a strict Content-Security-Policy."""

from pathlib import Path, PurePosixPath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

FOLDER = Path(__file__).with_name("page")
_PREFIX = "/page/"
_INDEX = "index.html"
# The machine's own table may be wrong, and a browser runs no script of another media type.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def is_page_path(path: str) -> bool:
    return path == "/" or path.startswith(_PREFIX)


class PageFiles:
    def __init__(self) -> None:
        self._files = StaticFiles(directory=FOLDER)

    async def response(self, request: Request) -> Response | None:
        """Answers a GET or HEAD for one of the page's paths, unless there is no such file."""
        path = request.scope["path"]
        if path == _PREFIX + _INDEX:  # Its relative URLs would not work from there.
            return None
        name = _INDEX if path == "/" else path.removeprefix(_PREFIX)
        try:
            response = await self._files.get_response(name, request.scope)
        except (HTTPException, ValueError):  # Older releases raise the second for a null byte.
            return None
        response.headers.update(_HEADERS)
        suffix = PurePosixPath(name).suffix
        response.headers["Content-Type"] = _MEDIA_TYPES.get(suffix, "application/octet-stream")
        return response
