"""Resumes a waiting game inside each animation frame, whether it blocks or awaits."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from pyodide.ffi import create_proxy, run_sync

if TYPE_CHECKING:
    from inputframe._internal_api import FrameFuture
else:  # A top-level copy of the same module, so that a game need not import the library.
    from inputframe_frame_future import FrameFuture

_T = TypeVar("_T")
_MAX_FRAME_SECONDS = 1 / 30


class FrameScheduler:
    """Keeps the page's time, in seconds, and the stacks and tasks that wait for a frame."""

    def __init__(self, page: Any, on_first_wait: Callable[[], None]) -> None:
        self.page = page
        #: The total duration of all animation frames so far.
        self.now = 0.0
        #: The expected duration of the next animation frame.
        self.frame_seconds = 1 / 60
        #: Whether a test is stepping the frames, so that real time is irrelevant.
        self.is_stepping = False
        #: Tasks are not resumed in animation frames before this time.
        self.next_task_frame_time = 0.0
        #: Called before the game resumes in each frame that is not skipped.
        self.frame_listeners: list[Callable[[], None]] = []
        #: The identifier of the cooperative thread that is running, or None for the main thread.
        self.thread_id: int | None = None
        #: Whether the library runs beside the game, and whether one of its screens is open.
        self.has_services = self.is_paused = False
        #: Whether a replay's viewer paces the game, so that a flip does not wait.
        self.is_playback = False
        #: Called at each `asyncio.sleep`.
        self.on_await: Callable[[], None] = lambda: None
        #: Called whenever the game is about to wait.
        self.on_wait: Callable[[], None] | None = None
        self._on_first_wait: Callable[[], None] | None = on_first_wait
        self._resume_time = time.perf_counter()
        self._last_frame_time = 0.0
        # Unlike other futures, these resume a stack or task before the browser paints the frame.
        self._task_waiters: list[FrameFuture] = []
        self._stack_waiters: list[FrameFuture] = []
        self._task_stack_waiter: FrameFuture | None = None
        self.is_main_thread_blocked = False
        if page.canSuspend:
            asyncio.get_event_loop().call_soon(self._run_task_stack)
        page.attachScheduler(create_proxy(self._advance_time))

    def is_library_loaded(self) -> bool:
        """Return whether the game has imported inputframe, so that a `Host` may pace its tasks."""
        return not self.has_services and "inputframe" in sys.modules

    def get_busy_seconds(self) -> float:
        """Return the real time since the game last resumed."""
        return time.perf_counter() - self._resume_time

    def get_current_time(self) -> float:
        """Return `now`, plus the duration of any long computation that this frame has made."""
        busy_seconds = self.get_busy_seconds()
        # The first frame's duration does not include the time before it.
        is_delayed = self.now > 0 and not self.is_stepping and busy_seconds > self.frame_seconds
        return self.now + busy_seconds if is_delayed else self.now

    def record_resumption(self) -> None:
        """Restart the time that `get_busy_seconds` returns."""
        self._resume_time = time.perf_counter()

    def is_due(self, deadline: float) -> bool:
        """Return whether this animation frame is closer to `deadline` than the next one is."""
        return deadline <= self.now + self.frame_seconds / 2 + 1e-6

    def report_waiting(self) -> None:
        """Tell the page that the main thread has finished its frame."""
        if self._on_first_wait:
            self._on_first_wait()
            self._on_first_wait = None
        if self.on_wait:
            self.on_wait()
        if self.thread_id is None:
            self.page.reportWaiting()

    def block_on(self, awaitable: Awaitable[_T]) -> _T:
        """Suspend the current stack until `awaitable` is done, and return its result."""
        self.report_waiting()
        thread_id, self.thread_id = self.thread_id, None
        try:
            result: _T = run_sync(awaitable)
        finally:
            self.thread_id = thread_id
        return result

    def block_until_frame(self) -> None:
        """Suspend the current stack until the next animation frame."""
        waiter = FrameFuture()
        self._stack_waiters.append(waiter)
        self.is_main_thread_blocked |= self.thread_id is None
        self.block_on(waiter)

    async def wait_for_task_frame(self) -> None:
        """Suspend the current task until the first frame at `next_task_frame_time`."""
        waiter = FrameFuture()
        self._task_waiters.append(waiter)
        self.report_waiting()
        await waiter

    def _advance_time(self, seconds: float, is_stepping: bool) -> float:
        """Begin a frame of `seconds`. Return the time since the last task frame, or 0 to skip."""
        if self.is_paused:
            return 0
        self.now += seconds
        self.frame_seconds = min(seconds, _MAX_FRAME_SECONDS)
        self.is_stepping = is_stepping
        self.record_resumption()
        elapsed_seconds = 0.0
        if self.is_due(self.next_task_frame_time):
            elapsed_seconds = self.now - self._last_frame_time
            self._last_frame_time = self.now
            for listener in self.frame_listeners:
                listener()
        waiters, self._stack_waiters = self._stack_waiters, []
        will_report, self.is_main_thread_blocked = self.is_main_thread_blocked, False
        # As on the desktop, no task runs while the main thread blocks.
        if elapsed_seconds and self._task_waiters and not will_report:
            # A `Host` takes its frame right after this call, so its task must have run by then.
            if self._task_stack_waiter and not self.is_library_loaded():
                waiters.append(self._task_stack_waiter)
                self._task_stack_waiter, will_report = None, True
            else:
                self._resume_tasks()
        if will_report:
            self.page.expectReport()
        for waiter in waiters:
            waiter.resume_task(0)
        return elapsed_seconds

    def _run_task_stack(self) -> None:
        """Resume tasks on a stack that they can suspend, which the page's callback is not."""
        while True:
            self._task_stack_waiter = FrameFuture()
            run_sync(self._task_stack_waiter)
            self._resume_tasks()
            self.page.reportWaiting()

    def _resume_tasks(self) -> None:
        waiters, self._task_waiters = self._task_waiters, []
        for waiter in waiters:
            if not waiter.done():
                with suppress(SystemExit):  # The task stores it as its exception.
                    waiter.resume_task(0)
