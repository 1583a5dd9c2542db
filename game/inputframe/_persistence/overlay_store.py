"""`OverlayStore`, which overrides selected files of another store in memory."""

from collections.abc import Mapping

from inputframe._persistence.store import Change, MemoryStore, Store


class OverlayStore(Store):
    """Stores the files of `overlay_texts` in memory, and delegates all other files to `store`."""

    def __init__(self, store: Store, overlay_texts: Mapping[str, str]) -> None:
        self.overlay = MemoryStore(dict(overlay_texts))
        self._store = store

    def _select_store(self, name: str) -> Store:
        return self.overlay if name in self.overlay.texts else self._store

    async def read(self, name: str) -> str | None:
        return await self._select_store(name).read(name)

    async def update(self, name: str, change: Change) -> None:
        await self._select_store(name).update(name, change)
