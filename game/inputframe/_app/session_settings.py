"""Saves a session's bindings, preferences and pad mappings after each change."""

import asyncio
from collections.abc import Callable, Mapping

from inputframe._bindings.config import BindingConfig
from inputframe._persistence.formats import get_binding_formats
from inputframe._persistence.overlay_store import OverlayStore
from inputframe._persistence.store import Store
from inputframe._persistence.synchronizer import SaveState, SettingsSynchronizer
from inputframe._persistence.transfer import get_formats
from inputframe._runtime.raw_pad import PadMapping


class SessionSettings:
    """Loads and saves a session's settings in `store`.

    The files in `link_texts` override the stored files in memory, until `keep_link_settings` is
    called. `on_link_kept` is called once they have been saved in `store`.
    """

    def __init__(
        self,
        config: BindingConfig,
        pad_mappings: dict[str, PadMapping],
        store: Store,
        link_texts: Mapping[str, str],
        notify: Callable[[str], object],
        on_link_kept: Callable[[], object],
    ) -> None:
        self._config = config
        self._notify = notify
        self._store = OverlayStore(store, link_texts)
        formats = get_formats(config, pad_mappings)
        self._synchronizer = SettingsSynchronizer(formats, self._store, notify)
        self._saved_revision = -1
        self._on_link_kept = on_link_kept
        self._is_keep_pending = False
        self._keep_task: asyncio.Task[None] | None = None

    @property
    def save_state(self) -> SaveState:
        state = self._synchronizer.state
        if self._store.overlay.texts:
            return SaveState.TEMPORARY
        has_new_change = self._config.revision != self._saved_revision
        return SaveState.SAVING if has_new_change and state is SaveState.SAVED else state

    async def load_settings(self) -> None:
        await self._synchronizer.load_settings()
        self.save_changed_settings()  # Loading may have adapted the overrides to a game update.

    def save_changed_settings(self) -> None:
        if self._config.revision != self._saved_revision:
            self._saved_revision = self._config.revision
            while self._config.pending_notices:
                self._notify(self._config.pending_notices.pop(0))
            self.schedule_save()

    def schedule_save(self) -> None:
        self._synchronizer.schedule_save()
        if self._is_keep_pending:
            self._keep_task = asyncio.ensure_future(self._report_kept_link())

    async def _report_kept_link(self) -> None:
        # After a failed save, the link has the only copy of its settings.
        await self._synchronizer.wait_for_save()
        if self._is_keep_pending and self._synchronizer.state is SaveState.SAVED:
            self._is_keep_pending = False
            self._on_link_kept()

    async def flush_changes(self) -> None:
        self.schedule_save()
        await self._synchronizer.wait_for_save()

    def keep_link_settings(self) -> None:
        link_texts = self._store.overlay.texts
        self._synchronizer.replace_on_next_save(tuple(link_texts))
        self._is_keep_pending |= bool(link_texts)
        link_texts.clear()
        self._config.notify_observers()

    def format_link_settings(self) -> dict[str, str]:
        """Return the text of each settings file to include in a link, by file name.

        An empty file is included too, since it overrides the visitor's file with the defaults.
        """
        return {
            record_format.file_name: record_format.format(record_format.read())
            for record_format in get_binding_formats(self._config)
        }
