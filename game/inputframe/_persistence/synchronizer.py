"""Synchronizes a player's settings with a store, preserving concurrent changes."""

import asyncio
import logging
from collections.abc import Callable, Container, Iterable
from enum import StrEnum

from inputframe._bindings.config import ALL_KEYS
from inputframe._model.translation import mark_translatable, translate
from inputframe._persistence.record_format import Entries, RecordFormat
from inputframe._persistence.records import RecordError, summarize_notices
from inputframe._persistence.store import Store, StoreError

_MAX_BACKUP_COUNT = 9
#: For each file: the messages for rejected entries, and for an unreadable file.
_MESSAGES = {
    "bindings.json": (
        mark_translatable("Some saved controls were not used: {reason}."),
        mark_translatable("Your saved controls could not be read, so the defaults are in use."),
    ),
    "preferences.json": (
        mark_translatable("Some saved control preferences were not used: {reason}."),
        mark_translatable(
            "Your saved control preferences could not be read, so the defaults are in use."
        ),
    ),
    "pads.json": (
        mark_translatable("Some saved pad set-ups were not used: {reason}."),
        mark_translatable("Your saved pad set-ups could not be read, so the defaults are in use."),
    ),
}


class SaveState(StrEnum):
    """The save status of the latest change. `SAVED` means that the write has committed."""

    UNCHANGED = "unchanged"
    SAVING = "saving"
    SAVED = "saved"
    FAILED = "failed"
    TEMPORARY = "this visit"


class _RecordState:
    def __init__(self, record_format: RecordFormat) -> None:
        self.record_format = record_format
        #: The local and stored entries at the last load or save. None forces an overwrite.
        self.local_baseline: Entries | None = record_format.read()
        self.remote_baseline: Entries = {}
        self.saved_resets = record_format.get_resets()

    def get_unsaved_resets(self) -> set[object]:
        resets = self.record_format.get_resets()
        return {key for key, _ in resets.items() - self.saved_resets.items()}


