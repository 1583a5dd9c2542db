"""`DeferredPainter`, which stores drawing calls to run them later, any number of times."""

from collections.abc import Callable
from typing import Any

from inputframe._platform_api.drawing.painter import Painter

#: The methods that return a result and draw nothing.
_IMMEDIATE_METHODS = ("text_width", "load_image", "make_image")


class DeferredPainter:
    """A proxy for the `Painter` that `get_target` returns."""

    def __init__(self, get_target: Callable[[], Painter]) -> None:
        self._get_target = get_target
        self._calls: list[tuple[str, tuple[Any, ...], dict[str, Any]]] = []

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._get_target(), name)
        if name in _IMMEDIATE_METHODS:
            return method
        return lambda *arguments, **options: self._calls.append((name, arguments, options))

    def draw_calls(self) -> None:
        """Run the stored calls on the target."""
        target = self._get_target()
        for name, arguments, options in self._calls:
            getattr(target, name)(*arguments, **options)

    def discard_calls(self) -> None:
        self._calls.clear()
