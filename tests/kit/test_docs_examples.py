import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from inputframe_web.site.build_id import find_build_id

DOCS = Path(__file__).parents[2] / "docs"
REPLAY_DOCS = (DOCS / "links-and-replays.md").read_text("utf-8")


def test_the_game_and_commands_in_the_replay_docs_work(create_game, open_headless, monkeypatch):
    game_directory = create_game(
        {"main.py": re.search(r"```python\n(.*?)```", REPLAY_DOCS, re.DOTALL)[1]}
    )
    monkeypatch.setenv("INPUTFRAME_BUILD", find_build_id(game_directory))
    game = open_headless(game_directory, fragment=re.search(r"`(#seed=.*?)`", REPLAY_DOCS)[1])
    game.tap("Space")
    game.tap("l")
    assert game.link().startswith("#seed=7&tune.luck=2&settings=")
    (game_directory / "run.replay").write_bytes(game.replay())

    def run_command_line(line):
        program, *arguments = shlex.split(line, comments=True)
        command = [Path(sys.executable).with_name(program), *arguments]
        return subprocess.check_output(command, cwd=game_directory, text=True)

    summary, state, *_ = map(
        run_command_line,
        re.findall(r"^inputframe replay (?!.*--(?:desktop|browser)).*", REPLAY_DOCS, re.M),
    )

    assert "no error" in summary
    assert json.loads(state) == game.state()
    assert game.state()["gold"] > 0
    assert "1 passed" in run_command_line("pytest tests")


@pytest.mark.only_browser("chromium")
@pytest.mark.slow
def test_the_tutorials_games_play_and_its_tests_pass(create_game, open_game, pygame_wheel):
    tutorial = (DOCS / "tutorial.md").read_text("utf-8")
    plain_source, main, tests = re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)
    project = re.search(r"```toml\n(.*?)```", tutorial, re.DOTALL)[1]
    assert open_game(create_game({"main.py": plain_source}, "plain")).error is None
    game_directory = create_game(
        {"main.py": main, "test_chase.py": tests, "pyproject.toml": project}
    )
    assert "2 passed" in subprocess.check_output(
        [sys.executable, "-m", "pytest"], cwd=game_directory, text=True
    )