class SettingsSynchronizer:
    """Loads the file of each of `formats` from `store`, and merges later changes into that file.

    `notify` receives the messages for the player.
    """

    def __init__(
        self, formats: Iterable[RecordFormat], store: Store, notify: Callable[[str], object]
    ) -> None:
        self.state = SaveState.UNCHANGED
        self._store = store
        self._notify = notify
        self._records = [_RecordState(record_format) for record_format in formats]
        #: The error with which `load` failed, until a save succeeds.
        self._load_error: str | None = None
        self._save_task: asyncio.Task[None] | None = None

    def replace_on_next_save(self, file_names: Container[str]) -> None:
        """Make the next save overwrite the files in `file_names` instead of merging."""
        for record in self._records:
            if record.record_format.file_name in file_names:
                record.local_baseline = None

    async def load_settings(self) -> None:
        """Apply the stored settings. Store and record errors are reported instead of raised."""
        await asyncio.gather(*(self._load_record(record) for record in self._records))

    def schedule_save(self) -> None:
        """Run `save_settings` in a background task if any setting has changed."""
        if self._list_changed_records() and (self._save_task is None or self._save_task.done()):
            self.state = SaveState.SAVING
            self._save_task = asyncio.ensure_future(self.save_settings())

    async def wait_for_save(self) -> None:
        """Wait until the background save, if any, has finished."""
        if self._save_task is not None:
            await self._save_task

    async def save_settings(self) -> None:
        """Merge the local changes into the stored files, and update `state`."""
        failed_records: list[_RecordState] = []
        errors: dict[str, None] = {}
        while pending_records := [
            record for record in self._list_changed_records() if record not in failed_records
        ]:
            self.state = SaveState.SAVING
            try:
                await self._save_record(pending_records[0])
            except (StoreError, RecordError) as error:
                failed_records.append(pending_records[0])
                # Report the error from `load` again only if a reset could not be saved.
                if str(error) != self._load_error or pending_records[0].get_unsaved_resets():
                    errors.setdefault(str(error))
            else:
                self._load_error = None
        for message in errors:
            self._report_failure(message)
        if self.state is SaveState.SAVING:
            self.state = SaveState.FAILED if failed_records else SaveState.SAVED

    def _list_changed_records(self) -> list[_RecordState]:
        return [
            record
            for record in self._records
            if record.record_format.read() != record.local_baseline or record.get_unsaved_resets()
        ]

    async def _load_record(self, record: _RecordState) -> None:
        record_format = record.record_format
        try:
            text = await self._store.read(record_format.file_name)
            if text is None:
                return
            try:
                self._apply_text(record, text)
            except RecordError as error:
                if error.is_newer:
                    raise
                await self._back_up_corrupt_file(record_format, text, error)
        except (StoreError, RecordError) as error:
            if self._load_error is None:
                self._load_error = str(error)
                self._report_failure(str(error))

    def _apply_text(self, record: _RecordState, text: str) -> None:
        record.remote_baseline = record.record_format.parse(text)
        load_report = record.record_format.load(text)
        # Force a save of the migrated entries, so that each notice is shown only once.
        record.local_baseline = (
            record.remote_baseline if load_report.notices else record.record_format.read()
        )
        if rejected := [entry for entry in load_report.skipped if not entry.is_kept]:
            message = _MESSAGES[record.record_format.file_name][0]
            self._notify(translate(message, reason=rejected[0].reason))
        if load_report.notices:
            self._notify(summarize_notices(load_report))

    async def _save_record(self, record: _RecordState) -> None:
        record_format = record.record_format
        local = record_format.read()
        resets = record_format.get_resets()
        reset_keys = record.get_unsaved_resets()
        merged: Entries = {}
        parse_failures: list[tuple[str, RecordError]] = []

        def merge_into_text(text: str | None) -> str | None:
            try:
                remote = {} if text is None else record_format.parse(text)
            except RecordError as error:
                if error.is_newer:
                    raise
                parse_failures.append((text or "", error))
                return None
            merged.clear()
            merged.update(_merge_entries(record, local, remote, reset_keys))
            return record_format.format(merged)

        await self._store.update(record_format.file_name, merge_into_text)
        if parse_failures:
            await self._back_up_corrupt_file(record_format, *parse_failures[0])
            record.local_baseline = record.remote_baseline = {}
            return
        record.saved_resets = resets
        if merged != local and record_format.read() == local:
            previous_conflicts = record_format.list_conflicts()
            self._apply_text(record, record_format.format(merged))
            if new_conflicts := record_format.list_conflicts() - previous_conflicts:
                action, other = min(new_conflicts)
                self._notify(
                    translate(
                        "After a change in another tab, {action} and {other} have the same "
                        "control.",
                        action=action,
                        other=other,
                    )
                )
        else:
            record.local_baseline = record.remote_baseline = local

    async def _back_up_corrupt_file(
        self, record_format: RecordFormat, text: str, error: RecordError
    ) -> None:
        """Copy `text`, whose parsing raised `error`, to a backup file.

        The settings file of `record_format` is then reset.
        """
        backup_name = record_format.file_name.replace(".json", ".bad.json")
        logging.getLogger("inputframe").error("%s; it is kept as %s", error, backup_name)
        self._notify(translate(_MESSAGES[record_format.file_name][1]))
        previous_backup = await self._store.read(backup_name)
        if previous_backup is not None and previous_backup != text:
            for suffix in range(2, _MAX_BACKUP_COUNT + 1):
                rotated_name = backup_name.replace(".json", f".{suffix}.json")
                if suffix == _MAX_BACKUP_COUNT or await self._store.read(rotated_name) is None:
                    await self._store.write(rotated_name, previous_backup)
                    break
        await self._store.write(backup_name, text)
        await self._store.update(
            record_format.file_name,
            lambda stored_text: record_format.format({}) if stored_text == text else None,
        )

    def _report_failure(self, message: str) -> None:
        logging.getLogger("inputframe").warning("controls will not be saved: %s", message)
        self._notify(
            translate(
                "Changes to your controls will not last: {reason}.", reason=message.rstrip(".")
            )
        )


def _merge_entries(
    record: _RecordState, local: Entries, remote: Entries, reset_keys: set[object]
) -> Entries:
    """Return the three-way merge of `local` and `remote` against the baselines of `record`.

    A `remote` entry is used only if it changed remotely and not locally. Keys in `reset_keys` count
    as changed locally.
    """
    if record.local_baseline is None:
        return local
    merged = {}
    for key in {**remote, **local}:
        is_changed_remotely = remote.get(key) != record.remote_baseline.get(key)
        wildcard = (key[0], ALL_KEYS) if isinstance(key, tuple) else ALL_KEYS
        is_reset = key in reset_keys or wildcard in reset_keys
        is_changed_locally = is_reset or local.get(key) != record.local_baseline.get(key)
        source = remote if is_changed_remotely and not is_changed_locally else local
        if key in source:
            merged[key] = source[key]
    return merged
