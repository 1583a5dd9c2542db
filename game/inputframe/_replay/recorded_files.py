"""The saved files with which a run of an unchanged game began, as its replay stores them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from inputframe._model.translation import mark_translatable, translate
from inputframe._replay.packing import ReplayError, decode_base64url, encode_base64url

_MAX_CONTENT_BYTES = 8 << 20
#: The limit of all files together, including those stored by size only.
_MAX_TOTAL_BYTES = 200_000_000
_MAX_FILE_COUNT = 10_000
_MAX_SHOWN_CHARACTERS = 20_000
_CODE_SUFFIXES = (".py", ".pyc", ".pyw", ".pth", ".so")


class RecordedFile(NamedTuple):
    """A saved path. `contents` is None unless the game read the file."""

    key: str
    kind: str
    modified_time: float
    size: int
    contents: bytes | None


def encode_files(files: Iterable[RecordedFile]) -> list[Any]:
    """Return `files` as JSON data. Contents are kept from the smallest up, within a limit."""
    entries, total_bytes = [], 0
    for *fields, size, contents in sorted(files, key=lambda file: file.size)[:_MAX_FILE_COUNT]:
        total_bytes += len(contents or b"")
        is_kept = contents is not None and total_bytes <= _MAX_CONTENT_BYTES
        entries.append([*fields, size, encode_base64url(contents or b"") if is_kept else None])
    return entries


def decode_files(entries: Any) -> list[RecordedFile]:
    """Return the files in `entries`, except for code. Raises `ReplayError` if they are invalid."""
    try:
        files = [
            RecordedFile(
                str(key),
                str(kind),
                float(modified_time),
                int(size),
                None if text is None else decode_base64url(text, "this replay"),
            )
            for key, kind, modified_time, size, text in entries
        ]
    except (ArithmeticError, TypeError, ValueError):
        raise ReplayError(mark_translatable("this replay is corrupt")) from None
    if len(files) > _MAX_FILE_COUNT or sum(abs(file.size) for file in files) > _MAX_TOTAL_BYTES:
        raise ReplayError(
            mark_translatable("this replay has more saved files than a game can have")
        )
    return [file for file in files if not file.key.lower().endswith(_CODE_SUFFIXES)]


def describe_files(files: Sequence[RecordedFile]) -> Iterator[str]:
    """Yield a section for each of `files` that has contents, then one that names the others."""
    for file in files:
        if file.contents:
            # A pickle or a database holds its text between binary data.
            text = re.sub(
                r"[\0-\b\v\f\x0e-\x1f\ufffd]+", " ", file.contents.decode(errors="replace")
            )
            is_cut = len(text) > _MAX_SHOWN_CHARACTERS
            yield f"{file.key}:\n{text[:_MAX_SHOWN_CHARACTERS]}{'…' if is_cut else ''}"
    if names := [file.key for file in files if file.kind == "file" and not file.contents]:
        yield translate("Only the names of these saved files: {names}", names=", ".join(names))
