"""Suspends a game that opens a file before its download, so that the page can show progress.

Where the stack cannot be suspended, page/deferred-files downloads the file synchronously instead.
"""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol

from pyodide.ffi import can_run_sync, create_once_callable, run_sync

#: The audit events whose first argument is a path. The tuned pygame-ce raises "open" too.
_OPEN_EVENTS = frozenset({"open", "os.rename", "sqlite3.connect"})
#: Called when the game resumes after a download.
resume_listeners: list[Callable[[], None]] = []


class DownloadCallbacks(Protocol):
    """The callbacks that page/loader.js passes to `install_open_hook`."""

    #: Both take an inode. A promise would resolve through the event loop, so there is a callback.
    needs_download: Callable[[int], bool]
    download_file: Callable[[int, Callable[[], None]], None]
    #: Takes whether the game is waiting. No frame runs while it is.
    set_waiting: Callable[[bool], None]


class _DownloadFuture(asyncio.Future[None]):
    """Makes `page` download the file `inode`, and then calls its one callback directly."""

    def __init__(self, page: DownloadCallbacks, inode: int) -> None:
        super().__init__()
        self._start_download = partial(page.download_file, inode)

    def add_done_callback(self, callback: Callable[[Any], object], /, **options: object) -> None:
        def finish_download() -> None:
            self.set_result(None)
            callback(self)

        self._start_download(create_once_callable(finish_download))


def install_open_hook(page: DownloadCallbacks) -> None:
    """Make every later attempt to open a file wait for its download by `page`."""

    def handle_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _OPEN_EVENTS or not can_run_sync():
            return
        try:
            inode = os.stat(arguments[0]).st_ino  # noqa: PTH116
        except (OSError, TypeError, ValueError):  # The call itself raises the proper error.
            return
        if not page.needs_download(inode):
            return
        page.set_waiting(True)
        try:
            with _postpone_loop_callbacks():
                run_sync(_DownloadFuture(page, inode))
        finally:
            page.set_waiting(False)
        for listener in resume_listeners:
            listener()

    sys.addaudithook(handle_audit_event)


@contextmanager
def _postpone_loop_callbacks() -> Iterator[None]:
    """Run no callback of the event loop until the block ends, as during an ordinary `open`."""
    run_handle = vars(asyncio.Handle)["_run"]
    postponed_handles: list[asyncio.Handle] = []

    def postpone_handle(handle: asyncio.Handle) -> None:
        postponed_handles.append(handle)

    def run_unless_cancelled(handle: asyncio.Handle) -> None:
        if not handle.cancelled():
            run_handle(handle)

    type.__setattr__(asyncio.Handle, "_run", postpone_handle)
    try:
        yield
    finally:
        type.__setattr__(asyncio.Handle, "_run", run_handle)
        for handle in postponed_handles:
            asyncio.get_event_loop().call_soon(run_unless_cancelled, handle)
