"""Running an event loop in a thread that already runs one, as under Playwright's sync API."""

from asyncio import _get_running_loop, _set_running_loop
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def suspend_running_loop() -> Iterator[None]:
    outer_loop = _get_running_loop()
    _set_running_loop(None)
    try:
        yield
    finally:
        _set_running_loop(outer_loop)
