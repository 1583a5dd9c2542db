"""Code that records the results of asynchronous store, file dialog and text input requests."""

from collections.abc import Awaitable

from inputframe._persistence.store import Change, Store, StoreError, check_name
from inputframe._replay.event_log import EventLog

#: Replaces typed text in a replay.
REDACTED_TEXT = "(typed text)"


async def record_request(
    event_log: EventLog, key: str, request: Awaitable[str | None], *, is_private: bool = False
) -> str | None:
    """Await `request`, append the result to `event_log` under `key`, and return the result.

    If `is_private`, the logged text is redacted.
    """
    try:
        text = await request
    except StoreError as error:
        event_log.append_metadata_event("result", key, None, str(error))
        raise
    event_log.append_metadata_event(
        "result", key, REDACTED_TEXT if is_private and text is not None else text, None
    )
    return text


class RecordedStore(Store):
    def __init__(self, store: Store, event_log: EventLog) -> None:
        self._store = store
        self._event_log = event_log

    async def read(self, name: str) -> str | None:
        check_name(name)
        return await record_request(self._event_log, f"read {name}", self._store.read(name))

    async def write(self, name: str, text: str) -> None:
        check_name(name)
        # Unlike `update`, this does not record the previous text, which the game never reads.
        await record_request(self._event_log, f"write {name}", self._store.write(name, text))

    async def update(self, name: str, change: Change) -> None:
        check_name(name)
        previous_text: str | None = None
        change_errors: list[Exception] = []

        def apply_change(text: str | None) -> str | None:
            nonlocal previous_text
            previous_text = text
            try:
                return change(text)
            except Exception as error:
                change_errors.append(error)
                return None

        async def run_update() -> str | None:
            await self._store.update(name, apply_change)
            return previous_text

        await record_request(self._event_log, f"update {name}", run_update())
        if change_errors:
            raise change_errors[0]
