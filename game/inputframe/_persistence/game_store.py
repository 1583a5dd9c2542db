"""`GameStore`, which separates a game's file names from the library's in a shared store."""

import re

from inputframe._persistence.record_detection import is_library_record
from inputframe._persistence.records import RecordError, read_record, write_record
from inputframe._persistence.store import Change, Store

_ESCAPE_PREFIX = "game~"
# Windows and macOS ignore letter case, and Windows ignores trailing dots and spaces.
_RESERVED_NAME = re.compile(
    rf"({_ESCAPE_PREFIX})*((bindings|preferences|pads)(\.bad(\.\d)?)?\.json|crash\.replay)[. ]*",
    re.IGNORECASE,
)
_EMPTY_RECORDS = {
    "bindings.json": write_record(bindings=[]),
    "preferences.json": write_record(preferences={}),
    "pads.json": write_record(pads={}),
}


class GameStore(Store):
    """Adds a prefix to each name that the library reserves, so that a game can use any name.

    Release 0.1.0 stored such a file without the prefix, and renamed the file to `NAME.bad.json` at
    the next start. Those locations are read until the game writes the file again.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    async def read(self, name: str) -> str | None:
        if not _RESERVED_NAME.fullmatch(name):
            return await self._store.read(name)
        text = await self._store.read(_ESCAPE_PREFIX + name)
        return await self._read_unprefixed(name) if text is None else text

    async def write(self, name: str, text: str) -> None:
        if _RESERVED_NAME.fullmatch(name):
            await super().write(name, text)
        else:
            await self._store.write(name, text)

    async def update(self, name: str, change: Change) -> None:
        if not _RESERVED_NAME.fullmatch(name):
            await self._store.update(name, change)
            return
        previous_text = await self.read(name)

        def change_or_migrate_text(text: str | None) -> str | None:
            new_text = change(previous_text if text is None else text)
            return previous_text if text is None and new_text is None else new_text

        await self._store.update(_ESCAPE_PREFIX + name, change_or_migrate_text)
        if name in _EMPTY_RECORDS and previous_text and _is_newer_record(name, previous_text):
            await self._store.update(
                name, lambda text: _EMPTY_RECORDS[name] if text == previous_text else None
            )

    async def _read_unprefixed(self, name: str) -> str | None:
        if name.lower().startswith(_ESCAPE_PREFIX):
            return None
        for location in (name, name.replace(".json", ".bad.json")):
            text = await self._store.read(location)
            if text and not is_library_record(text):
                return text
        return None


def _is_newer_record(name: str, text: str) -> bool:
    """Return whether `text`, stored as `name`, would parse as a newer-version library record."""
    try:
        read_record(name, text)
    except RecordError as error:
        return error.is_newer
    return False
