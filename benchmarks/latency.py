"""Measure each device's latency from input event to game frame, in animation frames."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from inputframe_web.testing import GamePage

_TRIAL_COUNT = 20
# The game requests its animation frame first, so this callback runs right after the game's.
_COUNT_FRAMES_UNTIL_PRESS = """([type, action]) => {
  const event = new Promise((resolve) => addEventListener(type, resolve, { capture: true }));
  window.framesUntilSeen = event.then(async () => {
    for (let frames = 1; frames < 60; frames++) {
      await new Promise(requestAnimationFrame);
      if (inputframe.frame()[action].pressed) return frames;
    }
    return Infinity;
  });
}"""
# The Gamepad API has no input events, so dispatch one whenever the virtual pad changes.
_DISPATCH_PAD_EVENTS = """() => {
  const set = setVirtualPad;
  setVirtualPad = (...pad) => (set(...pad), dispatchEvent(new Event("pad")));
}"""
_WAIT_THREE_FRAMES = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield each device's maximum latency, with the game unpaused. 1 means the next frame."""
    with serve_game(Path(__file__).with_name("latency_game")) as served_game:
        game = GamePage(served_game.browser.new_page(has_touch=True))
        game.goto(served_game.url)
        keyboard, mouse, pad = game.keyboard, game.mouse, game.plug_pad()
        mouse.move(99, 99)
        game.page.evaluate(_DISPATCH_PAD_EVENTS)
        game.page.evaluate("inputframe.resume()")
        devices: dict[str, tuple[str, Callable[[], None], Callable[[], None]]] = {
            "key": ("keydown", partial(keyboard.down, "Space"), partial(keyboard.up, "Space")),
            "mouse": ("pointerdown", mouse.down, mouse.up),
            "wheel": ("wheel", partial(mouse.wheel, 0, 100), lambda: None),
            "touch": ("pointerdown", partial(game.page.touchscreen.tap, 99, 99), lambda: None),
            "gamepad": ("pad", partial(pad.press, 0), partial(pad.release, 0)),
        }
        for device, (event, press, release) in devices.items():
            frame_counts = []
            for _ in range(_TRIAL_COUNT):
                game.page.evaluate(_WAIT_THREE_FRAMES)
                game.page.evaluate(_COUNT_FRAMES_UNTIL_PRESS, [event, device])
                press()
                frame_counts.append(game.page.evaluate("framesUntilSeen"))
                release()
            details = f"{frame_counts.count(1)} of {_TRIAL_COUNT} in the very next animation frame"
            yield BenchmarkResult(
                f"Event to frame: {device}", 1, max(frame_counts), details, "frame"
            )
