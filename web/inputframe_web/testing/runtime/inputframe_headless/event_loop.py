"""`PageEventLoop`, which replaces Pyodide's event loop and its stack switching."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

_T = TypeVar("_T")


class PageEventLoop(asyncio.BaseEventLoop):
    """A loop that is always running, and whose callbacks may block in `run_sync`.

    It calls `run_frame` whenever it is idle. Timers follow `get_time`, and fire between frames.
    """

    _ready: deque[asyncio.Handle]
    _scheduled: list[asyncio.TimerHandle]

    def __init__(self, run_frame: Callable[[], None], get_time: Callable[[], float]) -> None:
        super().__init__()
        self._run_frame = run_frame
        self._get_time = get_time
        asyncio.set_event_loop(self)
        asyncio._set_running_loop(self)  # noqa: SLF001

    def time(self) -> float:
        return self._get_time()

    def is_running(self) -> bool:
        return True

    def _write_to_self(self) -> None:
        """Do nothing. `call_soon_threadsafe` need not wake a loop that never waits for I/O."""

    @staticmethod
    def can_run_sync() -> bool:
        """Return whether the caller may block on a frame. Other threads wait in real time."""
        return threading.current_thread() is threading.main_thread()

    def run_sync(self, awaitable: Awaitable[_T]) -> _T:
        """Run callbacks and frames until `awaitable` is done, and return its result."""
        future = asyncio.ensure_future(awaitable, loop=self)
        if task := asyncio.current_task(self):
            asyncio._leave_task(self, task)  # noqa: SLF001
        try:
            while not future.done():
                if self._ready:
                    if not (handle := self._ready.popleft()).cancelled():
                        handle._run()  # noqa: SLF001
                else:
                    self._run_frame()
                    self._queue_due_timers()
        finally:
            if task:
                asyncio._enter_task(self, task)  # noqa: SLF001
        return future.result()

    def run_until_complete(self, future: Any) -> Any:
        return self.run_sync(future)

    def run_coroutine(self, main: Coroutine[Any, Any, _T], **options: object) -> _T:
        """Replace `asyncio.run`: return the result of `main`, and cancel the tasks that it left."""
        earlier_tasks = asyncio.all_tasks(self)
        try:
            return self.run_sync(main)
        finally:
            for task in asyncio.all_tasks(self) - earlier_tasks:
                task.cancel()

    def _queue_due_timers(self) -> None:
        timers = sorted(timer for timer in self._scheduled if not timer.cancelled())
        due_count = sum(timer.when() <= self.time() + 1e-6 for timer in timers)
        self._ready += timers[:due_count]
        self._scheduled[:] = timers[due_count:]  # A sorted list is a heap.
