"""Tests for the `inputframe replay` command, including test generation from a browser crash."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from inputframe._replay.codec import decode_replay
from inputframe_web.site.build_history import find_build
from inputframe_web.site.build_id import find_build_id

RANGE_GAME = Path(__file__).parents[1] / "kit" / "games" / "range"
INPUTFRAME = Path(sys.executable).with_name("inputframe")


@pytest.fixture
def game_directory(tmp_path):
    return shutil.copytree(RANGE_GAME, tmp_path / "it's \"{é}" / "range")


@pytest.fixture
def run_command(game_directory):
    def run_command(*command, cwd=game_directory, **options):
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)

    return run_command


@pytest.fixture
def recorded_game(open_headless, game_directory):
    game = open_headless(RANGE_GAME, fragment="seed=7")
    game.tap("Space")
    game.step(117)
    (game_directory / "run.replay").write_bytes(game.replay())
    return game


def edit_main(game_directory, old, new):
    (game_directory / "main.py").write_text(
        (game_directory / "main.py").read_text().replace(old, new)
    )


@pytest.mark.only_browser("chromium")
def test_a_browser_crash_generates_a_test_that_fails_until_the_game_is_fixed(
    open_game, game_directory, run_command, tmp_path
):
    game = open_game(RANGE_GAME, paused=False, expect_error=True)
    game.keyboard.press("Space")
    game.keyboard.press("x")
    expect(game.page.get_by_role("alert")).to_contain_text("RuntimeError: injected failure")
    game.page.get_by_role("button", name="Send a report").click()
    game.page.get_by_role("button", name="Share a link").click()
    link = game.page.get_by_label("Link to the replay").first.input_value()
    expect(game.page.get_by_text("Invite a player")).to_be_hidden()
    test_path = tmp_path / "tests" / "test_crash.py"

    result = run_command(INPUTFRAME, "replay", link, "--test", test_path)
    assert result.returncode == 1
    assert result.stderr.splitlines()[1].endswith("in main"), "the traceback starts in the game"
    assert result.stderr.endswith("RuntimeError: injected failure\n")

    failing_result = run_command(sys.executable, "-m", "pytest", test_path, cwd=tmp_path)
    assert "1 failed" in failing_result.stdout
    assert "RuntimeError: injected failure" in failing_result.stdout

    edit_main(game_directory, 'raise RuntimeError("injected failure")', "pass")
    assert "1 passed" in run_command(sys.executable, "-m", "pytest", test_path, cwd=tmp_path).stdout


FAILING_COROUTINE = """async def fail():
    raise RuntimeError("injected failure")


async def main():"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ('host.painter.text("x", 1, 1, "#f00")', "#f00"),
        ('host.painter.text(7, 1, 1, "#ffffff")', "text"),
        ("asyncio.create_task(fail())", "injected failure"),
    ],
)
def test_a_crash_in_the_page_fails_in_playback(
    open_game, game_directory, run_command, statement, expected
):
    edit_main(game_directory, 'raise RuntimeError("injected failure")', statement)
    edit_main(game_directory, "async def main():", FAILING_COROUTINE)
    game = open_game(game_directory, paused=False, expect_error=True)
    game.keyboard.press("x")
    game.page.get_by_role("button", name="Send a report").click()
    game.page.get_by_role("button", name="Share a link").click()
    link = game.page.get_by_label("Link to the replay").first.input_value()

    result = run_command(INPUTFRAME, "replay", link)

    assert result.returncode == 1
    assert expected in result.stderr.splitlines()[-1]


def test_a_crash_that_does_not_recur_passes_only_as_fixed(
    recorded_game, game_directory, run_command
):
    with pytest.raises(RuntimeError):
        recorded_game.tap("x")
    (game_directory / "crash.replay").write_bytes(recorded_game.replay())
    edit_main(game_directory, 'raise RuntimeError("injected failure")', "pass")

    result = run_command(INPUTFRAME, "replay", "crash.replay", "--test", "test_crash.py")

    assert (result.returncode, (game_directory / "test_crash.py").exists()) == (1, False)
    assert "--fixed" in result.stdout
    assert run_command(INPUTFRAME, "replay", "crash.replay", "--fixed").returncode == 0


def test_stdout_contains_only_the_state(recorded_game, game_directory, run_command):
    edit_main(game_directory, "    async with", '    print("hello")\n    async with')

    result = run_command(INPUTFRAME, "replay", "run.replay", "--state")

    assert (result.returncode, json.loads(result.stdout)) == (0, {"jumps": 1, "seed": 7})
    assert "Played 120 frames (2.0 s) with no error. The state matched" in result.stderr


