"""Writes exported files and reads imported files."""

from itertools import count
from pathlib import Path

from platformdirs import user_downloads_path

from inputframe._model.translation import translate
from inputframe._persistence.store import StoreError
from inputframe._platform_api.imported_file import decode_imported_file


def get_downloads_directory() -> Path:
    return user_downloads_path()


def export_file(name: str, data: bytes) -> str:
    """Write `data` to `name` in the downloads directory, with a numeric suffix if `name` exists.

    Return a message for the player with the path. Raises `StoreError`.
    """
    requested_path = get_downloads_directory() / Path(name).name
    path = requested_path
    suffixes = count(1)
    while path.exists():
        path = requested_path.with_stem(f"{requested_path.stem} ({next(suffixes)})")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        message = translate("Cannot write {path}: {reason}.", path=path, reason=error.strerror)
        raise StoreError(message) from error
    return translate("Saved {name} in {directory}.", name=path.name, directory=path.parent)


def import_file(path: Path, max_bytes: int) -> str:
    """Return the text at `path`.

    Raises `StoreError` if the file is unreadable or larger than `max_bytes`.
    """
    try:
        with path.open("rb") as file:
            return decode_imported_file(file.read(max_bytes + 1), max_bytes)
    except OSError as error:
        message = translate("Cannot read {path}: {reason}.", path=path, reason=error.strerror)
        raise StoreError(message) from error
