"""Drivers that bind 16 buttons to one key each, in inputframe and in peer libraries.

A driver's `run_frame` submits one frame's key edges, updates, and reads each action's held state.
"""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol

from inputframe import Input, InputFrame, button

LETTERS = "abcdefghijklmnop"
ACTIONS = tuple(f"action_{letter}" for letter in LETTERS)
Edges = Sequence[tuple[Any, bool]]


class LibraryDriver(Protocol):
    def get_key(self, letter: str) -> Any: ...
    def run_frame(self, edges: Edges) -> object: ...


class InputframeDriver:
    def __init__(self, idle_actions: int = 0) -> None:
        actions = {name: button(self.get_key(name[-1])) for name in ACTIONS}
        actions |= {
            f"idle_{index}": button(f"<Keyboard>/f{index % 24 + 1}")
            for index in range(idle_actions)
        }
        self.controls: Input[Any] = Input(type("Controls", (InputFrame,), actions))

    def get_key(self, letter: str) -> str:
        return f"<Keyboard>/{letter}"

    def run_frame(self, edges: Edges) -> object:
        controls = self.controls
        for path, is_down in edges:
            controls.submit(path, 1.0 if is_down else 0.0)
        f = controls.update(1 / 60)
        # Unrolled, to match how a game reads attributes.
        return [
            f.action_a.held, f.action_b.held, f.action_c.held, f.action_d.held,
            f.action_e.held, f.action_f.held, f.action_g.held, f.action_h.held,
            f.action_i.held, f.action_j.held, f.action_k.held, f.action_l.held,
            f.action_m.held, f.action_n.held, f.action_o.held, f.action_p.held,
        ]  # fmt: skip


class UpdateOnlyDriver(InputframeDriver):
    def run_frame(self, edges: Edges) -> object:
        for path, is_down in edges:
            self.controls.submit(path, 1.0 if is_down else 0.0)
        self.controls.update(1 / 60)
        return None


class GamekitDriver:
    def __init__(self) -> None:
        self._map = import_module("gamekit").InputMap({name: [name[-1]] for name in ACTIONS})

    def get_key(self, letter: str) -> str:
        return letter

    def run_frame(self, edges: Edges) -> object:
        input_map = self._map
        for key, is_down in edges:
            if is_down:
                input_map.press(key)
            else:
                input_map.release(key)
        # Unrolled, to match `InputframeDriver`.
        is_held = input_map.is_held
        held = [
            is_held("action_a"), is_held("action_b"), is_held("action_c"), is_held("action_d"),
            is_held("action_e"), is_held("action_f"), is_held("action_g"), is_held("action_h"),
            is_held("action_i"), is_held("action_j"), is_held("action_k"), is_held("action_l"),
            is_held("action_m"), is_held("action_n"), is_held("action_o"), is_held("action_p"),
        ]  # fmt: skip
        input_map.end_frame()
        return held


class ArcadeDriver:
    """A driver for arcade. Tracks held actions in a handler, because arcade has no state query.

    The driver needs a headless window, which requires EGL and therefore Linux.
    """

    def __init__(self) -> None:
        os.environ["ARCADE_HEADLESS"] = "True"
        arcade = import_module("arcade")
        import_module("pyglet.window.xlib")  # arcade's input uses it without importing it
        self._input = import_module("arcade.future.input")
        self._window = arcade.Window(64, 64)
        self._window._enable_event_queue = False  # as in a running pyglet loop
        self._held: set[str] = set()
        self._pressed = self._input.ActionState.PRESSED
        self._manager = self._input.InputManager(action_handlers=self._handle_action)
        for name in ACTIONS:
            self._manager.new_action(name)
            self._manager.add_action_input(name, self._input.Keys[name[-1].upper()])

    def _handle_action(self, action: str, state: object) -> None:
        if state is self._pressed:
            self._held.add(action)
        else:
            self._held.discard(action)

    def get_key(self, letter: str) -> int:
        return int(self._input.Keys[letter.upper()].value)

    def run_frame(self, edges: Edges) -> object:
        manager, held = self._manager, self._held
        for key, is_down in edges:
            if is_down:
                manager.on_key_press(key, 0)
            else:
                manager.on_key_release(key, 0)
        manager.update()
        return [name in held for name in ACTIONS]
