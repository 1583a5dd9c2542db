"""Decides which of a game's calls wait for an animation frame, so that an iteration waits once.

A loop is *paced* if it limits its own rate with a `Clock`, a sleep or an `await`. Those calls wait,
and its flips do not. In any other loop the flip waits. A loop that does neither, and only polls,
waits whenever it has run for a whole frame.
"""

import asyncio
import time
from typing import NoReturn

from pyodide.ffi import can_run_sync

from inputframe_pygame.scheduler import FrameScheduler

#: A paced iteration may poll and then flip this often. More mean that an inner loop has taken over.
_MAX_CYCLES_PER_ITERATION = 8
_MAX_POLLS_PER_ITERATION = 8
#: A loop that keeps flipping, such as a fade or a loading screen, is shown at least this often.
_MAX_HIDDEN_FLIP_SECONDS = 0.05
#: A longer sleep never returns early. Shorter ones are exact on average, like `Clock.tick`.
_MIN_EXACT_SLEEP_SECONDS = 0.05
#: The part of a frame in which a loop that is faster than the display may start an iteration.
_FRAME_BUDGET_RATIO = 0.75
#: The same limit while a test steps frames. Only a loop that never becomes due reaches it.
_STEP_BUDGET_SECONDS = 1
#: A game with an `await` may block this long where it cannot be suspended, to load or to fade.
_MAX_UNSUSPENDED_SECONDS = 15


class StackSwitchingError(BaseException):
    """Stops a blocking loop that cannot be suspended. `except Exception` does not catch it."""


