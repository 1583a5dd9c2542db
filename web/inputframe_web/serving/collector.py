"""The server of `inputframe collect`, which accepts reports from any origin and serves nothing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from aiohttp import web

from inputframe_web.errors import BuildError
from inputframe_web.reports.receiver import ReportReceiver

# The wildcard also admits the opaque origin of a sandboxed iframe. No response holds report data.
_CORS_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Expose-Headers": "Retry-After",
}


@asynccontextmanager
async def run_collector(
    receiver: ReportReceiver, host: str, port: int, timeout_seconds: float
) -> AsyncIterator[int]:
    """Pass posts to any path on `host` and `port` to `receiver`, and yield the bound port.

    A connection that sends no complete request headers in `timeout_seconds` is closed. Raises
    `BuildError` if the address is unavailable.
    """

    async def handle_request(request: web.Request) -> web.Response:
        if request.method == "POST":
            response = await receiver.receive_report(request)
        elif request.method == "OPTIONS":
            response = web.Response(status=HTTPStatus.NO_CONTENT)
        else:
            response = web.json_response(
                {"error": "This inputframe receiver accepts reports by POST, and serves nothing."},
                status=HTTPStatus.METHOD_NOT_ALLOWED,
                headers={"Allow": "POST, OPTIONS"},
            )
        response.headers.update(_CORS_HEADERS)
        return response

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handle_request)
    runner = web.AppRunner(
        app,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=timeout_seconds,
        shutdown_timeout=timeout_seconds,
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            # No fallback to a free port, since published games post to this one.
            raise BuildError(
                f"Cannot listen on {host} port {port}: {error.strerror}. "
                "Pass another --host or --port."
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