def test_playback_of_a_modified_game_fails_and_reports_the_frame_index(
    recorded_game, game_directory, run_command, tmp_path
):
    edit_main(game_directory, '"jumps"] += 1', '"jumps"] += 2')

    result = run_command(
        INPUTFRAME, "replay", game_directory / "run.replay", game_directory, cwd=tmp_path
    )

    assert result.returncode == 1
    assert "`jumps` has changed, so its state differs at frame" in result.stdout


@pytest.mark.only_browser("chromium")
@pytest.mark.slow
def test_a_replay_of_an_earlier_build_plays_on_that_build(
    open_game, game_directory, run_command, tmp_path
):
    build_output = run_command(INPUTFRAME, "build", "--out", tmp_path / "site").stdout
    build_id = re.search(r"Build (\w+), kept", build_output)[1]
    game = open_game(game_directory)
    game.tap("Space")
    assert decode_replay(game.replay()).header["build"] == build_id
    (game_directory / "run.replay").write_bytes(game.replay())
    assert "build" not in run_command(INPUTFRAME, "replay", "run.replay").stdout
    edit_main(game_directory, '"jumps"] += 1', '"jumps"] += 2')

    result = run_command(INPUTFRAME, "replay", "run.replay")
    assert (result.returncode, f"is of build {build_id}" in result.stdout) == (1, True)
    result = run_command(INPUTFRAME, "replay", "run.replay", "--recorded-build", "--state")
    assert (result.returncode, json.loads(result.stdout)["jumps"]) == (0, 1)

    command = [INPUTFRAME, "replay", "run.replay", "--browser"]
    with subprocess.Popen(command, cwd=game_directory, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line for line in server.stdout if "http" in line).split()[-1]
            game.page.goto(link)
            game.page.evaluate("window.inputframe.ready")
            game.step(10)
            assert game.state()["jumps"] == 1
        finally:
            server.terminate()


def test_play_keeps_a_build_after_the_game_is_edited(create_game, start_play_command):
    directory = create_game({"main.py": "print('first')"})
    build_id = find_build_id(directory)
    wait_for_line = start_play_command(directory)
    wait_for_line("Play at")

    create_game({"main.py": "print('second')"})
    wait_for_line("Rebuilt")

    assert build_id.encode() in find_build(directory, build_id)["index.html"]


@pytest.mark.parametrize("option", ["--recorded-build", "--browser"])
def test_a_build_that_is_not_kept_says_what_to_do(
    open_headless, game_directory, run_command, monkeypatch, option
):
    monkeypatch.setenv("INPUTFRAME_BUILD", "0123456789ab")
    (game_directory / "run.replay").write_bytes(open_headless(RANGE_GAME).replay())

    result = run_command(INPUTFRAME, "replay", "run.replay", option, timeout=60)

    assert result.stderr.startswith("error: Build 0123456789ab is not kept")
    assert "Check out the version" in result.stderr


def test_pdb_stops_where_the_game_raised(recorded_game, game_directory, run_command):
    with pytest.raises(RuntimeError):
        recorded_game.tap("x")
    (game_directory / "crash.replay").write_bytes(recorded_game.replay())

    result = run_command(INPUTFRAME, "replay", "crash.replay", "--pdb", input="p state\nq\n")

    assert "{'jumps': 1, 'seed': 7}" in result.stdout


def test_desktop_plays_the_replay_in_a_window(recorded_game, game_directory, run_command):
    edit_main(
        game_directory, 'state["jumps"] += 1', "raise SystemExit(f'jumped with seed {host.seed}')"
    )
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

    result = run_command(
        INPUTFRAME, "replay", "run.replay", "--desktop", env=environment, timeout=60
    )

    assert "jumped with seed 7" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.replay"], "error: gone.replay: No such file"),
        (["main.py"], "error: main.py: this is not a replay."),
        (["https://games.example/#seed=7"], "error: this link holds no replay."),
        (["run.replay", "--recorded-build"], "error: This replay names no build."),
        (["run.replay", "--test", "main.py"], "error: main.py already exists."),
    ],
)
def test_an_invalid_argument_prints_one_line_and_changes_nothing(
    recorded_game, game_directory, run_command, arguments, message
):
    result = run_command(INPUTFRAME, "replay", *arguments)

    assert result.returncode == 1
    assert result.stderr.startswith(message)
    assert (game_directory / "main.py").read_bytes() == (RANGE_GAME / "main.py").read_bytes()
