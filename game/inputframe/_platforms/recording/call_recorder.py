"""`CallRecorder`, which stores the results of an unchanged game's calls as a replay."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pygame

from inputframe._platforms.recording.call_log import CHECK_INTERVAL_FRAMES, compute_display_checksum
from inputframe._replay.call_chunks import CALLS, CHECK, END, EVENTS, CallEntry, encode_chunk
from inputframe._replay.codec import encode_replay
from inputframe._replay.event_log import EventLog

#: A chunk is encoded at this many entries or frames, which keeps that pause near a millisecond.
_CHUNK_SIZE = 512
#: A busy loop that polls a clock and never flips would otherwise exhaust the memory.
_MAX_FRAME_ENTRIES = 200_000
_MAX_TYPED_CHARACTERS = 200_000
CLIPBOARD_CALL, STORAGE_CALL = "scrap.get_text", "localStorage"
_NO_RESULT = object()
_USEREVENT = pygame.USEREVENT
_TEXT_EVENTS = frozenset((pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING))


class CallRecorder:
    """A `CallLog` for the game `game_id`, whose `random` starts from `seed`.

    `get_seconds` is the game's time, which gives each frame its duration.
    """

    is_playback = False

    def __init__(self, game_id: str, seed: int, get_seconds: Callable[[], float]) -> None:
        self.seed = seed
        self.pump_count = 0
        #: The total duration of the recorded frames.
        self.seconds = 0.0
        #: The characters of the keys that the game has received.
        self.typed_characters: list[str] = []
        #: The distinct results of each function that can return the player's own text.
        self.read_texts: dict[str, dict[str, None]] = {CLIPBOARD_CALL: {}, STORAGE_CALL: {}}
        #: Returns the saved files for the header, in the form of `encode_files`.
        self.list_saved_files: Callable[[], list[Any]] = list
        self.timer_events: dict[int, pygame.Event] = {}
        self.on_full: Callable[[], object] = lambda: None
        view = [(0, 0), (0, 0, 0, 0), True, False, False]
        self.event_log = EventLog(
            {"game": game_id, "seed": seed, "view": view, "tunables": {}, "settings": {}}
        )
        self._get_seconds = get_seconds
        self._start_seconds = get_seconds()
        self._frame_index = self._wait_count = self._chunk_entry_count = 0
        self._frames: list[list[CallEntry]] = []
        self._entries: list[CallEntry] = []
        self._call_counts: dict[str, int] = {}
        self._results: dict[str, object] = {}
        #: Whether the caller is a recorded function or the library, and so not the game.
        self._is_nested = False
        self._last_key_text = ""
        self._thread_id = threading.get_ident()
        self._crash_type: str | None = None

    def resolve_call(self, name: str, function: Callable[..., Any], *arguments: Any) -> Any:
        if self._is_nested or threading.get_ident() != self._thread_id:
            return function(*arguments)
        self._is_nested = True
        result: Any = _NO_RESULT
        try:
            result = function(*arguments)
        except pygame.error as error:  # Games probe for devices with `try`.
            result = {"error": str(error)}
            raise
        finally:
            self._is_nested = False
            counts = self._call_counts
            count = counts[name] = counts.get(name, 0) + 1
            if result != self._results.get(name, _NO_RESULT) and result is not _NO_RESULT:
                self._results[name] = result
                self._add_entry((name, count, result))
        return result

    def _add_entry(self, entry: CallEntry) -> None:
        if len(self._entries) >= _MAX_FRAME_ENTRIES:
            self.event_log.stop_recording()
        elif not self.event_log.is_stopped:
            self._entries.append(entry)
            if entry[0] in self.read_texts and isinstance(entry[2], str):
                self.read_texts[entry[0]][entry[2]] = None

    @contextmanager
    def exclude_calls(self) -> Iterator[None]:
        """Exclude the calls in this context from the recording, since they are not the game's."""
        was_nested, self._is_nested = self._is_nested, True
        try:
            yield
        finally:
            self._is_nested = was_nested

    def resolve_events(self, read_events: Callable[[], list[pygame.Event]]) -> list[pygame.Event]:
        was_nested, self._is_nested = self._is_nested, True
        try:
            events = read_events()
        finally:
            self._is_nested = was_nested
        self.pump_count += 1
        if events and not self.event_log.is_stopped:
            copies = []
            for event in events:
                event_type = event.type
                attributes = event.dict.copy() if event_type < _USEREVENT else _copy_code(event)
                copies.append((event_type, attributes))
                if event_type in _TEXT_EVENTS:
                    self._store_typed_text(event)
            self._add_entry((EVENTS, self.pump_count, copies))
        return events

    def _store_typed_text(self, event: pygame.Event) -> None:
        """A key's text arrives twice, and an input method's only in a text event."""
        text = event.dict.get("unicode") or event.dict.get("text", "")
        if event.type == pygame.KEYDOWN or text != self._last_key_text:
            self.typed_characters += text
        self._last_key_text = text if event.type == pygame.KEYDOWN else ""
        if len(self.typed_characters) > _MAX_TYPED_CHARACTERS:
            self.event_log.stop_recording()

    def begin_wait(self) -> None:
        self._wait_count += not self._is_nested and threading.get_ident() == self._thread_id

    def end_frame(self) -> None:
        if self._is_nested:
            return
        self._frame_index += 1
        entries, self._entries = self._entries, []
        self._call_counts.clear()
        self.pump_count = self._wait_count = 0
        # Whole units of 0.1 ms, which the replay file stores compactly.
        frame_seconds = int((self._get_seconds() - self._start_seconds - self.seconds) * 1e4) / 1e4
        self.seconds += frame_seconds
        if self.event_log.is_stopped or self._crash_type:
            if not self._crash_type:
                self.on_full()
                self.on_full = lambda: None
            return
        if not self._frame_index % CHECK_INTERVAL_FRAMES:
            entries.append((CHECK, 0, compute_display_checksum(self._frame_index)))
        self.event_log.numbers.append(-frame_seconds)
        self._frames.append(entries)
        self._chunk_entry_count += len(entries) + 1
        if self._chunk_entry_count >= _CHUNK_SIZE:
            self._store_chunk()

    def finish_flip(self) -> None:
        pass

    def _store_chunk(self) -> None:
        self.event_log.append_metadata_event(CALLS, encode_chunk(self._frames))
        if self.event_log.is_full:
            self.event_log.stop_recording()
        self._frames, self._chunk_entry_count = [], 0

    def record_crash(self, error_type: str) -> None:
        """Record only `error_type`, since an exception's message may contain typed text."""
        self._crash_type = self._crash_type or error_type

    def create_replay(self) -> bytes:
        event_log = self.event_log
        event_log.header[CALLS] = {"platform": sys.platform, "files": self.list_saved_files()}
        if event_log.is_stopped:
            return encode_replay(event_log, [[CALLS, encode_chunk([[]])], ["truncated"]])
        last_frame = list(self._entries)
        if not self._crash_type:
            # A game that is suspended in a poll may be anywhere in its drawing.
            is_in_poll = self.pump_count and not self._wait_count
            checksum = None if is_in_poll else compute_display_checksum()
            last_frame.append((END, self._wait_count, checksum))
        notes = [[CALLS, encode_chunk([*self._frames, last_frame])]]
        return encode_replay(
            event_log, notes + [["crash", self._crash_type]] * bool(self._crash_type)
        )


def _copy_code(event: pygame.Event) -> dict[str, object]:
    """Return the mixer's attribute of a user event. A timer's attributes are the game's own."""
    code = event.dict.get("code")
    return {"code": code} if isinstance(code, int) else {}
