"""Patches the calls with which a main loop flips, polls and waits, to keep the page running."""

import asyncio
import functools
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pygame

from inputframe_pygame.pacing import LoopPacer
from inputframe_pygame.scheduler import FrameScheduler

if TYPE_CHECKING:
    from inputframe._internal_api import FPS_WINDOW_FRAMES, Clock
else:  # A top-level copy of the same module, so that a game need not import the library.
    from inputframe_clock import FPS_WINDOW_FRAMES, Clock


class AnimationFrameTimeSource:
    """A `Clock`'s time source that limits the frame rate by waiting for animation frames."""

    def __init__(self, scheduler: FrameScheduler, pacer: LoopPacer) -> None:
        self._scheduler = scheduler
        self._pacer = pacer
        self._deadline = scheduler.get_current_time()
        self.tick_times = [self._deadline]
        self.delay_seconds = 0.0

    def record_tick(self, framerate: float) -> None:
        start_time = time.perf_counter()
        if framerate > 0:
            if self.tick_times == [self._scheduler.now]:  # The clock is new in this frame.
                self._deadline = self.tick_times[0] = self._pacer.get_new_clock_time()
            tick_time = self._limit_rate(1 / framerate)
            self._pacer.last_tick_deadline = self._deadline
        else:
            tick_time = self._deadline = self._scheduler.get_current_time()
        self.delay_seconds = time.perf_counter() - start_time
        tick_time = max(tick_time, self.tick_times[-1])
        self.tick_times = [*self.tick_times[-FPS_WINDOW_FRAMES:], tick_time]

    def _limit_rate(self, period: float) -> float:
        """Block for the rest of `period`, or delay the next `await`. Return the tick's time."""
        scheduler = self._scheduler
        if (tick_time := self._pacer.wait_for_tick(self._deadline + period)) is not None:
            self._deadline = tick_time
            return tick_time
        # Further ticks in one animation frame, as in a fast-forwarded replay, add no delay.
        if len(self.tick_times) == 1 or self.tick_times[-1] < scheduler.now:
            self._deadline = max(self._deadline + period, scheduler.now)
            scheduler.next_task_frame_time = max(scheduler.next_task_frame_time, self._deadline)
        return scheduler.now


def patch_main_loop(scheduler: FrameScheduler) -> None:
    """Make flips, polls, clocks and sleeps wait for the frames of `scheduler`."""
    pacer = LoopPacer(scheduler)
    Clock.time_source_factory = functools.partial(AnimationFrameTimeSource, scheduler, pacer)
    vars(pygame).update(Clock=Clock)
    vars(pygame.time).update(Clock=Clock)
    _patch_flips(pacer)
    _patch_event_wait(scheduler, pacer)
    _patch_polls(pacer)
    _patch_sleeps(scheduler, pacer)


def _patch_flips(pacer: LoopPacer) -> None:
    def wrap_flip(original: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(original)
        def flip_display(*rectangles: Any) -> None:
            original(*rectangles)
            pacer.handle_flip(is_partial=bool(rectangles))

        return flip_display

    for name in ("flip", "update"):
        setattr(pygame.display, name, wrap_flip(getattr(pygame.display, name)))


def _patch_polls(pacer: LoopPacer) -> None:
    def wrap_poll(original: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(original)
        def poll_state(*arguments: Any, **options: Any) -> Any:
            pacer.handle_poll()
            return original(*arguments, **options)

        return poll_state

    for name in ("get", "peek", "poll", "pump"):
        setattr(pygame.event, name, wrap_poll(getattr(pygame.event, name)))
    # Sound is mixed between frames, so a loop that waits for its end must let frames pass.
    for module in (pygame.mixer, pygame.mixer.music):
        vars(module).update(get_busy=wrap_poll(module.get_busy))


def _patch_event_wait(scheduler: FrameScheduler, pacer: LoopPacer) -> None:
    poll_event, original_wait = pygame.event.poll, pygame.event.wait

    def wait_for_event(timeout: int = 0) -> pygame.Event:
        deadline = scheduler.get_current_time() + timeout / 1000 if timeout else float("inf")
        while not (event := poll_event()) and scheduler.now < deadline:
            if not pacer.block_until_frame(is_paced=True):
                if not timeout:  # No event can arrive while the page is blocked.
                    pacer.reject_blocking_loop()
                return original_wait(timeout)
        return event

    vars(pygame.event).update(wait=wait_for_event)


def _patch_sleeps(scheduler: FrameScheduler, pacer: LoopPacer) -> None:
    original_sleep, original_async_sleep = time.sleep, asyncio.sleep

    def sleep_blocking(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if not pacer.sleep(seconds):
            original_sleep(seconds)

    def wait_milliseconds(milliseconds: int) -> int:
        if not isinstance(milliseconds, int):
            raise TypeError("wait requires one integer argument")
        start_ticks = pygame.time.get_ticks()
        sleep_blocking(max(milliseconds, 0) / 1000)
        return max(pygame.time.get_ticks() - start_ticks, milliseconds)

    async def sleep_async(delay: float, result: Any = None) -> Any:
        scheduler.on_await()
        has_pending_tick, start_time = pacer.handle_await(), scheduler.now
        if delay > 0:
            scheduler.report_waiting()
            await original_async_sleep(delay)
            scheduler.record_resumption()
        is_tick_unmet = has_pending_tick and scheduler.now == start_time
        is_early = scheduler.is_paused or scheduler.now < scheduler.next_task_frame_time
        if delay <= 0 or is_tick_unmet or is_early:
            await scheduler.wait_for_task_frame()
        return result

    vars(time).update(sleep=sleep_blocking)
    vars(pygame.time).update(wait=wait_milliseconds, delay=wait_milliseconds)
    vars(asyncio).update(sleep=sleep_async)
