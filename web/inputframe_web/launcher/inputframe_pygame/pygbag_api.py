"""Provides the names that pygbag adds to the standard library."""

import asyncio
import builtins
import platform
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import js
from pyodide.ffi import to_js


class _OverrideProxy:
    """Forwards attribute access to the JavaScript object `target`, except for `overrides`."""

    def __init__(self, target: Any, **overrides: object) -> None:
        vars(self).update(overrides, _target=target)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._target, name, value)


class _WindowProxy(_OverrideProxy):
    """The page's `window`, with pygbag's behaviour for Web Storage."""

    def __getattr__(self, name: str) -> Any:
        try:
            value = super().__getattr__(name)
        except AttributeError:
            raise AttributeError(
                f"platform.window has no attribute {name!r}. A site does not load a pygbag page "
                "template or its scripts. If one defines the name, define it with "
                "platform.window.eval, or use the game's desktop code instead."
            ) from None
        return StorageProxy(value) if name in ("localStorage", "sessionStorage") else value


class StorageProxy(_OverrideProxy):
    """A Web Storage object that supports subscripts, and gives None for a missing key."""

    #: Set during a playback, which must not change the viewer's own items.
    is_read_only = False

    def __init__(self, target: Any) -> None:
        super().__init__(target, getItem=self.__getitem__)
        if self.is_read_only:
            vars(self).update(dict.fromkeys(("setItem", "removeItem", "clear"), lambda *_: None))

    def __getitem__(self, key: str) -> str | None:
        item = self._target.getItem(key)
        return item if isinstance(item, str) else None

    def __setitem__(self, key: str, value: object) -> None:
        self.setItem(key, value)

    def __delitem__(self, key: str) -> None:
        self.removeItem(key)

    def __contains__(self, key: str) -> bool:
        return self[key] is not None


def _download_file(path: str) -> None:
    """Offer the file at `path` to the player as a download."""
    file = Path(path)
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(js.Blob.new(to_js([file.read_bytes()])))
    link.download = file.name
    link.click()


def add_pygbag_api() -> None:
    """Add `window`, `document` and `is_browser` to `platform`, and `asyncio` to the built-ins."""
    window = _WindowProxy(js.window, MM=SimpleNamespace(download=_download_file))
    vars(platform).update(window=window, document=js.document, is_browser=True)
    vars(builtins).update(asyncio=asyncio)
