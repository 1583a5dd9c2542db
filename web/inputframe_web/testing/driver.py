"""The test API common to the browser and headless drivers."""

from __future__ import annotations

import base64
import itertools
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from inputframe_web.testing.errors import GameError
from inputframe_web.testing.frame import Frame
from inputframe_web.testing.virtual_pad import XBOX_PAD, PadState, RumbleRequest, VirtualPad

if TYPE_CHECKING:
    from inputframe_web.source.game import GameSource
    from inputframe_web.testing.monkey import MonkeyResult

TouchPhase = Literal["touchStart", "touchMove", "touchEnd"]


class ArtifactSettings(NamedTuple):
    """Where a driver reads baseline screenshots, and where it writes the files of a failure."""

    baseline_directory: Path = Path("screenshots")
    output_directory: Path = Path("test-results")
    should_update_baselines: bool = False


class KeyboardProtocol(Protocol):
    """The methods common to Playwright's keyboard and the headless keyboard."""

    def down(self, key: str) -> None:
        """Hold `key`, named as in Playwright: `"KeyW"`, `"w"`, `"Space"`, `"Shift"`."""

    def up(self, key: str) -> None:
        """Release `key`."""

    def press(self, key: str) -> None:
        """Press and release `key`, which may be a chord such as `"Control+s"`, between frames."""


class Finger:
    """A touch point created by `GameDriver.touch`. The touch is active until `lift` is called."""

    def __init__(self, send_touch: Callable[[TouchPhase, float, float], None], x: float, y: float):
        self._send_touch = send_touch
        self._position = x, y
        send_touch("touchStart", x, y)

    def move(self, x: float, y: float) -> None:
        """Move the touch point to (`x`, `y`)."""
        self._position = x, y
        self._send_touch("touchMove", x, y)

    def lift(self) -> None:
        """End the touch."""
        self._send_touch("touchEnd", *self._position)


