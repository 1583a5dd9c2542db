"""The base class of the servers whose content only the author's machine or network may read."""

import asyncio
import threading
from abc import ABC, abstractmethod
from collections.abc import Coroutine, Sequence
from typing import Self, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

_Result = TypeVar("_Result")

_LOOPBACK_ADDRESS = "127.0.0.1"


class LocalServer(ABC):
    """A context manager that serves from a background thread.

    The server listens only on loopback and `lan_addresses`, on a free port if `port` is 0 or in
    use.
    """

    def __init__(self, port: int, lan_addresses: Sequence[str] = ()) -> None:
        self._lan_addresses = lan_addresses
        #: The site's URL on each of `lan_addresses`.
        self.lan_urls: list[str] = []
        self._port = port

    @property
    def url(self) -> str:
        """The site's loopback URL."""
        return f"http://{_LOOPBACK_ADDRESS}:{self._port}/"

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run_coroutine(self._start_server())
        return self

    def __exit__(self, *exception: object) -> None:
        self._run_coroutine(self._stop_server())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @abstractmethod
    def _add_routes(self, router: web.UrlDispatcher) -> None:
        """Add the server's handlers to `router`."""

    def _run_coroutine(self, coroutine: Coroutine[None, None, _Result]) -> _Result:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _start_server(self) -> None:
        app = web.Application(middlewares=[self._check_host_header])
        self._add_routes(app.router)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        self._port = await self._listen_on_address(_LOOPBACK_ADDRESS)
        self.lan_urls = [
            f"http://{ip}:{await self._listen_on_address(ip)}/" for ip in self._lan_addresses
        ]

    async def _listen_on_address(self, address: str) -> int:
        try:
            await web.TCPSite(self._runner, address, self._port).start()
        except OSError:
            await web.TCPSite(self._runner, address, 0).start()
        port: int = self._runner.addresses[-1][1]
        return port

    @web.middleware
    async def _check_host_header(
        self, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        """Pass `request` to `handler` only if its Host is known, to prevent DNS rebinding."""
        if request.url.host not in (_LOOPBACK_ADDRESS, "localhost", *self._lan_addresses):
            raise web.HTTPForbidden
        return await handler(request)

    async def _stop_server(self) -> None:
        await self._runner.cleanup()
