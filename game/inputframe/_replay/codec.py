"""The encoder and decoder for replay files: `IFR`, a version byte, then one zlib stream.

The stream contains a line of JSON, then the entry codes, then one column for the frames and one
column for each axis of each path. A column contains delta-encoded integers, as zigzag varints. Each
column uses the smallest lossless scale, and scale 0 means raw doubles.
"""

import json
import zlib
from array import array
from collections.abc import Container, Iterable, Iterator
from itertools import accumulate, chain, pairwise
from math import isfinite
from typing import Any

from inputframe._model.json_parsing import parse_json
from inputframe._model.translation import DeferredMessage, mark_translatable
from inputframe._replay.build_id import is_build_id
from inputframe._replay.event_log import (
    FIRST_PATH,
    MAX_NOTE_TEXT,
    MAX_NUMBERS,
    NOTE,
    UNREAD_KEY,
    EventLog,
    is_vector_path,
)
from inputframe._replay.packing import UPDATE_ADVICE, ReplayError, decompress_data
from inputframe._replay.state_fields import MAX_PATHS, is_valid_path_list

MAGIC = b"IFR"
VERSION = 3
SUFFIX = ".replay"
MAX_FILE_BYTES = 24 << 20
_MAX_DECOMPRESSED_BYTES = 48 << 20
# Large enough for a full event log of the note kind with the most fields.
_MAX_NOTE_VALUES = 3_000_000
_SCALES = (1, 16, 1000, 1024, 10_000, 1_000_000)
_SUBJECT = "this replay"

#: The types of each kind of note's fields.
_NOTE_FIELD_TYPES: dict[str, tuple[Any, ...]] = {
    "interrupt": (str,),
    "connect": (str, int, bool, bool),
    "disconnect": (int,),
    "labels": (dict,),
    "view": (list, list, bool, bool, bool),
    "overlay": (list,),
    "result": (str, str | None, str | None),
    "check": (int,),
    "end": (int,),
    "sample": (int,),
    "uncheckable": (str,),
    "crash": (str,),
    "truncated": (),
    "calls": (str,),
}


def encode_replay(
    event_log: EventLog,
    closing_events: Iterable[list[Any]] = (),
    read_labels: Container[str] | None = None,
) -> bytes:
    """Return `event_log` as replay file bytes, with the metadata `closing_events` appended.

    Only the key labels in `read_labels` are included, since browser labels reveal typed keys.
    """
    columns = _create_empty_columns(event_log.paths)
    unread_code = (
        FIRST_PATH + event_log.paths.index(UNREAD_KEY) if UNREAD_KEY in event_log.paths else None
    )
    codes, notes = [], []
    for code, value in chain(
        event_log.iterate_entries(), ((NOTE, note) for note in closing_events)
    ):
        if code == NOTE:
            if value[0] == "labels" and read_labels is not None:
                value = [
                    "labels",
                    {
                        key_name: label
                        for key_name, label in value[1].items()
                        if key_name in read_labels
                    },
                ]
            if value == ["labels", {}]:
                continue
            notes.append(value)
        elif code == unread_code and not value:
            continue
        codes.append(code)
        components = value if type(value) is tuple else (value,)
        for column, component in zip(columns[code], components, strict=False):
            column.append(component)
    encoded_columns = [_encode_column(column) for group in columns for column in group]
    blocks = [_encode_varints(codes), *(block for _, block in encoded_columns)]
    header = {
        **event_log.header,
        "paths": event_log.paths,
        "notes": notes,
        "scales": [scale for scale, _ in encoded_columns],
        "sizes": [len(block) for block in blocks],
    }
    header_line = json.dumps(header, separators=(",", ":")).encode()
    return MAGIC + bytes([VERSION]) + zlib.compress(b"".join((header_line, b"\n", *blocks)), 9)


def decode_replay(data: bytes) -> EventLog:
    """Return the event log in the replay file `data`. Raises `ReplayError` if `data` is invalid."""
    if len(data) > MAX_FILE_BYTES:
        raise ReplayError(
            DeferredMessage(
                "this replay is over the limit of {limit} MB", limit=MAX_FILE_BYTES >> 20
            )
        )
    if not data.startswith(MAGIC[: len(data)]):
        raise ReplayError(mark_translatable("this is not a replay"))
    if len(data) > len(MAGIC) and data[len(MAGIC)] > VERSION:
        raise ReplayError(
            mark_translatable("this replay was recorded by a newer version of inputframe"),
            UPDATE_ADVICE,
        )
    payload = decompress_data(data[len(MAGIC) + 1 :], _MAX_DECOMPRESSED_BYTES, _SUBJECT)
    header_line, _, body = payload.partition(b"\n")
    try:
        event_log = _decode_event_log(parse_json(header_line.decode(), _MAX_NOTE_VALUES), body)
    except (ArithmeticError, AttributeError, LookupError, StopIteration, TypeError, ValueError):
        raise ReplayError(mark_translatable("this replay is corrupt")) from None
    if data[len(MAGIC)] == 1 and _is_truncated_version_1(event_log):
        event_log.notes.append(["truncated"])
        event_log.append_numbers((NOTE,))
    return event_log