class LoopPacer:
    """Tracks the flips, polls and ticks of the main thread since it last waited."""

    def __init__(self, scheduler: FrameScheduler) -> None:
        self._scheduler = scheduler
        #: The exact time at which the latest rate-limited tick of any `Clock` ends.
        self.last_tick_deadline = 0.0
        #: None until the first wait.
        self._is_paced: bool | None = None
        self._did_await = True
        self._flip_count = self._cycle_count = self._poll_count = self._tick_count = 0
        self._sleep_deadline = 0.0
        self._blocked_since: float | None = None

    def handle_flip(self, *, is_partial: bool) -> None:
        """Wait if this flip ends an iteration. One that `is_partial` needs a poll before it."""
        scheduler = self._scheduler
        if scheduler.thread_id is not None or scheduler.is_playback or self._is_paced_by_host():
            return
        has_polled, self._poll_count = self._poll_count > 0, 0
        self._flip_count += 1
        self._cycle_count += has_polled
        is_paced = _is_in_task() if self._is_paced is None else self._is_paced
        if self._cycle_count > _MAX_CYCLES_PER_ITERATION or (
            not is_paced and (has_polled or not is_partial)
        ):
            self.block_until_frame(is_paced=False)
        elif self._flip_count > 1 and self._has_exceeded(_MAX_HIDDEN_FLIP_SECONDS):
            self.block_until_frame(is_paced=is_paced)

    def handle_poll(self) -> None:
        """Wait if the game has done nothing but poll for a whole frame."""
        self._poll_count += 1
        scheduler = self._scheduler
        if (
            self._poll_count > _MAX_POLLS_PER_ITERATION
            and scheduler.get_busy_seconds() > scheduler.frame_seconds
            and not self._is_paced_by_host()
        ):
            self.block_until_frame(is_paced=False)

    def handle_await(self) -> bool:
        """Record that a task has ended its iteration, and return whether it left a tick pending."""
        has_pending_tick = self._tick_count > 0
        self._begin_iteration(is_paced=True)
        self._did_await = True
        return has_pending_tick

    def get_new_clock_time(self) -> float:
        """Return the time from which the first tick of a `Clock` created in this frame counts.

        A loop may call `Clock().tick(60)`. Counted from the frame's time, each period would be
        rounded to whole frames, and to none on a slow display.
        """
        deadline = self.last_tick_deadline
        is_due = self._scheduler.is_due(deadline)
        return self._clamp_deadline(deadline) if is_due else self._scheduler.now

    def wait_for_tick(self, deadline: float) -> float | None:
        """Block until `deadline`, and return the time at which the tick ends.

        Return None, without blocking, if the `await` that follows this tick should wait instead.
        """
        self._tick_count += 1
        is_deferred = self._did_await and self._tick_count == 1 and _is_in_task()
        if is_deferred or self._is_paced_by_host() or not self._can_block():
            return None
        return self._block_until(deadline)

    def sleep(self, seconds: float) -> bool:
        """Block for `seconds` of the page's time. Return False if the stack cannot be suspended."""
        if not self._can_block():
            return False
        scheduler = self._scheduler
        if seconds < _MIN_EXACT_SLEEP_SECONDS and scheduler.thread_id is None:
            self._sleep_deadline = self._block_until(
                self._clamp_deadline(self._sleep_deadline) + seconds
            )
            return True
        deadline, real_deadline = scheduler.now + seconds, time.perf_counter() + seconds - 0.002
        self.block_until_frame(is_paced=True)
        while not scheduler.is_due(deadline) or (
            not scheduler.is_stepping and time.perf_counter() < real_deadline
        ):
            self.block_until_frame(is_paced=True)
        return True

    def block_until_frame(self, *, is_paced: bool) -> bool:
        """Wait for one frame, after which the loop `is_paced` or not. Return False if it cannot."""
        if not self._can_block():
            return False
        self._scheduler.block_until_frame()
        if self._scheduler.thread_id is None:
            self._begin_iteration(is_paced=is_paced)
            self._did_await = False
        return True

    def reject_blocking_loop(self) -> NoReturn:
        """Stop a loop that cannot be suspended, and say whether the browser or the game is why."""
        if self._scheduler.page.canSuspend:
            raise RuntimeError(
                "This loop blocks the page. In a game that imports inputframe, a loop inside an "
                "async function must await host.next_frame() in each iteration."
            )
        self._scheduler.page.reportUnsupported()
        raise StackSwitchingError

    def _block_until(self, deadline: float) -> float:
        """Wait for the frame that is closest to `deadline`, and return the time after the wait."""
        scheduler = self._scheduler
        if self._has_exceeded(scheduler.frame_seconds * _FRAME_BUDGET_RATIO):
            self.block_until_frame(is_paced=True)
        while not scheduler.is_due(deadline):
            self.block_until_frame(is_paced=True)
        self._begin_iteration(is_paced=True)
        self._did_await = False
        return self._clamp_deadline(deadline)

    def _clamp_deadline(self, deadline: float) -> float:
        """Return `deadline`, or the current time if it is over a frame later, as on the desktop."""
        now = self._scheduler.now
        return now if deadline < now - self._scheduler.frame_seconds else deadline

    def _has_exceeded(self, budget_seconds: float) -> bool:
        scheduler = self._scheduler
        limit = _STEP_BUDGET_SECONDS if scheduler.is_stepping else budget_seconds
        return scheduler.get_busy_seconds() > limit

    def _begin_iteration(self, *, is_paced: bool) -> None:
        self._is_paced = is_paced
        self._flip_count = self._cycle_count = self._poll_count = self._tick_count = 0

    def _can_block(self) -> bool:
        """Return whether the stack can be suspended. Stop the game if it evidently must be."""
        if can_run_sync():
            return True
        self._check_busy_time()
        return False

    def _is_paced_by_host(self) -> bool:
        """Return whether a `Host` paces the caller. Stop the game if it blocks for too long."""
        if not (self._scheduler.is_library_loaded() and _is_in_task()):
            return False
        self._check_busy_time()
        return True

    def _check_busy_time(self) -> None:
        page = self._scheduler.page
        if not (page.canSuspend or page.hasAwait):
            self.reject_blocking_loop()
        if self._scheduler.get_busy_seconds() < 1:
            return
        # Frames also stop while the game is paused or hidden, but the event loop does not.
        if self._blocked_since is None:
            self._blocked_since = time.perf_counter()
            asyncio.get_event_loop().call_soon(setattr, self, "_blocked_since", None)
        elif time.perf_counter() - self._blocked_since > _MAX_UNSUSPENDED_SECONDS:
            self.reject_blocking_loop()


def _is_in_task() -> bool:
    return asyncio.current_task() is not None
