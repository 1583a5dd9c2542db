"""A `Store` backed by the browser's IndexedDB."""

import asyncio
from collections.abc import Awaitable
from typing import Any

from pyodide.ffi import JsException, create_proxy

from inputframe._model.translation import mark_translatable, translate
from inputframe._persistence.store import Change, Store, StoreError

_BLOCKED_MESSAGE = mark_translatable("This browser does not let the game store anything here.")
_FALLBACK_MESSAGE = mark_translatable("The browser's storage failed ({reason}).")
_ERROR_MESSAGES = {
    "QuotaExceededError": mark_translatable("The browser's storage is full."),
    "TimeoutError": mark_translatable(
        "The browser's storage does not answer. Another tab may be holding it."
    ),
    "VersionError": mark_translatable("The browser's storage is in use by a newer version."),
    "SecurityError": _BLOCKED_MESSAGE,
    "InvalidStateError": _BLOCKED_MESSAGE,
    "TypeError": _BLOCKED_MESSAGE,
    "ReferenceError": _BLOCKED_MESSAGE,
}


class IndexedDBStore(Store):
    """Stores each file under the key `<game_id>/<name>`, since many games can share an origin."""

    def __init__(self, database: Any, game_id: str) -> None:
        self._database = database
        self._prefix = f"{game_id}/"

    async def read(self, name: str) -> str | None:
        return await _await_request(self._database.read(self._prefix + name))

    async def update(self, name: str, change: Change) -> None:
        # `change` never raises here: the wrapping store defers its exception until after the write.
        proxy = create_proxy(lambda text=None: change(text))
        # The transaction outlives a task that is cancelled, and still needs its proxy.
        transaction = self._database.update(self._prefix + name, proxy)
        transaction.add_done_callback(lambda _: proxy.destroy())
        await _await_request(asyncio.shield(transaction))


async def _await_request(request: Awaitable[str | None]) -> str | None:
    try:
        return await request
    except JsException as error:
        message = _ERROR_MESSAGES.get(error.message, _FALLBACK_MESSAGE)
        raise StoreError(translate(message, reason=error.message)) from None
