"""A store that falls back to the files that a game saved under an earlier storage id."""

from collections.abc import Callable, Sequence

from inputframe._persistence.store import Change, Store


def open_migrating_store(open_store: Callable[[str], Store], storage_ids: Sequence[str]) -> Store:
    """Return the store that `open_store` opens for `storage_ids[0]`.

    A missing file is read from the stores of the remaining `storage_ids`, in order.
    """
    store = open_store(storage_ids[0])
    if len(storage_ids) == 1:
        return store
    return _MigratingStore(store, open_migrating_store(open_store, storage_ids[1:]))


class _MigratingStore(Store):
    """A store that reads missing files from `previous`.

    This store never writes to `previous`, which another game or program may also use.
    """

    def __init__(self, current: Store, previous: Store) -> None:
        self._current = current
        self._previous = previous

    async def read(self, name: str) -> str | None:
        text = await self._current.read(name)
        return await self._previous.read(name) if text is None else text

    async def write(self, name: str, text: str) -> None:
        await self._current.write(name, text)

    async def update(self, name: str, change: Change) -> None:
        is_migrated = True

        def change_migrated_text(text: str | None) -> str | None:
            nonlocal is_migrated
            is_migrated = text is not None
            return change(text) if is_migrated else None

        # The usual case is one transaction, which starts before a closing page can interrupt it.
        await self._current.update(name, change_migrated_text)
        if not is_migrated:
            previous_text = await self._previous.read(name)
            await self._current.update(
                name, lambda text: change(previous_text if text is None else text)
            )
