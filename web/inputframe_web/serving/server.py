"""The development server, which serves a site from memory and so cannot expose other files."""

import asyncio
import re
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from inputframe_web.cache import compute_digest
from inputframe_web.resources import PACKAGE
from inputframe_web.serving.local_server import LocalServer
from inputframe_web.serving.site_files import SiteFiles

# Stripped from page error reports, to prevent terminal escape injection.
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class DevServer(LocalServer):
    """A context manager that serves the site `files` from a background thread.

    The server listens only on loopback and `lan_addresses`, on a free port if `port` is 0 or in
    use. If `on_page_error` is set, pages open a WebSocket. The pages then reload after
    `publish_build`, display the message passed to `show_build_error`, and report errors to
    `on_page_error`. If `receive_report` is set, it handles same-origin posts to `reports`.
    """

    def __init__(
        self,
        files: Mapping[str, bytes],
        port: int = 0,
        on_page_error: Callable[[str], object] | None = None,
        lan_addresses: Sequence[str] = (),
        receive_report: Handler | None = None,
    ) -> None:
        super().__init__(port, lan_addresses)
        self._receive_report = receive_report
        self._on_page_error = on_page_error
        self._sockets: set[web.WebSocketResponse] = set()
        self._build_error: str | None = None
        self._load_files(files)

    def publish_build(
        self, files: Mapping[str, bytes], edits: Mapping[str, bytes | None] | None = None
    ) -> None:
        """Serve `files` as the new build.

        A page hot-reloads the files in `edits` if the page's game watches all of those files.
        """
        self._load_files(files)
        self._build_error = None
        self._broadcast_status(
            {
                path: None if data is None else b64encode(data).decode()
                for path, data in (edits or {}).items()
            }
        )

    def show_build_error(self, message: str) -> None:
        """Display `message` in open pages, and in pages opened before the next `publish_build`."""
        self._build_error = message
        self._broadcast_status({})

    def _broadcast_status(self, edits: Mapping[str, str | None]) -> None:
        for socket in list(self._sockets):
            self._run_coroutine(self._send_status(socket, edits))

    def _load_files(self, files: Mapping[str, bytes]) -> None:
        files = dict(files)
        build_id = compute_digest(files["index.html"])
        tags = '<meta id="local-server">'  # The page then registers no service worker.
        if self._on_page_error:
            script = (PACKAGE / "page" / "live.js").read_text("utf-8")
            tags += f'<script type="module" id="live" data-build="{build_id}">{script}</script>'
        files["index.html"] = files["index.html"].replace(b"</head>", f"{tags}</head>".encode(), 1)
        self._files = SiteFiles(files)
        self._build_id = build_id

    def _add_routes(self, router: web.UrlDispatcher) -> None:
        if self._on_page_error:
            router.add_get("/live", self._serve_socket)
        router.add_post("/reports", self._handle_report)
        router.add_get("/{name:.*}", self._serve_file)

    async def _stop_server(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))
        await super()._stop_server()

    async def _serve_file(self, request: web.Request) -> web.Response:
        return self._files.create_response(request)

    async def _handle_report(self, request: web.Request) -> web.StreamResponse:
        if not self._receive_report:
            raise web.HTTPNotFound
        # A browser sends Origin with every POST, so a request without one is from another tool.
        if "Origin" in request.headers and not _is_same_origin(request):
            message = "The report was refused: it is from a page that this server does not serve."
            return web.json_response({"error": message}, status=web.HTTPForbidden.status_code)
        return await self._receive_report(request)

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        if not _is_same_origin(request):
            raise web.HTTPForbidden
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await self._send_status(socket, {})
            async for message in socket:
                if message.type is WSMsgType.TEXT and self._on_page_error:
                    self._on_page_error(_CONTROL_CHARACTERS.sub("", message.data))
        finally:
            self._sockets.discard(socket)
        return socket

    async def _send_status(
        self, socket: web.WebSocketResponse, edits: Mapping[str, str | None]
    ) -> None:
        try:
            await socket.send_json(
                {"build": self._build_id, "error": self._build_error, "edits": edits}
            )
        except ConnectionError:
            self._sockets.discard(socket)


def _is_same_origin(request: web.Request) -> bool:
    return request.headers.get("Origin") == f"http://{request.host}"