class GameDriver(ABC):
    """The base class of drivers for a running game. A paused game advances only through `step`."""

    keyboard: KeyboardProtocol

    def __init__(self, *, paused: bool) -> None:
        self.paused = paused
        self.pads: list[VirtualPad] = []
        self.artifact_settings = ArtifactSettings()
        #: The game's source, if it is a pygame game that does not use the library.
        self.unchanged_game: GameSource | None = None
        self._touch_ids = itertools.count(1)

    @abstractmethod
    def step(self, frames: int = 1, dt: float = 1 / 60) -> Frame:
        """Run exactly `frames` frames of `dt` seconds each, and return the last input frame."""

    @abstractmethod
    def frame(self) -> Frame:
        """Return the latest input frame."""

    @abstractmethod
    def state(self) -> Any:
        """Return the state that the game exposes with `host.expose(state=...)`."""

    @abstractmethod
    def blur(self) -> None:
        """Remove focus from the game's window."""

    @abstractmethod
    def focus(self) -> None:
        """Restore focus to the game's window."""

    @abstractmethod
    def link(self) -> str:
        """Return the game's playtest link."""

    @abstractmethod
    def replay(self) -> bytes:
        """Return the session's recording as replay file bytes. It ends at any crash."""

    @abstractmethod
    def stored(self, name: str) -> str | None:
        """Return the text of the saved file `name`, or None if the file does not exist."""

    @abstractmethod
    def store(self, name: str, text: str) -> None:
        """Overwrite the saved file `name` with `text`. The game reads the file after `reload`."""

    def stored_bindings(self) -> dict[str, str]:
        """Return the saved control path of each overridden binding, by binding id."""
        text = self.stored("bindings.json")
        entries = json.loads(text)["bindings"] if text else []
        return {entry["id"]: entry["path"] for entry in entries if entry["path"] != "null"}

    def reload(self) -> None:
        """Restart the game. Storage is preserved, and pads stay connected."""
        self._restart_game()
        for pad in self.pads:
            pad.send_state()

    def reset(self) -> None:
        """Restart the game with empty storage, no pads, and seed 0 unless the link has one."""
        self.pads.clear()
        self._reset_game()

    def evaluate(self, expression: str) -> Any:
        """Return the value of the Python `expression` in an unchanged game, as plain data.

        It can name the globals of `__main__`, the locals of the game's functions that are waiting
        for the next frame, and imported modules. Raises `GameError` if it raises an exception.
        """
        __tracebackhide__ = True
        reply = json.loads(self._inspect_game("evaluate", expression))
        if "error" in reply:
            raise GameError(f"evaluate({expression!r}) raised {reply['error']}")
        return reply["value"]

    @abstractmethod
    def convert_point(self, x: float, y: float) -> tuple[float, float]:
        """Return the point (`x`, `y`) of the game's view in the units of `mouse` and `touch`."""

    def get_view_size(self) -> tuple[float, float]:
        """Return the width and height of the game's view, which is a pygame game's window."""
        width, height = self.evaluate("__import__('pygame').display.get_window_size()")
        return width, height

    def screenshot(self) -> bytes:
        """Return a PNG file of the game's view. For pygame, that is its display surface."""
        if png := self._read_display_surface():
            return png
        raise GameError(
            "The game has no screenshot: it has no window from pygame.display.set_mode."
        )

    def assert_screenshot(self, name: str, *, tolerance: float = 0, threshold: int = 4) -> None:
        """Fail unless the game's view matches the baseline image `name`, or update that image.

        A pixel differs if one of its channels is off by more than `threshold`, out of 255.
        `tolerance` is the fraction of the pixels that may differ.
        """
        from inputframe_web.testing.screenshots import (
            Tolerance,
            compare_screenshot,
            get_baseline_path,
        )

        __tracebackhide__ = True
        settings, limits = self.artifact_settings, Tolerance(tolerance, threshold)
        baseline_path = get_baseline_path(settings.baseline_directory, name)
        png = self.screenshot()
        output_directory = None if settings.should_update_baselines else settings.output_directory
        message = compare_screenshot(png, baseline_path, limits, output_directory)
        if message and settings.should_update_baselines:
            baseline_path.parent.mkdir(parents=True, exist_ok=True)
            baseline_path.write_bytes(png)
        elif message:
            raise AssertionError(message)

    def run_monkey(
        self,
        seed: int = 1,
        frames: int = 3600,
        *,
        setup: Callable[[], object] | None = None,
        exclude: Collection[str] = (),
        minimize_seconds: float = 60,
    ) -> MonkeyResult:
        """Reset the game, call `setup`, and play `frames` frames of random input from `seed`.

        The input uses the controls that the game reads, except for the paths in `exclude`. A crash
        is minimized for up to `minimize_seconds`, and raises `GameError` with the remaining steps.
        """
        from inputframe_web.testing import input_weights
        from inputframe_web.testing.monkey import MonkeyTest

        __tracebackhide__ = True
        if not (isinstance(frames, int) and frames > 0):
            raise ValueError(f"frames must be a positive integer, not {frames!r}")
        if not isinstance(seed, int):
            raise ValueError(f"seed must be an integer, not {seed!r}")
        if self.unchanged_game:
            weights = input_weights.compute_source_weights(self.unchanged_game)
        else:
            weights = input_weights.compute_binding_weights(self._list_bound_controls())
        if unknown_paths := set(exclude) - weights.keys():
            raise ValueError(
                f"exclude has {sorted(unknown_paths)}, but the controls are {sorted(weights)}"
            )
        weights = {path: weight for path, weight in weights.items() if path not in exclude}
        output_directory = self.artifact_settings.output_directory
        test = MonkeyTest(self, weights, setup)
        return test.run_test(seed, frames, minimize_seconds, output_directory)

    def step_until(self, predicate: Callable[[], object], limit: int = 600) -> Frame:
        """Advance the game until `predicate()` is true, and return the current input frame.

        Fails if `predicate()` is still false after `limit` frames.
        """
        for _ in range(limit):
            frame = self.step()
            if predicate():
                return frame
        raise AssertionError(
            f"predicate is still false after {limit} frames; the state is {self.state()}"
        )

    def tap(self, key: str) -> Frame:
        """Press and release `key`, one frame each, and return the input frame of the press."""
        self.keyboard.down(key)
        frame = self.step()
        self.keyboard.up(key)
        self.step()
        return frame

    def touch(self, x: float, y: float) -> Finger:
        """Start a new touch at (`x`, `y`)."""
        touch_id = next(self._touch_ids)
        return Finger(lambda phase, x, y: self._send_touch(phase, touch_id, x, y), x, y)

    def plug_pad(
        self,
        id: str = XBOX_PAD,
        mapping: str = "standard",
        *,
        buttons: int = 18,
        axes: int = 4,
        motors: bool = True,
    ) -> VirtualPad:
        """Connect and return a virtual pad with `buttons` buttons and `axes` axes.

        `id` is the value of `Gamepad.id`, and `mapping` is `""` for a raw pad. `motors` is whether
        the pad supports rumble.
        """
        pad = VirtualPad(self, PadState(id, mapping, motors, [0.0] * buttons, [0.0] * axes))
        self.pads.append(pad)
        pad.plug()
        return pad

    def _read_display_surface(self) -> bytes | None:
        from inputframe_web.testing.screenshots import encode_png

        reply = json.loads(self._inspect_game("pixels", ""))
        if "error" in reply:
            raise GameError(f"The display surface cannot be read: {reply['error']}")
        if reply["value"] is None:
            return None
        (width, height), pixels = reply["value"]
        return encode_png((width, height), base64.b64decode(pixels))

    def _list_bound_controls(self) -> list[str]:
        return []

    @abstractmethod
    def _inspect_game(self, method: str, argument: str) -> str:
        """Return the result of `GameInspector.handle_request` in the game."""

    @abstractmethod
    def _restart_game(self) -> None: ...

    @abstractmethod
    def _reset_game(self) -> None: ...

    @abstractmethod
    def _send_touch(self, phase: TouchPhase, touch_id: int, x: float, y: float) -> None: ...

    @abstractmethod
    def set_pad_state(self, index: int, state: PadState | None) -> None:
        """Set the pad at `index` to `state`, or disconnect the pad if `state` is None."""

    @abstractmethod
    def drain_rumbles(self, index: int) -> list[RumbleRequest]:
        """Return and clear the rumble requests for the pad at `index`."""
