"""Tests that the example in docs/devices.md behaves as documented."""

import re
from pathlib import Path

from inputframe import Headless

PAGE = Path(__file__).parents[2] / "docs" / "devices.md"


def test_example_handles_touch_a_second_player_and_text_input(create_game):
    [code] = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    with Headless(create_game({"main.py": code})) as game:

        def tap_control(path):
            for value in (1, 0):
                game.submit(path, value)
                game.step()

        tap_control("<Touchscreen>/touch0/press")
        assert {"Move", "Honk"} <= set(game.texts)

        effects = []
        pad_slot = game._platform.router.connect_pad(motor=lambda *effect: effects.append(effect))
        tap_control(f"<Gamepad>{pad_slot}/buttonSouth")
        assert effects == [], "the press that joins fires nothing"
        tap_control(f"<Gamepad>{pad_slot}/buttonSouth")
        assert effects == [(0.8, 0.3, 0.2)]

        game.submit("<Keyboard>/t", 1)
        game.step()
        game.answer_text("Ahoy")
        game.step(2)
        assert "Ahoy" in game.texts
