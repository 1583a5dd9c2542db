"""Tests for the drivers of a pygame game that does not use the library."""

import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from inputframe_web.serving.server import DevServer
from inputframe_web.site.assemble import build_site
from inputframe_web.source.game import read_game
from inputframe_web.testing import GameEndedError, GameError

GAME = Path(__file__).parent / "games/catcher"
SOURCE = (GAME / "main.py").read_text()
JUMP_BUTTON = (314, 495)
SETUP = SOURCE.partition("while True:")[0]
ASYNC_LOOP = """
import asyncio
async def main():
    while True:
        run_frame()
        {}
asyncio.run(main())
"""
LOOPS = {
    "tick(30)": ("while True:\n    run_frame()\n    clock.tick(30)", 30),
    "flip only": ("while True:\n    run_frame()", 60),
    "sleep": ("while True:\n    run_frame()\n    time.sleep(0.25)", 4),
    "wait": ("while True:\n    run_frame()\n    pygame.time.wait(100)", 10),
    "await": (ASYNC_LOOP.format("clock.tick(60); await asyncio.sleep(0)"), 60),
    "async sleep": (ASYNC_LOOP.format("await asyncio.sleep(0.1)"), 10),
    "blocking task": (ASYNC_LOOP.format("clock.tick(20)"), 20),
}


def create_variant(create_game, on_space):
    return create_game({"main.py": SOURCE.replace('state["jumps"] += 1', on_space)})


def play_every_device(game):
    pad = game.plug_pad()
    game.keyboard.down("ArrowRight")
    game.step(20)
    game.keyboard.up("ArrowRight")
    pad.tilt("leftStick", -1, 0)
    game.step(5)
    pad.unplug()
    game.tap("Space")
    game.tap("Shift")
    game.keyboard.press("Shift+KeyA")
    game.mouse.click(*game.convert_point(30.5, 40.5), button="right")
    game.step()
    game.keyboard.down("ArrowLeft")
    game.step(3)
    game.blur()
    game.step(30)
    return game.evaluate("state, player")


@pytest.mark.parametrize("loop", ["blocking", "async sleep"])
def test_both_drivers_give_the_same_state_and_pixels(
    open_game, open_headless, create_game, pygame_wheel, tmp_path, loop
):
    directory = GAME if loop == "blocking" else create_game({"main.py": SETUP + LOOPS[loop][0]})
    headless, game = open_headless(directory), open_game(directory)

    assert play_every_device(game) == play_every_device(headless)
    (tmp_path / "end.png").write_bytes(headless.screenshot())
    game.artifact_settings = game.artifact_settings._replace(baseline_directory=tmp_path)
    game.assert_screenshot("end")


def test_every_device_reaches_a_headless_game(open_headless):
    state, player = play_every_device(open_headless(GAME))

    assert player == [70 + 20 - 5 - 3, 100, 20, 10]
    assert state["events"] == [
        *("right", "left", "space", "left shift", "left shift", "a", [3, 30, 40], "left")
    ]
    assert state["text"] == " A"


def test_a_finger_presses_a_touch_control_or_clicks_the_picture(open_headless):
    game = open_headless(GAME, size=(360, 640))
    finger = game.touch(30, 40)
    game.step(2)
    finger.lift()
    game.step(2)
    game.touch(*JUMP_BUTTON)
    game.step(2)

    assert game.evaluate("state['events']") == [[1, 30, 40], "space"]


@pytest.mark.parametrize(("loop", "rate"), LOOPS.values(), ids=LOOPS)
def test_a_loop_runs_at_its_own_rate_in_virtual_time(open_headless, create_game, loop, rate):
    game = open_headless(create_game({"main.py": SETUP + loop}))
    start = game.evaluate("state")

    game.step(600)

    state = game.evaluate("state")
    assert state["frames"] - start["frames"] == pytest.approx(10 * rate, abs=1)
    assert state["ticks"] == pytest.approx(10_000, abs=1000 / rate + 17)
    assert state["seconds"] == pytest.approx(state["ticks"] / 1000, abs=0.002)
    assert state["timers"] == 40


def test_a_busy_wait_on_a_clock_ends(open_headless, create_game):
    wait = "end = time.time() + 100; any(time.time() > end for _ in iter(int, 1))"
    game = open_headless(create_variant(create_game, wait))
    game.tap("Space")

    assert game.evaluate("state['seconds']") == pytest.approx(100, abs=0.1)


