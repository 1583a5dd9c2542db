"""`OutputButtons`, which counts the sources that hold each of the game's keys and buttons."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

import pygame

from inputframe._platforms.remapping.event_queue import GameEventQueue
from inputframe._platforms.remapping.key_codes import (
    KEYCODES_BY_PATH,
    MOUSE_BUTTONS_BY_PATH,
    get_scancode,
)

_RELEASE_TYPES = {pygame.KEYDOWN: pygame.KEYUP, pygame.MOUSEBUTTONDOWN: pygame.MOUSEBUTTONUP}


class OutputButtons:
    """Queues a press when an output's first source goes down, and a release after its last.

    A source keeps the outputs that it pressed, so a rebind during a hold causes no stuck key.
    """

    def __init__(self, queue: GameEventQueue) -> None:
        self._queue = queue
        #: The press events of each source that is down.
        self.presses_by_source: dict[Hashable, Sequence[pygame.Event]] = {}
        self._source_counts: Counter[tuple[int, int]] = Counter()

    def create_press(self, path: str, text: str | None = None) -> pygame.Event:
        """Return the press event of the key or button `path`. A key types `text`, if given."""
        state = self._queue.device_state
        attributes: dict[str, Any] = {"window": None}
        if path in MOUSE_BUTTONS_BY_PATH:
            attributes |= {"pos": state.get_position(), "touch": False, "clicks": 1}
            return pygame.Event(
                pygame.MOUSEBUTTONDOWN, attributes, button=MOUSE_BUTTONS_BY_PATH[path]
            )
        keycode = KEYCODES_BY_PATH.get(path, pygame.K_UNKNOWN)
        if text is None:
            text = chr(keycode) if 0 < keycode <= pygame.K_DELETE else ""
        attributes |= {"unicode": text, "key": keycode, "mod": state.get_modifiers()}
        return pygame.Event(pygame.KEYDOWN, attributes, scancode=keycode and get_scancode(keycode))

    def press_source(self, source: Hashable, presses: Sequence[pygame.Event]) -> None:
        self.presses_by_source[source] = presses
        for press in presses:
            output = _identify_output(press)
            self._source_counts[output] += 1
            if self._source_counts[output] == 1 or not output[1]:
                self._queue.pending_events.append(press)

    def repeat_source(self, source: Hashable) -> None:
        presses = self.presses_by_source[source]
        self._queue.pending_events += [
            pygame.Event(press.type, dict(press.dict))
            for press in presses
            if press.type == pygame.KEYDOWN
        ]

    def release_source(self, source: Hashable, original: pygame.Event | None = None) -> None:
        """Release the outputs of `source`. `original` is the release event of a physical source."""
        for press in self.presses_by_source.pop(source, ()):
            output = _identify_output(press)
            self._source_counts[output] -= 1
            if self._source_counts[output] == 0 or not output[1]:
                is_unchanged = original is not None and _identify_output(original) == output
                release = original if original and is_unchanged else self._create_release(press)
                self._queue.pending_events.append(release)

    def release_outputs(self) -> None:
        """Release every output. The sources stay down, so their releases send nothing."""
        for source in list(self.presses_by_source):
            self.release_source(source)
            self.presses_by_source[source] = ()

    def _create_release(self, press: pygame.Event) -> pygame.Event:
        state = self._queue.device_state
        is_key = press.type == pygame.KEYDOWN
        changes = {"mod": state.get_modifiers()} if is_key else {"pos": state.get_position()}
        return pygame.Event(_RELEASE_TYPES[press.type], {**press.dict, **changes})


def _identify_output(event: pygame.Event) -> tuple[int, int]:
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return pygame.KEYDOWN, event.key
    return pygame.MOUSEBUTTONDOWN, event.button
