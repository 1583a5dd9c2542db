"""Routes every pygame function whose result depends on external state through a `CallLog`."""

from collections.abc import Callable
from functools import partial, wraps
from types import ModuleType, SimpleNamespace
from typing import Any

import pygame
from pygame._sdl2 import controller

from inputframe._platforms.recording.call_log import CallLog
from inputframe._platforms.recording.recorded_devices import route_devices
from inputframe._platforms.remapping.event_queue import GameEventQueue

#: The state of keys and mouse buttons is absent, since it follows from the events.
_POLLING_FUNCTIONS: dict[ModuleType, tuple[str, ...]] = {
    pygame.time: ("get_ticks",),
    pygame.key: ("get_mods", "get_focused"),
    pygame.mouse: ("get_pos", "get_rel", "get_focused"),
    pygame.display: ("get_active", "is_fullscreen"),
    pygame.mixer: ("get_busy",),
    pygame.mixer.music: ("get_busy", "get_pos"),
    pygame.scrap: ("get_text", "has_text"),
    pygame.joystick: ("get_count",),
    controller: ("get_count", "is_controller"),
}


def route_function(log: CallLog, owner: Any, attribute: str, name: str) -> None:
    """Replace `attribute` of `owner` with a function that `log` resolves under `name`."""
    function, resolve_call = getattr(owner, attribute), log.resolve_call

    @wraps(function)
    def call_function(*arguments: Any, **options: Any) -> Any:
        return resolve_call(name, partial(function, **options) if options else function, *arguments)

    install_function(owner, attribute, call_function)


def route_wait(
    log: CallLog, owner: Any, attribute: str, name: str, is_valid: Callable[[Any], bool]
) -> None:
    """Route a function that waits. `is_valid` tests its last argument.

    A playback does not call the function, so an invalid call bypasses `log` to raise as usual.
    """
    function = getattr(owner, attribute)

    @wraps(function)
    def wait(*arguments: Any, **options: Any) -> Any:
        call = partial(function, **options) if options else function
        if arguments and not is_valid(arguments[-1]):
            return call(*arguments)
        log.begin_wait()
        return log.resolve_call(name, call, *arguments)

    install_function(owner, attribute, wait)


def install_function(owner: Any, attribute: str, function: Callable[..., Any]) -> None:
    """Set `attribute` of `owner`. On a module, it must not bind in a class, like a built-in."""
    setattr(owner, attribute, function if isinstance(owner, type) else staticmethod(function))


def route_pygame_calls(log: CallLog, queue: GameEventQueue) -> None:
    """Patch pygame and `queue`. Call this after every other patch, and before the game runs."""
    for module, attributes in _POLLING_FUNCTIONS.items():
        for attribute in attributes:
            name = f"{module.__name__.rpartition('.')[2]}.{attribute}"
            route_function(log, module, attribute, name)
    for attribute in ("wait", "delay"):
        route_wait(log, pygame.time, attribute, "time.wait", lambda value: isinstance(value, int))
    for attribute in ("tick", "tick_busy_loop"):
        route_wait(log, pygame.Clock, attribute, f"Clock.{attribute}", _is_tick_argument)
    for attribute in ("get_time", "get_rawtime", "get_fps"):
        route_function(log, pygame.Clock, attribute, f"Clock.{attribute}")
    route_devices(log)
    _route_events(log, queue)
    _route_display(log)


def _is_tick_argument(value: object) -> bool:
    return isinstance(value, pygame.Clock) or hasattr(value, "__float__")


def _route_events(log: CallLog, queue: GameEventQueue) -> None:
    original_wait, read_events = pygame.event.wait, queue.read_pumped_events

    def read_logged_events() -> list[pygame.Event]:
        events = log.resolve_events(read_events)
        for event in events if log.is_playback else ():
            # The recorded run's window had been resized before this event.
            if event.type == pygame.VIDEORESIZE:
                _resize_display(event.size)
        return events

    def wait_for_event(timeout: int = 0) -> pygame.Event:
        """Record how many pumps the wait took, so that a playback repeats them without waiting."""
        events: list[pygame.Event] = []

        def count_pumps() -> int:
            if not log.is_playback:
                events.append(original_wait(timeout))
            return log.pump_count

        log.begin_wait()
        pump_count = log.resolve_call("event.wait", count_pumps)
        while not events and log.pump_count < pump_count:
            pygame.event.pump()
        return events[0] if events else queue.remove_event()

    queue.read_pumped_events = read_logged_events
    vars(pygame.event).update(wait=wait_for_event)
    if log.is_playback:
        vars(pygame.time).update(set_timer=partial(_store_timer_event, log))


def _store_timer_event(
    log: CallLog, event: int | pygame.Event, millis: int, loops: int = 0
) -> None:
    if isinstance(event, pygame.Event) and event.type >= pygame.USEREVENT:
        log.timer_events[event.type] = event


def _route_display(log: CallLog) -> None:
    original_set_mode, original_info = pygame.display.set_mode, pygame.display.Info
    get_desktop_sizes = pygame.display.get_desktop_sizes

    def set_mode(size: Any = (0, 0), *arguments: Any, **options: Any) -> pygame.Surface:
        if not all(size):  # The size is the screen's.
            size = log.resolve_call(
                "set_mode", lambda: original_set_mode(size, *arguments, **options).size
            )
        return original_set_mode(size, *arguments, **options)

    def get_display_info() -> Any:
        info = original_info()
        width, height = log.resolve_call("display.Info", lambda: (info.current_w, info.current_h))
        if not log.is_playback:
            return info
        fields = {name: getattr(info, name) for name in dir(info) if not name.startswith("_")}
        return SimpleNamespace(**fields | {"current_w": width, "current_h": height})

    def wrap_flip(original: Callable[..., None]) -> Callable[..., None]:
        @wraps(original)
        def flip_display(*rectangles: Any) -> None:
            log.end_frame()
            original(*rectangles)
            log.finish_flip()

        return flip_display

    vars(pygame.display).update(
        set_mode=set_mode,
        Info=get_display_info,
        get_desktop_sizes=lambda: list(
            log.resolve_call("get_desktop_sizes", lambda: tuple(get_desktop_sizes()))
        ),
        flip=wrap_flip(pygame.display.flip),
        update=wrap_flip(pygame.display.update),
    )


def _resize_display(size: tuple[int, int]) -> None:
    surface = pygame.display.get_surface()
    if surface and surface.size != size:
        image = surface.copy()
        pygame.display.set_mode(size, pygame.RESIZABLE).blit(image)
