"""Runs each `threading.Thread` cooperatively, on a stack of its own.

A thread runs until it sleeps, waits for a lock or ends. Without stack switching, it runs to its end
inside `start`.
"""

import asyncio
import itertools
import queue
import threading
from collections.abc import Callable
from typing import Any, ClassVar

from pyodide.ffi import can_run_sync

from inputframe_pygame.scheduler import FrameScheduler


class CooperativeLock:
    """The interface of `threading.Lock`. A blocked `acquire` lets other threads and frames run."""

    scheduler: ClassVar[FrameScheduler]

    def __init__(self) -> None:
        self._is_locked = False
        self._waiters: list[asyncio.Future[bool]] = []

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        """Take the lock and return True, or return False if not `blocking` or after `timeout`."""
        if not self._is_locked:
            self._is_locked = True
            return True
        if not blocking or timeout == 0:
            return False
        if not can_run_sync():
            if timeout > 0:
                return False
            raise RuntimeError(
                "A thread cannot wait for another one here: that needs WebAssembly stack "
                "switching, and a caller that is not a callback or an inputframe Host's frame."
            )
        waiter = asyncio.Future[bool]()

        def handle_timeout() -> None:
            if not waiter.done():
                self._waiters.remove(waiter)
                waiter.set_result(False)

        self._waiters.append(waiter)
        if timeout > 0:
            asyncio.get_event_loop().call_later(timeout, handle_timeout)
        return self.scheduler.block_on(waiter)

    def release(self) -> None:
        """Pass the lock to the thread that has waited longest, or unlock it."""
        if not self._is_locked:
            raise RuntimeError("release unlocked lock")
        if self._waiters:
            self._waiters.pop(0).set_result(True)
        else:
            self._is_locked = False

    def locked(self) -> bool:
        """Return whether a thread holds the lock."""
        return self._is_locked

    def _at_fork_reinit(self) -> None:
        """Do nothing. `concurrent.futures` refers to this method, but a page cannot fork."""

    __enter__ = acquire

    def __exit__(self, *exception_info: object) -> None:
        self.release()


class _ThreadHandle:
    """The interface of `_thread._ThreadHandle`, with which a `Thread` waits for its end."""

    def __init__(self) -> None:
        self.finished = threading.Event()

    def is_done(self) -> bool:
        return self.finished.is_set()

    def join(self, timeout: float | None = None) -> None:
        self.finished.wait(timeout)


def patch_threading(scheduler: FrameScheduler) -> None:
    """Replace the primitives that `threading` is built on with ones that use `scheduler`."""
    CooperativeLock.scheduler = scheduler
    main_thread_id = threading.get_ident()
    thread_ids = itertools.count(main_thread_id + 1)

    def start_stack(bootstrap: Callable[[], None], handle: _ThreadHandle, daemon: bool) -> None:
        def run_thread() -> None:
            caller_id, scheduler.thread_id = scheduler.thread_id, next(thread_ids)
            try:
                bootstrap()
            finally:
                scheduler.thread_id = caller_id
                handle.finished.set()

        if scheduler.page.canSuspend:
            asyncio.get_event_loop().call_soon(run_thread)
            # `start` would otherwise wait for the thread to run, but not every caller can wait.
            vars(getattr(bootstrap, "__self__"))["_started"].set()  # noqa: B009
        else:
            run_thread()

    primitives: dict[str, Any] = {
        "_start_joinable_thread": start_stack,
        "_ThreadHandle": _ThreadHandle,
        "_allocate_lock": CooperativeLock,
        "Lock": CooperativeLock,
        "_CRLock": None,
        "get_ident": lambda: scheduler.thread_id or main_thread_id,
    }
    vars(threading).update(primitives)
    vars(queue).update(SimpleQueue=vars(queue)["_PySimpleQueue"])
