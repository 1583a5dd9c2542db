"""The `connect` function, which starts a session on the current platform."""

from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from contextvars import ContextVar
from typing import Any, NoReturn, TypeVar, overload

from inputframe._api.host import Host
from inputframe._api.input import Input
from inputframe._app.language_selection import activate_language
from inputframe._app.launch_options import LaunchOptions
from inputframe._app.platform_selection import create_platform
from inputframe._app.session import HostSession
from inputframe._model.asset import InputAsset
from inputframe._model.frame import InputFrame
from inputframe._model.translation import SOURCE_CATALOG, set_catalog
from inputframe._persistence.store import Store
from inputframe._replay.links import Tunable

F = TypeVar("F", bound=InputFrame)

_is_connected = ContextVar("is_connected", default=False)


@overload
def connect(
    actions: type[F] | Input[F],
    *,
    store: Store | None = None,
    tunables: Mapping[str, Tunable] | None = None,
    language: str | None = None,
) -> AbstractAsyncContextManager[Host[F]]: ...
@overload
def connect(
    actions: InputAsset,
    *,
    store: Store | None = None,
    tunables: Mapping[str, Tunable] | None = None,
    language: str | None = None,
) -> AbstractAsyncContextManager[Host[InputFrame]]: ...
def connect(
    actions: Any,
    *,
    store: Store | None = None,
    tunables: Mapping[str, Tunable] | None = None,
    language: str | None = None,
) -> AbstractAsyncContextManager[Host[Any]]:
    """Return an async context manager that starts a session and yields the `Host` for `actions`.

    Entering the context attaches to the page or opens a window, and loads the player's settings. A
    game that has called `pygame.display.set_mode` keeps that window and the pygame event queue.

    `store` replaces IndexedDB or the user's config directory. `tunables` are the numbers that a
    link may set. `language` is a tag such as "fr" that replaces the player's language. The game's
    id and title are in the `pyproject.toml` in the main script's directory.
    """
    controls = actions if isinstance(actions, Input) else Input(actions)
    return _SessionContextManager(controls, store, tunables or {}, language)


class _SessionContextManager:
    def __init__(
        self,
        controls: Input[Any],
        store: Store | None,
        tunables: Mapping[str, Tunable],
        language: str | None,
    ) -> None:
        self._controls = controls
        self._store = store
        self._tunables = tunables
        self._language = language

    def __enter__(self) -> NoReturn:
        raise TypeError("write `async with connect(...)`, inside an `async def`")

    def __exit__(self, *exception: object) -> None:
        pass

    async def __aenter__(self) -> Host[Any]:
        if _is_connected.get():
            raise RuntimeError("connect() is already active: call it once and reuse its Host")
        platform = create_platform()
        activate_language(platform, self._language)
        options = LaunchOptions(platform, self._tunables)
        if options.platform is not platform:  # The link has a replay, with its own language.
            activate_language(options.platform)
        self._session = HostSession(self._controls.__wrapped__, options, self._store)
        await self._session.start_session()
        _is_connected.set(True)
        return Host(self._session, self._controls)

    async def __aexit__(
        self, error_type: object, error: BaseException | None, traceback: object
    ) -> None:
        _is_connected.set(False)
        try:
            if isinstance(error, Exception) or (isinstance(error, SystemExit) and error.code):
                self._session.crash_reporter.report_crash(type(error).__name__)
        finally:
            await self._session.close()
            set_catalog(SOURCE_CATALOG)
