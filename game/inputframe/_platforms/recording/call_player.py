"""`CallPlayer`, which returns the results of an unchanged game's calls from a replay."""

import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

import pygame

from inputframe._model.translation import DeferredMessage
from inputframe._platforms.recording.call_log import compute_display_checksum
from inputframe._replay.call_chunks import CALLS, CHECK, END, EVENTS, CallEntry, iterate_frames
from inputframe._replay.event_log import EventLog

#: The call count in one frame above which a game is assumed to be in an infinite loop.
_MAX_FRAME_CALLS = 3_000_000


class CallPlayer:
    """A `CallLog` that plays `event_log`. `mismatch` describes the first difference, if any.

    Results are looked up by frame, so that a build with a few more or fewer calls stays in sync.
    `on_frame` is called before each flip, and may block. `on_end` must not return.
    """

    is_playback = True

    def __init__(
        self, event_log: EventLog, on_frame: Callable[[], None], on_end: Callable[[], None]
    ) -> None:
        self.seed: int = event_log.header["seed"]
        self.crash: str | None = next(
            (note[1][:80] for note in event_log.notes if note[0] == "crash"), None
        )
        self.is_truncated = event_log.notes[-1:] == [["truncated"]]
        self.frames = self.checks = self.pump_count = 0
        self.seconds = 0.0
        self.mismatch_message: DeferredMessage | None = None
        self.timer_events: dict[int, pygame.Event] = {}
        self._durations = [seconds for code, seconds in event_log.iterate_entries() if code == 0]
        self.total_seconds: float = sum(self._durations)
        self.recorded_frames = len(self._durations)
        # Another platform has other fonts.
        self._has_same_pixels = event_log.header[CALLS].get("platform") == sys.platform
        self._on_frame = on_frame
        self._on_end = on_end
        self._remaining_frames = iterate_frames(event_log)
        self._next_entries = next(self._remaining_frames, None)
        self._entries: dict[str, deque[tuple[int, Any]]] = {}
        self._results: dict[str, Any] = {}
        self._last_matching_frame = 0
        self._thread_id = threading.get_ident()
        self._begin_frame()

    @property
    def mismatch(self) -> str | None:
        """`mismatch_message` in English."""
        return str(self.mismatch_message) if self.mismatch_message else None

    def resolve_call(self, name: str, function: Callable[..., Any], *arguments: Any) -> Any:
        if threading.get_ident() != self._thread_id:
            return function(*arguments)
        count = self._call_counts[name] = self._call_counts.get(name, 0) + 1
        entries = self._entries.get(name)
        while entries and entries[0][0] <= count:
            self._results[name] = entries.popleft()[1]
        if count > _MAX_FRAME_CALLS:
            self._check_progress()
        if name not in self._results:  # Only another build makes this call.
            return function(*arguments)
        result = self._results[name]
        if isinstance(result, dict):
            raise pygame.error(result.get("error"))
        return result

    def resolve_events(self, read_events: Callable[[], list[pygame.Event]]) -> list[pygame.Event]:
        read_events()  # The viewer's own input.
        self.pump_count += 1
        if self.pump_count > _MAX_FRAME_CALLS // 10:
            self._check_progress()
        events = []
        entries = self._entries.get(EVENTS)
        while entries and entries[0][0] <= self.pump_count:
            for event_type, attributes in entries.popleft()[1]:
                events.append(
                    self.timer_events.get(event_type) or pygame.Event(event_type, attributes)
                )
        return events

    def begin_wait(self) -> None:
        if threading.get_ident() == self._thread_id:
            self._wait_count += 1
            self._end_if_reached()

    def end_frame(self) -> None:
        if self._next_entries is None:
            self._on_end()
        self.seconds += self._durations[self.frames] if self.frames < len(self._durations) else 0
        self.frames += 1
        for _, checksum in self._entries.pop(CHECK, ()):
            self._verify_checksum(checksum, compute_display_checksum(self.frames))
        self._begin_frame()

    def finish_flip(self) -> None:
        self._on_frame()
        self._end_if_reached()

    def _begin_frame(self) -> None:
        """Load the next frame's entries. Those that the game left unread take effect first."""
        self._entries = {
            name: deque((0, value) for _, value in (entries if name == EVENTS else [entries[-1]]))
            for name, entries in self._entries.items()
            if entries
        }
        entries: list[CallEntry] = self._next_entries or []
        self._next_entries = next(self._remaining_frames, None)
        for name, count, value in entries:
            self._entries.setdefault(name, deque()).append((count, value))
        self._call_counts: dict[str, int] = {}
        self.pump_count = self._wait_count = 0

    def _end_if_reached(self) -> None:
        if self._next_entries is not None:
            return
        for wait_count, checksum in self._entries.get(END, ()):
            if self._wait_count >= wait_count:
                self._verify_checksum(checksum, compute_display_checksum())
                self._on_end()
        if self.is_truncated:
            self._on_end()

    def _check_progress(self) -> None:
        if not any(entries for name, entries in self._entries.items() if name not in (CHECK, END)):
            if self._next_entries is not None:
                self.mismatch_message = self.mismatch_message or DeferredMessage(
                    "After frame {frame}, the game waits for something that the recording "
                    "does not contain.",
                    frame=self.frames,
                )
            self._on_end()

    def _verify_checksum(self, expected: object, actual: int | None) -> None:
        if expected is None or not self._has_same_pixels:
            return
        self.checks += 1
        if expected == actual:
            self._last_matching_frame = self.frames
        elif self.mismatch is None:
            self.mismatch_message = DeferredMessage(
                "The picture differs from the recording at frame {frame} "
                "({seconds} s). It last matched at frame {last_frame}.",
                frame=self.frames,
                seconds=format(self.seconds, ".1f"),
                last_frame=self._last_matching_frame,
            )
