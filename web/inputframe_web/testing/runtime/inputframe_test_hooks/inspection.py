"""`GameInspector`, which reads the variables and the pixels of a running game."""

import binascii
import json
import sys
import traceback
from collections.abc import Iterable, Mapping, Set
from types import FrameType
from typing import Any


class GameInspector:
    """Inspects the game whose modules are in the directory `game_root`."""

    def __init__(self, game_root: str) -> None:
        self._game_root = game_root
        #: The stack frames of the game's last wait, innermost first.
        self._stack_frames: list[FrameType] = []

    def capture_stack(self) -> None:
        """Keep the caller's stack frames, whose local variables an expression can then read."""
        self._stack_frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]  # noqa: SLF001

    def handle_request(self, method: str, argument: str) -> str:
        """Return JSON with the `value` or the `error` of "evaluate" or "pixels" for `argument`."""
        try:
            value = self._evaluate(argument) if method == "evaluate" else _read_pixels()
            return json.dumps({"value": value}, default=_convert_value)
        except Exception as error:
            return json.dumps({"error": "".join(traceback.format_exception_only(error)).strip()})

    def _evaluate(self, expression: str) -> object:
        namespace: dict[str, Any] = dict(sys.modules)
        for frame in reversed(self._stack_frames):
            is_function = frame.f_code.co_name != "<module>"
            if is_function and frame.f_code.co_filename.startswith(self._game_root):
                namespace.update(frame.f_locals)
        # A helper function that waits must not hide a global with one of its parameters.
        namespace.update(vars(sys.modules["__main__"]))
        return eval(compile(expression, "<expression>", "eval"), namespace)


def _convert_value(value: Any) -> object:
    """Return a substitute for `value` that is closer to JSON data."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return sorted(value, key=repr)
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars.
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, type):
        return list(value)
    return repr(value)


def _read_pixels() -> tuple[tuple[int, int], str] | None:
    """Return the size and the Base64 of the RGB bytes of the display surface, if there is one."""
    pygame = sys.modules.get("pygame")
    surface = pygame and pygame.display.get_surface()
    if not (pygame and surface):
        return None
    return surface.size, binascii.b2a_base64(pygame.image.tobytes(surface, "RGB")).decode()
