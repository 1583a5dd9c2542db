"""The interface of persistent text storage, and an in-memory implementation."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from inputframe._model.errors import InputFrameError

#: Takes the stored text, or None; returns the text to store, or None to skip the write.
Change = Callable[[str | None], str | None]


class StoreError(InputFrameError):
    """Raised when storage is blocked or full, or an I/O operation fails.

    The message is suitable for display to a player.
    """


def check_name(name: str) -> None:
    """Raise `ValueError` unless `name` is a valid file name on every platform."""
    if not name or name.startswith(".") or any(character in name for character in '/\\:*?"<>|\0'):
        raise ValueError(f"{name!r} is not a plain file name, such as 'save.json'")


class Store(ABC):
    """The base class of storage backends, which persist one game's text files by file name."""

    @abstractmethod
    async def read(self, name: str) -> str | None:
        """Return the text stored as `name`, or None if that file does not exist.

        Raises `StoreError` if the read fails.
        """

    @abstractmethod
    async def update(self, name: str, change: Change) -> None:
        """Replace the text of `name` with `change(text)`, atomically across tabs and processes.

        Returns after the write has committed. Raises `StoreError` or the exception from `change`,
        in which case the stored text is unchanged.
        """

    async def write(self, name: str, text: str) -> None:
        """Store `text` as `name`, replacing any previous text."""
        await self.update(name, lambda _: text)


class MemoryStore(Store):
    """A non-persistent, in-memory store, for tests."""

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        self.texts = {} if texts is None else texts

    async def read(self, name: str) -> str | None:
        return self.texts.get(name)

    async def update(self, name: str, change: Change) -> None:
        text = change(self.texts.get(name))
        if text is not None:
            self.texts[name] = text
