"""Fixtures that create a `GameHarness`, which is closed at teardown."""

from contextlib import ExitStack

import pytest

from .harness import GameHarness


@pytest.fixture
def create_harness():
    with ExitStack() as cleanup:

        def enter_harness(**options):
            return cleanup.enter_context(GameHarness(**options))

        yield enter_harness


@pytest.fixture
def harness(create_harness):
    """Return a `GameHarness` on the title screen."""
    return create_harness()


@pytest.fixture
def running_game(harness):
    """Return a `GameHarness` in the first frames of a session."""
    harness.tap_controls("<Keyboard>/enter")
    return harness


@pytest.fixture
def create_touch_game(create_harness):
    """Return a function that starts a session by touch, in a window of `size`."""

    def start_session(size=(400, 640)):
        harness = create_harness(size=size)
        harness.tap_controls("<Keyboard>/enter")
        harness.tap_screen((size[0] / 2, size[1] / 2))
        return harness

    return start_session
