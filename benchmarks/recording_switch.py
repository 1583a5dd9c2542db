"""Runs in a benchmarked game's page: turns the recording of the game's calls off and on."""

import time
from typing import Any

import js
import pygame
from pyodide.ffi import create_proxy

_OWNERS = (
    *(time, pygame.time, pygame.key, pygame.mouse, pygame.display),
    *(pygame.mixer, pygame.mixer.music, pygame.Clock),
)
# A module's function is inside a `staticmethod`.
_routed_functions = [
    (owner, name, member, function.__wrapped__)
    for owner in _OWNERS
    for name, member in vars(owner).items()
    if hasattr(function := getattr(member, "__func__", member), "__wrapped__")
    and "/recording/" in function.__code__.co_filename
]
_queue: Any = pygame.event.post.__self__  # type: ignore[attr-defined]
_read_recorded_events = _queue.read_pumped_events


def set_recording(is_enabled: bool) -> None:
    """Install the functions that record if `is_enabled`, and otherwise those that they wrap."""
    for owner, name, routed, original in _routed_functions:
        setattr(owner, name, routed if is_enabled else original)
    _queue.read_pumped_events = _read_recorded_events if is_enabled else _queue.take_pending_events


js.setRecording = create_proxy(set_recording)