def _is_truncated_version_1(event_log: EventLog) -> bool:
    """Return whether `event_log` reached the limits at which format version 1 stopped recording.

    Version 1 has no metadata event for truncation.
    """
    text_size = sum(
        32 + sum(len(field) for field in note if isinstance(field, str)) for note in event_log.notes
    )
    return event_log.is_full or text_size >= MAX_NOTE_TEXT


def _decode_event_log(header: dict[str, Any], body: bytes) -> EventLog:
    paths, notes, scales, sizes = (header.pop(key) for key in ("paths", "notes", "scales", "sizes"))
    _check_replay_condition(sizes[0] <= 2 * MAX_NUMBERS and len(paths) < 4096)
    _check_header(header)
    for note in notes:
        _check_metadata_event(note)
    event_log = EventLog(header)
    event_log.paths, event_log.notes = paths, notes
    blocks = (body[start:end] for start, end in pairwise(accumulate(sizes, initial=0)))
    codes = _decode_varints(next(blocks))
    scale_iterator = iter(scales)
    columns = [
        [_decode_column(next(scale_iterator), next(blocks)) for _ in group]
        for group in _create_empty_columns(paths)
    ]
    numbers = event_log.numbers
    note_count = 0
    for code in codes:
        if code:
            numbers.append(code)
            if code == NOTE:
                note_count += 1
            for column in columns[code]:
                numbers.append(next(column))
        else:
            numbers.append(-abs(next(columns[0][0])))
    _check_replay_condition(note_count == len(notes) and all(map(isfinite, numbers)))
    return event_log


def _check_replay_condition(condition: bool) -> None:
    if not condition:
        raise ValueError


def _check_header(header: dict[str, Any]) -> None:
    field_types = {"game": str, "seed": int, "tunables": dict, "settings": dict}
    _check_replay_condition(
        all(isinstance(header[key], field_type) for key, field_type in field_types.items())
    )
    _check_replay_condition(
        all(isinstance(value, int | float) for value in header["tunables"].values())
    )
    _check_replay_condition(all(isinstance(text, str) for text in header["settings"].values()))
    _check_metadata_event(["view", *header["view"]])
    _check_metadata_event(["overlay", header.get("overlay", [])])
    _check_replay_condition("build" not in header or is_build_id(header["build"]))
    _check_replay_condition(is_valid_path_list(header.get("fields", [])))


def _check_metadata_event(note: list[Any]) -> None:
    kind, *fields = note
    if kind in ("check", "end", "sample") and len(fields) == 2:
        _check_replay_condition(len(bytes.fromhex(fields.pop())) <= MAX_PATHS)
    _check_replay_condition(
        all(
            isinstance(field, field_type)
            for field, field_type in zip(fields, _NOTE_FIELD_TYPES[kind], strict=True)
        )
    )
    if kind == "view":
        size, insets = fields[:2]
        _check_replay_condition(
            (len(size), len(insets)) == (2, 4)
            and all(0 <= length < 1e5 for length in size + insets)
        )
    elif kind == "overlay" and fields[0]:
        width, height, left, top, right, bottom, x, y, scale = fields[0]
        _check_replay_condition(
            all(0 <= length < 1e5 for length in (width, height, left, top, right, bottom))
            and abs(x) + abs(y) < 1e5
            and 1e-5 < scale < 1e5
        )
    elif kind == "labels":
        _check_replay_condition(all(isinstance(label, str) for label in fields[0].values()))


def _create_empty_columns(paths: list[str]) -> list[list[list[float]]]:
    """Return a dict from entry code to empty columns.

    Frames have one column, metadata events have none, and each path in `paths` has one per axis.
    """
    columns: list[list[list[float]]] = [[[]], []]
    assert len(columns) == FIRST_PATH
    return columns + [[[], []] if is_vector_path(path) else [[]] for path in paths]


def _encode_column(column: list[float]) -> tuple[int, bytes]:
    distinct_values = {value if isfinite(value) else 0.0 for value in column}
    for scale in _SCALES:
        if all(
            abs(value) < 1e12 and round(value * scale) / scale == value for value in distinct_values
        ):
            integers = [round(value * scale) if isfinite(value) else 0 for value in column]
            deltas = (current - previous for previous, current in pairwise((0, *integers)))
            return scale, _encode_varints(
                2 * delta if delta >= 0 else -2 * delta - 1 for delta in deltas
            )
    return 0, array("d", (value if isfinite(value) else 0.0 for value in column)).tobytes()


def _decode_column(scale: int, block: bytes) -> Iterator[float]:
    if not scale:
        return iter(array("d", block))
    deltas = (~(zigzag >> 1) if zigzag & 1 else zigzag >> 1 for zigzag in _decode_varints(block))
    return (integer / scale for integer in accumulate(deltas))


def _encode_varints(values: Iterable[int]) -> bytes:
    data = bytearray()
    for value in values:
        while value > 127:
            data.append(value & 127 | 128)
            value >>= 7
        data.append(value)
    return bytes(data)


def _decode_varints(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value |= (byte & 127) << shift
        if byte < 128:
            yield value
            value = shift = 0
        else:
            shift += 7
            _check_replay_condition(shift < 70)
