"""Creates HTTP responses for the files of a site in memory."""

import gzip
from collections.abc import Mapping
from pathlib import PurePosixPath

from aiohttp import web

from inputframe_web.cache import compute_digest, get_or_create_entry

# Hard-coded because on Windows `mimetypes` reads the registry, which is often wrong.
_COMPRESSIBLE_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
}
_CONTENT_TYPES = _COMPRESSIBLE_TYPES | {".png": "image/png", ".zip": "application/zip"}


class SiteFiles:
    """The `files` of a site by relative URL, with their compressed forms."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = {name: (data, _compress_file(name, data)) for name, data in files.items()}

    def create_response(self, request: web.Request) -> web.Response:
        """Return the response for the file in the route variable `name` of `request`."""
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            raise web.HTTPNotFound
        body, compressed = self._files[name]
        # Every URL except index.html changes when its content does.
        cache_control = "no-store" if name == "index.html" else "max-age=31536000, immutable"
        headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
        if compressed and "gzip" in request.headers.get("Accept-Encoding", ""):
            body = compressed
            headers["Content-Encoding"] = "gzip"
        content_type = _CONTENT_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        return web.Response(body=body, content_type=content_type, headers=headers)


def _compress_file(name: str, data: bytes) -> bytes | None:
    if PurePosixPath(name).suffix not in _COMPRESSIBLE_TYPES:
        return None
    if name == "index.html":  # Not cached: it is small and changes with every build.
        return gzip.compress(data, 6)
    return get_or_create_entry("gzip", compute_digest(data), lambda: gzip.compress(data, 6))
