"""`GameEventQueue`, which replaces pygame's event queue so that events can be translated."""

import time
from collections.abc import Callable, Container, Iterable

import pygame

from inputframe._platforms.remapping.device_state import GameDeviceState

EventTypes = int | Iterable[int]
#: Limits the queue of a game that pumps events but never reads them.
_MAX_QUEUED_EVENTS = 8192
_WAIT_STEP_SECONDS = 0.004


class GameEventQueue:
    """Replaces the functions of `pygame.event` on construction, and buffers SDL's events.

    SDL's queue is unsuitable: a posted key event does not change `key.get_pressed`, and an event
    type that the game blocks would be hidden from the controls screen too.
    """

    def __init__(self) -> None:
        self.device_state = GameDeviceState()
        #: Appends what the game receives for one of SDL's events to `pending_events`.
        self.translate_event: Callable[[pygame.Event], None] | None = None
        #: Called at the start of each pump.
        self.on_pump: Callable[[], None] = lambda: None
        #: Translated events that become visible at the game's next pump.
        self.pending_events: list[pygame.Event] = []
        #: Returns the new events of a pump. A recording wraps this function.
        self.read_pumped_events: Callable[[], list[pygame.Event]] = self.take_pending_events
        self._events: list[pygame.Event] = []
        self._read_sdl_events = pygame.event.get
        self._is_blocked_by_default = False
        self._is_blocked_by_type: dict[int, bool] = {}
        self._is_quit_registered = self._has_pumped = False
        self._quit_display = pygame.display.quit
        self._get_pressed_keys = pygame.key.get_pressed
        vars(pygame.display).update(quit=self._reset_and_quit_display)
        vars(pygame.key).update(get_pressed=self._pump_and_get_keys)
        vars(pygame.event).update(
            pump=self._pump_events,
            get=self._get_events,
            poll=self._poll_event,
            wait=self._wait_for_event,
            peek=self._has_event,
            clear=self._clear_events,
            post=self._post_event,
            set_blocked=lambda types: self._set_blocked(types, is_blocked=True),
            set_allowed=lambda types: self._set_blocked(types, is_blocked=False),
            get_blocked=lambda types: any(map(self._is_blocked, _list_types(types))),
        )

    def collect_events(self) -> list[pygame.Event]:
        """Translate SDL's new events into `pending_events`, and return the untranslated events."""
        events = self._read_sdl_events()
        translate_event = self.translate_event or self.pending_events.append
        for event in events:
            translate_event(event)
        return events

    def remove_event(self) -> pygame.Event:
        """Return the oldest event that has been pumped, or `NOEVENT`."""
        return self._events.pop(0) if self._events else pygame.Event(pygame.NOEVENT)

    def take_pending_events(self) -> list[pygame.Event]:
        """Return and remove the translated events, including those still in SDL's queue."""
        self.on_pump()
        self.collect_events()
        events, self.pending_events = self.pending_events, []
        return events

    def _pump_and_get_keys(self) -> pygame.key.ScancodeWrapper:
        """Return `key.get_pressed()`. In a page, a game that never pumps still reads its keys."""
        if not self._has_pumped:
            self._pump_events()
            self._has_pumped = False
        return self._get_pressed_keys()

    def _reset_and_quit_display(self) -> None:
        self._reset_queue()
        self._quit_display()

    def _pump_events(self) -> None:
        self._has_pumped = True
        events = self.read_pumped_events()
        if not self._is_quit_registered:
            self._is_quit_registered = True
            pygame.register_quit(self._handle_quit)
        self.device_state.apply_events(events)
        if events:
            self._events += [event for event in events if not self._is_blocked(event.type)]
            del self._events[:-_MAX_QUEUED_EVENTS]

    def _get_events(
        self,
        eventtype: EventTypes | None = None,
        pump: bool = True,
        exclude: EventTypes | None = None,
    ) -> list[pygame.Event]:
        if eventtype is not None and exclude is not None:
            raise pygame.error("Invalid combination of excluded and included event type")
        if pump:
            self._pump_events()
        if eventtype is not None:
            types = _list_types(eventtype)
            events = self._remove_events(types, is_included=True)
            return sorted(events, key=lambda event: types.index(event.type))  # As pygame does.
        return self._remove_events(
            () if exclude is None else _list_types(exclude), is_included=False
        )

    def _remove_events(self, types: Container[int], *, is_included: bool) -> list[pygame.Event]:
        # Slices, since another thread may post an event meanwhile.
        events = self._events[:]
        self._events[: len(events)] = [
            event for event in events if (event.type in types) != is_included
        ]
        return [event for event in events if (event.type in types) == is_included]

    def _poll_event(self) -> pygame.Event:
        if not self._events:
            self._pump_events()
        return self.remove_event()

    def _wait_for_event(self, timeout: int = 0) -> pygame.Event:
        deadline = time.monotonic() + timeout / 1000 if timeout else float("inf")
        while not (event := self._poll_event()) and time.monotonic() < deadline:
            time.sleep(_WAIT_STEP_SECONDS)
        return event

    def _has_event(self, eventtype: EventTypes | None = None, pump: bool = True) -> bool:
        if pump:
            self._pump_events()
        types = None if eventtype is None else _list_types(eventtype)
        return any(types is None or event.type in types for event in self._events)

    def _clear_events(self, eventtype: EventTypes | None = None, pump: bool = True) -> None:
        self._get_events(eventtype, pump)

    def _post_event(self, event: pygame.Event) -> bool:
        if not isinstance(event, pygame.Event):
            raise TypeError("argument must be an Event object")
        if not pygame.display.get_init():
            raise pygame.error("video system not initialized")
        if self._is_blocked(event.type):
            return False
        self._events.append(event)
        return True

    def _is_blocked(self, event_type: int) -> bool:
        return self._is_blocked_by_type.get(event_type, self._is_blocked_by_default)

    def _set_blocked(self, types: EventTypes | None, *, is_blocked: bool) -> None:
        if types is None:
            self._is_blocked_by_type.clear()
            self._is_blocked_by_default = is_blocked
        else:
            self._is_blocked_by_type |= dict.fromkeys(_list_types(types), is_blocked)
        self._events[:] = [event for event in self._events if not self._is_blocked(event.type)]

    def _handle_quit(self) -> None:
        self._is_quit_registered = False
        self._reset_queue()

    def _reset_queue(self) -> None:
        self._events.clear()
        self.pending_events.clear()
        self._set_blocked(None, is_blocked=False)
        self.device_state.reset_state()


def _list_types(types: EventTypes) -> list[int]:
    type_list = [types] if isinstance(types, int) else list(types)
    if not all(isinstance(event_type, int) for event_type in type_list):
        raise TypeError("type sequence must contain valid event types")
    if not all(0 <= event_type < pygame.NUMEVENTS for event_type in type_list):
        raise ValueError("event type out of range")
    return type_list
