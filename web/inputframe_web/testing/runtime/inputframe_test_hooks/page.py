"""Installs the test hooks in a page."""

import js
from pyodide.ffi import create_proxy

from inputframe_test_hooks.inspection import GameInspector


def install_hooks(game_root: str, *, has_pygame: bool) -> None:
    """Add `window.inputframe.inspect` for the game in `game_root`, before pygame is patched."""
    inspector = GameInspector(game_root)
    js.inputframe.inspect = create_proxy(inspector.handle_request)
    if has_pygame and getattr(js, "inputframeVirtualTime", False):
        import inputframe_pygame

        from inputframe_test_hooks.scheduler import SteppedScheduler

        SteppedScheduler.inspector = inspector
        vars(inputframe_pygame).update(FrameScheduler=SteppedScheduler)
