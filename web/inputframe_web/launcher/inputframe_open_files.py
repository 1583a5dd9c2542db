"""Tracks the files that a game has open for writing, since a closing page does not flush them."""

import builtins
import functools
import io
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any


class OpenFileTracker:
    """Replaces `open`, and calls `on_first_writable_file` once, when it returns such a file.

    Like the built-in function, and unlike a Python function, an instance is not bound as a method.
    """

    def __init__(self, on_first_writable_file: Callable[[], object]) -> None:
        self._open = io.open
        self._files: weakref.WeakSet[IO[Any]] = weakref.WeakSet()
        self._on_writable_file = functools.cache(on_first_writable_file)
        functools.update_wrapper(self, io.open)

    def __call__(self, *arguments: Any, **options: Any) -> IO[Any]:
        """Return the result of the built-in `open` for `arguments` and `options`."""
        try:
            file: IO[Any] = self._open(*arguments, **options)
        except Exception as error:
            # The traceback ends in the caller, as on the desktop.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        if file.writable():
            self._files.add(file)
            self._on_writable_file()
        return file

    def install_hooks(self) -> None:
        """Replace `open` and `io.open`."""
        vars(builtins)["open"] = vars(io)["open"] = self

    def flush_files(self) -> None:
        """Write the buffer of each open file to the file system."""
        for file in list(self._files):
            with suppress(OSError, ValueError):  # The file is closed or detached.
                file.flush()
