"""`GameRun`, which holds what a report needs from one run of a game, besides its replay."""

import json
from collections import deque
from collections.abc import Callable, Mapping

#: A run keeps this many of its first events, and as many of its last ones.
KEPT_EVENT_COUNT = 1000


class GameRun:
    """`get_seconds` returns the replay time: the sum of the recorded frames' durations."""

    def __init__(self, get_seconds: Callable[[], float], *, is_playback: bool) -> None:
        self.get_seconds = get_seconds
        self.is_playback = is_playback
        #: The exception that ended the run, if there is one.
        self.error: BaseException | None = None
        self._first_events: list[str] = []
        self._last_events: deque[str] = deque(maxlen=KEPT_EVENT_COUNT)

    def log_event(self, name: object, fields: Mapping[str, object]) -> None:
        if self.is_playback:
            return
        from inputframe._replay.event_fields import convert_event_fields, convert_event_name

        event = {
            "name": convert_event_name(name),
            "seconds": round(self.get_seconds(), 3),
            "fields": convert_event_fields(fields),
        }
        self.append_event(json.dumps(event))

    def append_event(self, event_json: str) -> None:
        has_capacity = len(self._first_events) < KEPT_EVENT_COUNT
        (self._first_events if has_capacity else self._last_events).append(event_json)

    def list_events(self) -> list[str]:
        """Return the JSON of each kept event, oldest first."""
        return [*self._first_events, *self._last_events]

    def serialize_events(self) -> str:
        """Return the `events` of a report, as JSON."""
        return f"[{','.join(self.list_events())}]"
