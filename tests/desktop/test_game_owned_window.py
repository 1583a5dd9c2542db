"""Tests for inputframe inside a pygame loop and window that the game owns, on the desktop."""

import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from traceback import walk_stack

import pygame
import pytest

from inputframe import Headless, play_replay

EXAMPLES = Path(__file__).parents[2] / "examples"
BACKGROUND = (32, 64, 128, 255)


@pytest.fixture
def attached_desktop(unopened_desktop, run_async, monkeypatch):
    """A driver in an existing pygame window. `flip_colour_counts` has one entry per flip."""

    async def create_pygame_window():
        pygame.init()
        pygame.display.set_caption("Mine")
        pygame.display.set_mode((400, 300)).fill(BACKGROUND)

    unopened_desktop.flip_colour_counts = []
    monkeypatch.setattr(
        pygame.display, "flip", lambda: unopened_desktop.flip_colour_counts.append(count_colours())
    )
    run_async(create_pygame_window())
    unopened_desktop.open_window()
    pygame.event.clear()
    yield unopened_desktop
    unopened_desktop.close()
    pygame.quit()


def count_colours():
    return len(
        set(memoryview(pygame.image.tobytes(pygame.display.get_surface(), "RGBX")).cast("I"))
    )


def get_event_names(events):
    return [pygame.event.event_name(event.type) for event in events]


def test_the_game_preserves_its_window_during_and_after_the_connection(attached_desktop):
    real_get = pygame.event.get
    attached_desktop.host.painter.rect(0, 0, 10, 10, "#ff0000")

    assert attached_desktop.host.size == (400, 300)
    assert pygame.display.get_caption()[0] == "Mine"
    attached_desktop.close()
    assert pygame.display.get_surface().get_at((5, 5)) == (255, 0, 0, 255)
    assert pygame.event.get is not real_get
    assert pygame.event.get.__module__ == "pygame.event"


def test_events_that_a_game_posts_with_missing_fields_reach_only_the_game(attached_desktop):
    posted_events = [
        pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE),
        pygame.Event(pygame.MOUSEBUTTONDOWN, button=1),
        pygame.Event(pygame.MOUSEMOTION),
        pygame.Event(pygame.MOUSEWHEEL, y=1),
    ]
    for event in posted_events:
        pygame.event.post(event)
    assert attached_desktop.get_held_controls() == []
    assert pygame.event.get() == posted_events


def test_events_reach_the_frame_and_the_game_once_each(attached_desktop):
    attached_desktop.keyboard.down("a")
    attached_desktop.mouse.down()
    pygame.event.post(pygame.Event(pygame.USEREVENT, note="mine"))

    assert attached_desktop.get_held_controls() == ["a", "leftButton"]

    events = pygame.event.get()
    assert get_event_names(events) == ["KeyDown", "MouseButtonDown", "UserEvent"]
    assert events[2].note == "mine"
    attached_desktop.step()
    assert pygame.event.get() == []


def test_a_wheel_notch_counts_once_while_it_stays_queued_for_the_game(attached_desktop):
    attached_desktop.mouse.wheel(0, 100)
    scroll_values = []
    for _ in range(3):
        attached_desktop.step()
        scroll_values.append(attached_desktop.host.controls.raw.read("<Mouse>/scroll"))

    assert scroll_values == [(0, 1), (0, 0), (0, 0)]
    assert get_event_names(pygame.event.get()).count("MouseWheel") == 1


@pytest.mark.parametrize("function_name", ["get", "poll", "wait", "clear"])
def test_an_event_that_the_game_consumes_first_still_reaches_the_frame(
    attached_desktop, function_name
):
    attached_desktop.keyboard.down("a")

    getattr(pygame.event, function_name)()

    assert not pygame.event.peek(pygame.KEYDOWN)
    assert attached_desktop.get_held_controls() == ["a"]


def test_just_pressed_keys_are_preserved_after_the_game_calls_event_get(attached_desktop):
    attached_desktop.step()
    attached_desktop.keyboard.down(
        "a"
    )  # Simulates this frame's pump; a second pump would clear it.

    pygame.event.get()

    assert pygame.key.get_just_pressed()[pygame.K_a]


def test_a_quit_event_exits_only_if_the_game_does_not_consume_it(attached_desktop):
    pygame.event.post(pygame.Event(pygame.QUIT))
    attached_desktop.step()
    assert get_event_names(pygame.event.get()) == ["Quit"]

    pygame.event.post(pygame.Event(pygame.QUIT))
    attached_desktop.step()
    with pytest.raises(SystemExit):
        attached_desktop.step()


def test_a_notice_is_drawn_in_the_games_flip_and_the_surface_is_restored(attached_desktop):
    attached_desktop.host.notify("Saved")
    attached_desktop.flip_colour_counts.clear()

    pygame.display.flip()
    attached_desktop.step()

    assert len(attached_desktop.flip_colour_counts) == 1
    assert attached_desktop.flip_colour_counts[0] > 10
    assert count_colours() == 1


def test_a_text_field_is_drawn_in_the_games_flip_and_receives_text(attached_desktop):
    async def ask_name():
        return attached_desktop.host.ask_text("Name")

    text_task = attached_desktop.run_async(ask_name())
    attached_desktop.step()
    attached_desktop.flip_colour_counts.clear()

    pygame.display.flip()

    assert attached_desktop.flip_colour_counts[0] > 10
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="Ada"))
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, scancode=40, mod=0))
    for _ in range(3):
        attached_desktop.step()
    assert text_task.result() == "Ada"
    assert count_colours() == 1


def test_drawing_after_the_games_flip_is_also_presented(attached_desktop):
    attached_desktop.flip_colour_counts.clear()

    pygame.display.flip()
    attached_desktop.host.painter.rect(0, 0, 10, 10, "#ff0000")
    attached_desktop.step()

    assert attached_desktop.flip_colour_counts == [1, 2]


@pytest.mark.parametrize("name", ["star-catcher", "star-catcher-inputframe"])
def test_star_catcher_catches_a_dropped_star_and_quits(unopened_desktop, monkeypatch, name):
    skies = []

    def handle_flip():
        if not skies:
            unopened_desktop.mouse.move(480, 10)
            unopened_desktop.mouse.down()
        scopes = (
            frame.f_locals for frame, _ in walk_stack(sys._getframe(1)) if "sky" in frame.f_locals
        )
        skies.append(sky := next(scopes)["sky"])
        for star in sky.stars:
            star.y = max(star.y, 420)
        if sky.score or len(skies) > 100:
            pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.chdir(EXAMPLES / name)
    monkeypatch.syspath_prepend(EXAMPLES / name)
    monkeypatch.setattr(pygame.display, "flip", handle_flip)
    try:
        with ThreadPoolExecutor(1) as executor:  # Playwright's loop may occupy the main thread.
            executor.submit(runpy.run_path, "main.py", run_name="__main__").result()
    finally:
        del sys.modules["sky"]
        pygame.quit()

    assert skies[-1].score == 1


def test_a_pygame_game_runs_and_replays_headless_with_no_display(monkeypatch):
    game_directory = EXAMPLES / "star-catcher-inputframe"
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.chdir(game_directory)
    with Headless(game_directory, size=(960, 540)) as game:
        assert pygame.display.get_driver() == "dummy"
        game.submit("<Keyboard>/leftArrow", 1)
        game.step(10)
        replay, state = game.replay(), game.state()

    result = play_replay(game_directory, replay)

    assert state["basket"] == 480 - 90
    assert (result.state, result.mismatch) == (state, None)
    assert pygame.display.get_surface() is None
