"""The `Keeper` class, which saves bindings and preferences without a `Host`."""

from collections.abc import Callable

from inputframe._api.bindings import Bindings
from inputframe._persistence.formats import get_binding_formats
from inputframe._persistence.store import Store
from inputframe._persistence.synchronizer import SaveState, SettingsSynchronizer


class Keeper:
    """Loads `bindings` and preferences from `store`, and merges later changes into `store`.

    A game that uses `connect` needs no `Keeper`. `notify` receives the messages that the player
    must see.
    """

    def __init__(
        self, bindings: Bindings, store: Store, notify: Callable[[str], object] = print
    ) -> None:
        formats = get_binding_formats(bindings.__wrapped__.config.root)
        self.__wrapped__ = SettingsSynchronizer(formats, store, notify)

    @property
    def state(self) -> SaveState:
        """The state of the latest save."""
        return self.__wrapped__.state

    async def load(self) -> None:
        """Apply the stored settings. Store errors and invalid files are reported, not raised."""
        await self.__wrapped__.load_settings()

    async def save(self) -> None:
        """Merge the changes since the last load or save into the store, and set `state`."""
        await self.__wrapped__.save_settings()

    def schedule_save(self) -> None:
        """Start `save` in a background task, if any setting has changed."""
        self.__wrapped__.schedule_save()

    async def wait_for_save(self) -> None:
        """Wait until the background task that `schedule_save` started, if any, has finished."""
        await self.__wrapped__.wait_for_save()
