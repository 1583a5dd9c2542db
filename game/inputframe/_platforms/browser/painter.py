"""The painter that batches a frame's drawing for Canvas 2D."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pyodide.ffi import create_proxy, to_js

from inputframe._platform_api.drawing import commands
from inputframe._platform_api.drawing.command_painter import CommandPainter

_INITIAL_BUFFER_BYTES = 1 << 18
_MAX_CACHED_WIDTHS = 1024
_DOUBLE_BYTES = 8


class CanvasPainter(CommandPainter):
    """A `Painter` that copies each frame's commands to the buffer that JavaScript reads."""

    def __init__(self, bridge: Any) -> None:
        super().__init__()
        self._shared_buffer = memoryview(bytearray(_INITIAL_BUFFER_BYTES))
        self._proxy = create_proxy(self._shared_buffer)
        self._screen = bridge.createScreen(json.dumps(commands.NAMES), self._proxy)
        self._measure: Callable[[str, float, bool], float] = lru_cache(_MAX_CACHED_WIDTHS)(
            self._screen.painter.measureText
        )

    def flush_commands(self) -> int:
        """End the frame, and return the number of doubles written to the shared buffer."""
        encoded = self._finish_commands()
        length = len(encoded)
        if length:
            if length > len(self._shared_buffer):
                self._grow_buffer(2 * length)
            self._shared_buffer[:length] = encoded
            encoded.clear()
        return length // _DOUBLE_BYTES

    def close(self) -> None:
        self._proxy.destroy()

    def _measure_text(self, text: str, size: float, bold: bool) -> float:
        return self._measure(text, size, bold)

    def _send_image(self, image_id: int, png: bytes, name: str, *, crisp: bool) -> None:
        self._screen.loadImage(image_id, to_js(png), name, crisp)

    def _grow_buffer(self, size: int) -> None:
        previous_proxy = self._proxy
        self._shared_buffer = memoryview(bytearray(size))
        self._proxy = create_proxy(self._shared_buffer)
        self._screen.setBuffer(self._proxy)
        previous_proxy.destroy()
