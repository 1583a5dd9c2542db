"""`EventLog`, the ordered log of a game's external inputs."""

import json
from array import array
from collections.abc import Iterable, Iterator
from typing import Any

from inputframe._model.controls import ControlType, get_traits
from inputframe._model.paths import parse_path

#: About 80 minutes at 60 frames per second with the mouse always moving, in 16 MB.
MAX_NUMBERS = 2_000_000
MAX_NOTE_TEXT = 8 << 20
#: Entry codes. The path at `paths[index]` has the code `FIRST_PATH + index`.
NOTE = 1
FIRST_PATH = 2
#: The path of a key press that the game did not observe.
UNREAD_KEY = "<Keyboard>/*"


def is_vector_path(path: str) -> bool:
    return path != UNREAD_KEY and get_traits(parse_path(path)).type is ControlType.VECTOR


class EventLog:
    """The recorded input of a game run, as a flat array of floats for fast appends.

    A frame is stored as the negated duration in seconds. An input event is stored as a path code
    followed by one or two values. The code `NOTE` refers to the next item of `notes`, which stores
    each metadata event as a list that starts with the event kind.
    """

    def __init__(self, header: dict[str, Any] | None = None) -> None:
        self.header = header or {}
        self.numbers = array("d")
        self.paths: list[str] = []
        self.notes: list[list[Any]] = []
        self.is_stopped = False
        self._note_size = 0
        self._codes: dict[str, tuple[int, bool]] = {}

    def get_path_code(self, path: str) -> tuple[int, bool]:
        if path not in self._codes:
            self._codes[path] = FIRST_PATH + len(self.paths), is_vector_path(path)
            self.paths.append(path)
        return self._codes[path]

    def append_numbers(self, numbers: Iterable[float]) -> None:
        if not self.is_stopped:
            self.numbers.extend(numbers)

    def append_metadata_event(self, *fields: object) -> None:
        if self.is_stopped:
            return
        self._note_size += len(json.dumps(fields))
        if self._note_size >= MAX_NOTE_TEXT:
            self.stop_recording()
            return
        self.notes.append(list(fields))
        self.append_numbers((NOTE,))

    @property
    def is_full(self) -> bool:
        return len(self.numbers) >= MAX_NUMBERS

    def stop_recording(self) -> None:
        """Stop recording: later entries are not appended to the log."""
        self.is_stopped = True

    def iterate_entries(self) -> Iterator[tuple[int, Any]]:
        """Yield a `(code, value)` pair for each entry.

        A frame is `(0, seconds)`, a metadata event is `(NOTE, fields)`, and an input event is
        `(path code, value)`.
        """
        numbers, notes = iter(self.numbers), iter(self.notes)
        is_vector_by_path = [is_vector_path(path) for path in self.paths]
        for code in numbers:
            if code <= 0:
                yield 0, 0.0 - code
            elif code == NOTE:
                yield NOTE, next(notes)
            elif is_vector_by_path[int(code) - FIRST_PATH]:
                yield int(code), (next(numbers), next(numbers))
            else:
                yield int(code), next(numbers)
