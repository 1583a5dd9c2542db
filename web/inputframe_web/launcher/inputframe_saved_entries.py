"""The stored form of a save, and the rule for a path that the site also publishes."""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol

#: The fingerprint of every directory, and the kind of a directory's entry.
DIRECTORY = "directory"
FILE = "file"
DELETED = "deleted"


class StoredEntry(Protocol):
    """An entry as page/saved-files/database.js reads it. The values are not validated."""

    path: str
    metadata: Any
    chunks: Iterable[Any]


def compute_fingerprint(contents: bytes) -> str:
    """Return the size and CRC-32 of `contents`."""
    return format_fingerprint(len(contents), zlib.crc32(contents))


def format_fingerprint(size: int, crc: int) -> str:
    """Return the fingerprint of contents with `size` bytes and the CRC-32 `crc`."""
    return f"{size}:{crc:08x}"


def read_fingerprint(path: Path) -> str | None:
    """Return the fingerprint of `path`, or None if it does not exist."""
    if path.is_dir():
        return DIRECTORY
    return compute_fingerprint(path.read_bytes()) if path.is_file() else None


class SavedEntry:
    """The decoded form of `stored`. Raises `ValueError` if `stored` is damaged."""

    def __init__(self, stored: StoredEntry) -> None:
        try:
            metadata = json.loads(stored.metadata)
            self.kind: str = metadata["kind"]
            #: The fingerprint of what the site had published at this path when it was saved.
            self.published: str | None = metadata["published"]
            self.modified_time = float(metadata["modified"])
            self.contents = b"".join(chunk.to_bytes() for chunk in stored.chunks)
            size = metadata["size"]
        except (AttributeError, KeyError, TypeError) as error:
            raise ValueError(f"invalid entry: {error!r}") from error
        if self.kind not in (FILE, DIRECTORY, DELETED) or len(self.contents) != size:
            raise ValueError(f"invalid entry: kind {self.kind!r}, {len(self.contents)} bytes")

    def is_superseded(self, published: str | None, *, is_development: bool) -> bool:
        """Return whether the site's version, with the fingerprint `published`, replaces this entry.

        A player's data always wins, except over the author's edit if `is_development`.
        """
        if published == self.published:
            return False
        return self.kind == DELETED or (is_development and published is not None)


def encode_metadata(kind: str, size: int, modified_time: float, published: str | None) -> str:
    """Return the JSON of an entry with `kind`, `size`, `modified_time` and `published`."""
    metadata = {"kind": kind, "size": size, "modified": modified_time, "published": published}
    return json.dumps(metadata)
