"""Reading pygame's events without removing them from the game's queue."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import pygame

#: Limits the queue of a game that never reads its events.
_MAX_QUEUED_EVENTS = 512
#: The attributes that the platforms read. An event that the game posts itself may lack them.
_REQUIRED_ATTRIBUTES = {
    **dict.fromkeys((pygame.KEYDOWN, pygame.KEYUP), frozenset(("scancode", "key", "mod"))),
    **dict.fromkeys((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP), frozenset(("pos", "button"))),
    pygame.MOUSEMOTION: frozenset(("pos", "rel")),
    pygame.MOUSEWHEEL: frozenset(("x", "y")),
}


class EventQueueObserver:
    """Observes each event once, whether the game or the library reads it first, until `close`.

    pygame cannot list the queue without draining it, so events are removed and posted again. The
    `pygame.event` functions are patched, since each can consume events before the tap reads them.
    """

    def __init__(self) -> None:
        names = ("get", "clear", "pump", "poll", "wait")
        self._original_functions: dict[str, Any] = {
            name: getattr(pygame.event, name) for name in names
        }
        self._unread_events: list[pygame.Event] = []
        #: Queued events that were already observed, by `id(event.dict)`, which posting preserves.
        self._seen_events: dict[int, pygame.Event] = {}
        self._has_pumped = False
        vars(pygame.event).update(
            get=partial(self._call_event_function, self._original_functions["get"]),
            clear=partial(self._call_event_function, self._original_functions["clear"]),
            pump=self._pump_events,
            poll=partial(self._read_single_event, self._original_functions["poll"]),
            wait=partial(self._read_single_event, self._original_functions["wait"]),
        )

    def read_events(self, withheld_types: Collection[int]) -> list[pygame.Event]:
        """Return the new events, and remove events of `withheld_types` from the game's queue.

        A QUIT event is returned only if it was already queued before this call, unhandled.
        """
        previously_seen = self._seen_events
        self._scan_queue(withheld_types)
        self._has_pumped = True
        events = [
            event
            for event in self._unread_events
            if event.type != pygame.QUIT
            and event.dict.keys() >= _REQUIRED_ATTRIBUTES.get(event.type, frozenset())
        ]
        self._unread_events = []
        unhandled_quits = [
            event
            for key, event in self._seen_events.items()
            if key in previously_seen and event.type == pygame.QUIT
        ]
        return events + unhandled_quits

    def close(self) -> None:
        vars(pygame.event).update(self._original_functions)

    def _scan_queue(self, withheld_types: Collection[int] = (), *, pump: bool = True) -> None:
        events = self._original_functions["get"](pump=pump)
        self._unread_events += [
            event for event in events if id(event.dict) not in self._seen_events
        ]
        requeued_events = [event for event in events if event.type not in withheld_types][
            -_MAX_QUEUED_EVENTS:
        ]
        self._seen_events = {id(event.dict): event for event in requeued_events}
        for event in requeued_events:
            pygame.event.post(event)

    def _pump_events(self) -> None:
        # A second pump in one frame would empty `get_just_pressed`.
        self._scan_queue(pump=not self._has_pumped)
        self._has_pumped = False

    def _call_event_function(
        self,
        function: Callable[..., object],
        eventtype: Any = None,
        pump: bool = True,
        *args: Any,
        **kwargs: Any,
    ) -> object:
        if pump:
            self._pump_events()
        return function(eventtype, False, *args, **kwargs)

    def _read_single_event(
        self, function: Callable[..., pygame.Event], *args: Any, **kwargs: Any
    ) -> pygame.Event:
        event = function(*args, **kwargs)
        if event.type != pygame.NOEVENT and id(event.dict) not in self._seen_events:
            self._unread_events.append(event)
        return event
