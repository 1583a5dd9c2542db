"""Appends text to a file that the game's author maintains."""

from pathlib import Path

from inputframe._internal_api import write_file_atomically
from inputframe_web.errors import BuildError


def append_section(path: Path, text: str) -> None:
    """Append `text` to the file at `path` after a blank line, or create it. Raises `BuildError`.

    The file's line endings and permissions are preserved, and a symlink is followed.
    """
    target = path.resolve()
    try:
        previous = target.read_bytes() if target.exists() else b""
        mode = target.stat().st_mode if target.exists() else None
        newline = "\r\n" if b"\r\n" in previous else "\n"
        addition = ("\n\n" if previous.strip() else "") + f"{text.strip()}\n"
        write_file_atomically(target, previous.rstrip(), addition.replace("\n", newline).encode())
        if mode is not None:
            target.chmod(mode)
    except OSError as error:
        raise BuildError(f"{path} could not be written: {error.strerror}.") from None
