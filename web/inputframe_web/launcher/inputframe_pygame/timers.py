"""Replaces `pygame.time.set_timer`, which requires threads."""

import pygame

from inputframe_pygame.external_events import post_external_event
from inputframe_pygame.scheduler import FrameScheduler


class _EventTimer:
    """The state of one `pygame.time.set_timer` call."""

    def __init__(self, event: pygame.Event, period_seconds: float, now: float, loops: int) -> None:
        self.event = event
        self.period_seconds = period_seconds
        self.due_time = now + period_seconds
        #: None if the timer repeats indefinitely.
        self.remaining_count = loops or None


def patch_timers(scheduler: FrameScheduler) -> None:
    """Post each timer's events before the frame of `scheduler` in which they fall due."""
    timers_by_event_type: dict[int, _EventTimer] = {}

    def set_timer(event: int | pygame.Event, millis: int, loops: int = 0) -> None:
        if not isinstance(event, int | pygame.Event):
            raise TypeError("first argument must be an event type or event object")
        event = pygame.Event(event) if isinstance(event, int) else event
        timers_by_event_type.pop(event.type, None)
        if millis > 0:
            timer = _EventTimer(event, millis / 1000, scheduler.get_current_time(), loops)
            timers_by_event_type[event.type] = timer

    def fire_timers() -> None:
        for event_type, timer in list(timers_by_event_type.items()):
            due_count = int((scheduler.now - timer.due_time + 1e-9) // timer.period_seconds) + 1
            if due_count <= 0:
                continue
            timer.due_time += due_count * timer.period_seconds
            if timer.remaining_count is not None:
                due_count = min(due_count, timer.remaining_count)
                timer.remaining_count -= due_count
                if timer.remaining_count == 0:
                    del timers_by_event_type[event_type]
            if pygame.display.get_init():
                for _ in range(due_count):
                    post_external_event(timer.event)

    scheduler.frame_listeners.append(fire_timers)
    vars(pygame.time).update(set_timer=set_timer)