def test_the_links_seed_decides_random(open_headless):
    stars = [
        open_headless(GAME, fragment=text).evaluate("stars") for text in ("", "seed=0", "seed=7")
    ]

    assert stars[0] == stars[1] != stars[2]


def test_saves_survive_a_reload_and_stay_out_of_the_authors_files(
    open_headless, create_game, tmp_path
):
    write_files = (
        'state["jumps"] += 1; (Path.home() / "a").touch(); '
        'Path(pygame.system.get_pref_path("org", "app"), "b").touch()'
    )
    directory = create_variant(create_game, write_files)
    original_functions = pygame.event.get, pygame.Clock, os.urandom
    game = open_headless(directory)
    game.tap("Space")

    assert not Path(game.evaluate("str(Path.home())")).samefile(Path.home())
    game.reload()
    assert game.evaluate("state['jumps'], (Path.home() / 'a').exists()") == [1, True]
    game.reset()
    assert game.evaluate("state['jumps'], (Path.home() / 'a').exists()") == [0, False]
    assert sorted(tmp_path.rglob("*")) == [directory, directory / "main.py"]
    assert (pygame.event.get, pygame.Clock, os.urandom) == original_functions


def test_a_rebound_key_survives_a_reload(open_headless):
    game = open_headless(GAME)
    game.tap("F1")
    ticks = game.evaluate("pygame.time.get_ticks()")
    game.step_until(lambda: "Space:" in game.announced[-1] or not game.tap("ArrowDown"), limit=10)
    game.tap("Enter")
    game.tap("j")
    game.step_until(game.stored_bindings)
    assert game.evaluate("pygame.time.get_ticks()") == ticks

    game.reload()
    game.tap("j")

    assert game.evaluate("state['jumps']") == 1


def test_step_raises_the_games_exception_with_its_traceback(open_headless, create_game):
    directory = create_variant(create_game, "stars[99]")
    game = open_headless(directory)

    with pytest.raises(IndexError, match="out of range") as raised:
        game.tap("Space")

    assert f'{directory / "main.py"}", line 35, in run_frame' in str(raised.value.__cause__)
    assert game.evaluate("state['events']") == ["space"]


def test_a_hang_is_reported_with_its_location(open_headless, create_game):
    game = open_headless(create_variant(create_game, "while True: pass"), timeout=5)

    with pytest.raises(GameError, match=r'(?s)hangs.* 5 s.*main.py", line 35 in run_frame'):
        game.tap("Space")
    game.reload()
    game.step()


def test_step_reports_a_normal_quit(open_headless):
    with pytest.raises(GameEndedError):
        open_headless(GAME).tap("Escape")


def test_evaluate_reads_the_locals_of_the_waiting_functions(open_headless, create_game):
    loop = "def main():\n    lives = {3}\n    while True:\n        run_frame()\nmain()"
    game = open_headless(create_game({"main.py": SETUP + loop}))

    assert game.evaluate("lives, player.center") == [[3], [80, 105]]
    with pytest.raises(GameError, match="NameError: name 'score'"):
        game.evaluate("score")


def test_a_published_site_cannot_be_inspected(open_game, pygame_wheel):
    with DevServer(build_site(read_game(GAME)).files) as server:
        game = open_game(url=server.url)
        with pytest.raises(GameError, match="only a site that the fixtures built"):
            game.evaluate("player")


@pytest.mark.slow
def test_a_headless_crash_replay_with_a_save_plays_in_a_page(
    open_headless, create_game, pygame_wheel, tmp_path
):
    directory = create_variant(create_game, 'state["jumps"] += 1; 1 / (2 - state["jumps"])')
    game = open_headless(directory)
    game.tap("Space")
    game.reload()
    game.step(70)
    with pytest.raises(ZeroDivisionError):
        game.tap("Space")
    (tmp_path / "crash.replay").write_bytes(game.replay())

    command = [Path(sys.executable).with_name("inputframe"), "replay", tmp_path / "crash.replay"]
    result = subprocess.run(command, cwd=directory, capture_output=True, text=True)

    assert "ZeroDivisionError" in result.stderr, result.stdout + result.stderr
