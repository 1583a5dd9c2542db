"""Writes files atomically, so that a concurrent read or a crash never yields partial contents."""

import glob
import os
from pathlib import Path


def write_file_atomically(path: Path, *chunks: bytes) -> None:
    """Atomically replace the file at `path` with `chunks`.

    Concurrent calls from several processes are safe. Raises `OSError`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with temporary_path.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def remove_partial_files(path: Path) -> None:
    """Remove the temporary files that terminated processes left while writing `path`.

    The caller must hold the write lock for `path`.
    """
    for temporary_path in path.parent.glob(f".{glob.escape(path.name)}.????????.partial"):
        temporary_path.unlink(missing_ok=True)
