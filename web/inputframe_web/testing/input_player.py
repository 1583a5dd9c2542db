"""Plays timed inputs on a driver, and prints them as the lines of a test."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from inputframe._internal_api import KEYS
from inputframe_web.testing.random_input import POINTER, STICKS, WHEEL, TimedInput

_WHEEL_NOTCH_PIXELS = 100
#: A crash is located to within this many frames.
_MAX_STEP_FRAMES = 30


class InputDriver(Protocol):
    """The methods of `GameDriver` that random input uses, besides `keyboard` and `mouse`."""

    def step(self, frames: int) -> object: ...

    def plug_pad(self) -> object: ...

    def get_view_size(self) -> tuple[float, float]: ...

    def convert_point(self, x: float, y: float) -> tuple[float, float]: ...

    def reset(self) -> None: ...

    def replay(self) -> bytes: ...


class DriverCall(NamedTuple):
    """A call of `method`, such as "keyboard.down", just before the 0-based `frame`."""

    frame: int
    method: str
    arguments: tuple[Any, ...] = ()
    button: str = ""


class InputPlayer:
    """Plays inputs on `driver`. If `needs_pad`, it first connects a pad, which steps a frame."""

    def __init__(self, driver: InputDriver, *, needs_pad: bool = False) -> None:
        #: The number of frames that `play_inputs` has started.
        self.frame_count = 0
        #: Python statements that repeat what has been played on a driver called `game`.
        self.statements: list[str] = ["pad = game.plug_pad()"] if needs_pad else []
        self._driver = driver
        self._needs_pad = needs_pad
        self._pad: object = None

    def play_inputs(self, inputs: Sequence[TimedInput], frames: int) -> None:
        """Step `frames` frames with `inputs`. Raises what `step` raises.

        The controls are released at the end, also after an exception.
        """
        if self._needs_pad:
            self._pad = self._driver.plug_pad()
        inputs = [timed_input for timed_input in inputs if timed_input.frame < frames]
        calls = [call for timed_input in inputs for call in _list_calls(timed_input)]
        releases: dict[object, DriverCall] = {}
        try:
            for call in sorted(calls, key=attrgetter("frame")):
                if call.frame >= frames:
                    break
                self._step_to_frame(call.frame)
                self._invoke_call(call)
                device, _, verb = call.method.partition(".")
                if verb == "down":
                    releases[call[2:]] = call._replace(method=f"{device}.up")
                elif verb == "up":
                    releases.pop(call[2:], None)
            self._step_to_frame(frames)
        finally:
            statement_count = len(self.statements)
            for call in releases.values():
                self._invoke_call(call)
            del self.statements[statement_count:]

    def _step_to_frame(self, frame: int) -> None:
        start_frame = self.frame_count
        try:
            while (count := min(frame - self.frame_count, _MAX_STEP_FRAMES)) > 0:
                self.frame_count += count
                self._driver.step(count)
        finally:
            if self.frame_count > start_frame:
                self.statements.append(f"game.step({self.frame_count - start_frame})")

    def _invoke_call(self, call: DriverCall) -> None:
        arguments, options = call.arguments, {"button": call.button} if call.button else {}
        if call.method == "mouse.move":
            width, height = self._driver.get_view_size()
            # The center of a pixel is in that pixel at any scale of the page.
            point = int(arguments[0] * width) + 0.5, int(arguments[1] * height) + 0.5
            arguments, text = self._driver.convert_point(*point), f"*game.convert_point{point}"
        else:
            text = ", ".join(
                [*map(repr, arguments), *(f"button={name!r}" for name in options.values())]
            )
        is_pad = call.method.startswith("pad.")
        self.statements.append(f"{'' if is_pad else 'game.'}{call.method}({text})")
        method = attrgetter(call.method.removeprefix("pad."))(self._pad if is_pad else self._driver)
        method(*arguments, **options)


def _list_calls(timed_input: TimedInput) -> Iterator[DriverCall]:
    start, duration, path, value = timed_input
    device, _, name = path.partition("/")
    end, (x, y) = start + duration, value or (0, 0)
    if device == "<Keyboard>":
        yield DriverCall(start, "keyboard.down", (KEYS[name].code,))
        yield DriverCall(end, "keyboard.up", (KEYS[name].code,))
    elif path in STICKS:
        yield DriverCall(start, "pad.tilt", (name, x, y))
        yield DriverCall(end, "pad.tilt", (name, 0, 0))
    elif device == "<Gamepad>":
        yield DriverCall(start, "pad.press", (name,))
        yield DriverCall(end, "pad.release", (name,))
    elif path == WHEEL:
        yield DriverCall(start, "mouse.wheel", (x * _WHEEL_NOTCH_PIXELS, y * _WHEEL_NOTCH_PIXELS))
    else:
        yield DriverCall(start, "mouse.move", (x, y))
        if path != POINTER:
            yield DriverCall(start, "mouse.down", button=name.removesuffix("Button"))
            yield DriverCall(end, "mouse.up", button=name.removesuffix("Button"))
