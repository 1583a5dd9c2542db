"""Tests that the library's notices leave the goal line and the panel headings visible."""

import pytest

from .draw_recorder import DrawRecorder
from .harness import FakeGamepad


def get_text_positions(harness):
    """Step a frame, and return the position of each text that the game or the library draws."""
    recorder = DrawRecorder(harness)
    harness.step_frames()
    return recorder.get_recorded_texts()


@pytest.mark.parametrize("size", [(1280, 720), (844, 390), (390, 664)])
def test_a_notice_is_drawn_far_below_the_goal_line(create_harness, size):
    harness = create_harness(size=size)
    harness.tap_controls("<Keyboard>/enter")
    harness.host.notify("Saved.")
    positions = get_text_positions(harness)
    assert positions["Saved."].y > positions["Go to your friend"].y + 100


def test_the_notice_of_a_disconnected_pad_is_drawn_below_the_pause_menu(running_game):
    pad = FakeGamepad(running_game)
    pad.tap_button("select")
    pad.disconnect_device()
    positions = get_text_positions(running_game)
    (notice_y,) = (position.y for text, position in positions.items() if "unplugged" in text)
    assert notice_y > positions["Quit to title"].y + 50
