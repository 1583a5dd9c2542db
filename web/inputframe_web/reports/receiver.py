"""The HTTP handler that receives reports, for `inputframe collect` and `inputframe play`."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from aiohttp import web

from inputframe_web.reports.limits import ReceiverLimits
from inputframe_web.reports.report_file import MEGABYTE, ReportError, parse_report
from inputframe_web.reports.store import DiskLimitError, ReportStore

_RATE_WINDOW_SECONDS = 60
#: The lowest average upload speed, after an initial `ReceiverLimits.timeout_seconds`.
_MIN_BYTES_PER_SECOND = 2000
#: The total size of the request bodies in memory.
_MAX_BUFFERED_BYTES = 256 * MEGABYTE
_BUSY_RETRY_SECONDS = 5


class _RequestError(Exception):
    def __init__(self, status: HTTPStatus, reason: str, retry_seconds: int = 0) -> None:
        super().__init__(reason)
        self.status = status
        self.headers = {"Retry-After": str(retry_seconds)} if retry_seconds else {}


class ReportReceiver:
    """Validates posted reports of the game `game_id` against `limits`, and stores them.

    `log_message` receives a line for each stored report, and for each distinct refusal in a rate
    window. If `trusts_proxy`, a client's address is the last one in `X-Forwarded-For`.
    """

    def __init__(
        self,
        directory: Path,
        game_id: str,
        limits: ReceiverLimits,
        log_message: Callable[[str], object],
        *,
        trusts_proxy: bool = False,
    ) -> None:
        self.store = ReportStore(directory, game_id, int(limits.max_disk_megabytes * MEGABYTE))
        self.on_report_saved: Callable[[], object] = lambda: None
        self._limits = limits
        self._log_message = log_message
        self._trusts_proxy = trusts_proxy
        self._buffered_bytes = 0
        self._window_end_time = 0.0
        self._request_counts: Counter[str] = Counter()
        self._logged_reasons: set[str] = set()

    async def receive_report(self, request: web.Request) -> web.Response:
        """Answer 201 with the report's id once its file is durable, or an error with the reason."""
        body = bytearray()
        try:
            self._check_rate(request)
            await self._read_body(request, body)
            report_id = await self._save_body(body)
        except _RequestError as error:
            message = f"The report was refused: {error}."
            if message not in self._logged_reasons:
                self._logged_reasons.add(message)
                self._log_message(message)
            response = web.json_response(
                {"error": message}, status=error.status, headers=error.headers
            )
            response.force_close()
            return response
        finally:
            self._buffered_bytes -= len(body)
        self.on_report_saved()
        return web.json_response({"id": report_id}, status=HTTPStatus.CREATED)

    def _check_rate(self, request: web.Request) -> None:
        now = time.monotonic()
        if now >= self._window_end_time:
            self._window_end_time = now + _RATE_WINDOW_SECONDS
            self._request_counts.clear()
            self._logged_reasons.clear()
        address = request.remote or ""
        if self._trusts_proxy:
            forwarded = ",".join(request.headers.getall("X-Forwarded-For", [address]))
            address = forwarded.rpartition(",")[2].strip()
        self._request_counts[address] += 1
        if self._request_counts[address] > (limit := self._limits.max_requests_per_minute):
            raise _RequestError(
                HTTPStatus.TOO_MANY_REQUESTS,
                f"its address is over the limit of {limit} requests a minute",
                math.ceil(self._window_end_time - now),
            )

    def _check_size(self, size: int) -> None:
        if size > (limit := self._limits.max_report_megabytes) * MEGABYTE:
            raise _RequestError(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"it is over the limit of {limit:g} MB"
            )

    async def _read_body(self, request: web.Request, body: bytearray) -> None:
        """Append the body of `request` to `body`, and add its length to `_buffered_bytes`."""
        self._check_size(request.content_length or 0)
        if "Content-Encoding" in request.headers:
            raise _RequestError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "it has a Content-Encoding")
        loop = asyncio.get_running_loop()
        start_time, timeout_seconds = loop.time(), self._limits.timeout_seconds
        try:
            async with asyncio.timeout(timeout_seconds) as timeout:
                async for chunk in request.content.iter_any():
                    body += chunk
                    self._buffered_bytes += len(chunk)
                    self._check_size(len(body))
                    if self._buffered_bytes > _MAX_BUFFERED_BYTES:
                        raise _RequestError(
                            HTTPStatus.SERVICE_UNAVAILABLE,
                            "the receiver is busy with other uploads",
                            _BUSY_RETRY_SECONDS,
                        )
                    due_time = start_time + len(body) / _MIN_BYTES_PER_SECOND
                    timeout.reschedule(min(loop.time(), due_time) + timeout_seconds)
        except TimeoutError:
            raise _RequestError(
                HTTPStatus.REQUEST_TIMEOUT,
                f"its upload stalled for {timeout_seconds:g} s, "
                f"or was slower than {_MIN_BYTES_PER_SECOND} bytes a second",
            ) from None
        except (OSError, web.RequestPayloadError):
            raise _RequestError(HTTPStatus.BAD_REQUEST, "its upload was truncated") from None

    async def _save_body(self, body: bytearray) -> str:
        data = bytes(body)
        try:
            # Parsing holds the GIL, so a thread would only multiply its peak memory.
            report = parse_report(data)
            path = await asyncio.to_thread(self.store.save_report, report, data)
        except ReportError as error:
            raise _RequestError(HTTPStatus.BAD_REQUEST, str(error)) from None
        except DiskLimitError as error:
            raise _RequestError(HTTPStatus.INSUFFICIENT_STORAGE, str(error)) from None
        except OSError as error:
            raise _RequestError(
                HTTPStatus.INSUFFICIENT_STORAGE, f"it could not be written: {error.strerror}"
            ) from None
        if path:
            self._log_message(f"Received {path.name}{' (crash)' if report.traceback else ''}")
        return report.id
