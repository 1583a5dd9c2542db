"""A store backed by files in a directory."""

import asyncio
import os
from os import PathLike
from pathlib import Path

from inputframe._model.text_decoding import decode_text
from inputframe._model.translation import mark_translatable, translate
from inputframe._persistence.atomic_file import remove_partial_files, write_file_atomically
from inputframe._persistence.store import Change, Store, StoreError, check_name

CONFIG_DIRECTORY_VARIABLE = "INPUTFRAME_CONFIG_DIR"
MAX_STORED_FILE_BYTES = 32 * 1024 * 1024
_LOCK_TIMEOUT_SECONDS = 5
# Invalid UTF-8 round-trips, so that a corrupt file can be backed up byte for byte.
_ERROR_HANDLER = "surrogateescape"
_READ_MESSAGE = mark_translatable("Cannot read {path}: {reason}.")
_WRITE_MESSAGE = mark_translatable("Cannot write {path}: {reason}.")


def get_config_directory(game_id: str) -> Path:
    """Return the settings directory of `game_id`.

    The parent directory is `INPUTFRAME_CONFIG_DIR`, or else the user's configuration directory.
    """
    from platformdirs import user_config_path

    if root := os.environ.get(CONFIG_DIRECTORY_VARIABLE):
        return Path(root, game_id)
    return user_config_path(game_id, appauthor=False, roaming=True)


class FileStore(Store):
    """Stores each text as a UTF-8 file of at most 32 MiB in `directory`, created on demand.

    Writes are atomic, so a crash leaves either the old text or the new text.
    """

    def __init__(self, directory: str | PathLike[str]) -> None:
        self.directory = Path(directory).absolute()

    async def read(self, name: str) -> str | None:
        return _read_text(self._get_path(name))

    async def update(self, name: str, change: Change) -> None:
        from filelock import FileLock, Timeout

        path = self._get_path(name)
        lock = FileLock(path.with_name(f".{name}.lock"))
        deadline = asyncio.get_running_loop().time() + _LOCK_TIMEOUT_SECONDS
        while not lock.is_locked:
            try:
                self.directory.mkdir(parents=True, exist_ok=True)
                lock.acquire(blocking=False)
            except Timeout:
                if asyncio.get_running_loop().time() > deadline:
                    raise StoreError(
                        translate("{path} is locked by another process.", path=path)
                    ) from None
                await asyncio.sleep(0.01)
            except OSError as error:
                raise _create_store_error(_WRITE_MESSAGE, path, error.strerror or error) from error
        try:
            text = change(_read_text(path))
            if text is not None:
                _write_text(path, text)
        finally:
            lock.release()

    def _get_path(self, name: str) -> Path:
        check_name(name)
        return self.directory / name


def _write_text(path: Path, text: str) -> None:
    """Atomically replace `path`, or its symlink target, with `text`. Raises `StoreError`."""
    data = text.encode("utf-8", _ERROR_HANDLER)
    if len(data) > MAX_STORED_FILE_BYTES:
        raise _create_store_error(_WRITE_MESSAGE, path, _describe_size_limit())
    target = path.resolve()
    try:
        remove_partial_files(target)
        write_file_atomically(target, data)
    except OSError as error:
        raise _create_store_error(_WRITE_MESSAGE, path, error.strerror or error) from error


def _read_text(path: Path) -> str | None:
    try:
        if path.stat().st_size > MAX_STORED_FILE_BYTES:
            raise _create_store_error(_READ_MESSAGE, path, _describe_size_limit())
        return decode_text(path.read_bytes(), _ERROR_HANDLER)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise _create_store_error(_READ_MESSAGE, path, error.strerror or error) from error


def _create_store_error(message: str, path: Path, reason: object) -> StoreError:
    return StoreError(translate(message, path=path, reason=reason))


def _describe_size_limit() -> str:
    return translate("the limit is {limit} bytes", limit=format(MAX_STORED_FILE_BYTES, ","))
