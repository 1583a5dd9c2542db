"""Functions that decode users' files as UTF-8, with or without a byte order mark."""

from pathlib import Path

_ENCODING = "utf-8-sig"


def decode_text(data: bytes, errors: str = "strict") -> str:
    """Return the bytes `data` decoded as UTF-8. `errors` names a codec error handler."""
    return data.decode(_ENCODING, errors)


def read_optional_text(path: Path, errors: str = "strict") -> str:
    """Return the text at `path` with universal newlines, or "" if there is no such file.

    `errors` names a codec error handler.
    """
    return path.read_text(_ENCODING, errors) if path.is_file() else ""
