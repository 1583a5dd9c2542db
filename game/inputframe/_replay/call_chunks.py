"""The encoding of an unchanged game's recorded calls, as the `calls` notes of an event log.

A note is Base64 of zlib of a JSON list of frames. A frame is a list of entries, and an entry is a
function's name, the 1-based count of its calls in that frame, and the result of that call. A call
with no entry repeats the function's previous result. The last frame is the one in progress.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from inputframe._model.json_parsing import parse_json
from inputframe._model.translation import mark_translatable
from inputframe._replay.event_log import EventLog
from inputframe._replay.packing import (
    ReplayError,
    decode_base64url,
    decompress_data,
    encode_base64url,
)

CallEntry = tuple[str, int, Any]
#: The header key that marks such a replay, and the kind of its notes.
CALLS = "calls"
#: The names of the entries for the events of a pump, and for checksums of the display.
EVENTS, CHECK, END = "events", "check", "end"
_MAX_CHUNK_BYTES = 32 << 20
_MAX_CHUNK_VALUES = 1_000_000
_SUBJECT = "this replay"


def encode_chunk(frames: Sequence[Sequence[CallEntry]]) -> str:
    """Return the note text for `frames`. A value that is not JSON data becomes null."""
    text = json.dumps(frames, separators=(",", ":"), default=lambda _: None, check_circular=False)
    return encode_base64url(zlib.compress(text.encode(), 1))


def iterate_frames(event_log: EventLog) -> Iterator[list[CallEntry]]:
    """Yield the entries of each frame of `event_log`. Raises `ReplayError` for a corrupt note."""
    for note in event_log.notes:
        if note[0] == CALLS:
            yield from _decode_chunk(note[1])


def _decode_chunk(text: str) -> list[list[CallEntry]]:
    data = decompress_data(decode_base64url(text, _SUBJECT), _MAX_CHUNK_BYTES, _SUBJECT)
    try:
        return [
            [(str(name), int(count), _restore_tuples(value)) for name, count, value in frame]
            for frame in parse_json(data.decode(), _MAX_CHUNK_VALUES)
        ]
    except (ArithmeticError, TypeError, ValueError):
        raise ReplayError(mark_translatable("this replay is corrupt")) from None


def _restore_tuples(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_restore_tuples, value))
    if isinstance(value, dict):
        return {key: _restore_tuples(item) for key, item in value.items()}
    return value
