import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from inputframe_web.source.game import read_game

INPUTFRAME = Path(sys.executable).with_name("inputframe")


def run_new_command(game_directory, *options):
    return subprocess.run(
        [INPUTFRAME, "new", game_directory, *options], capture_output=True, text=True
    )


@pytest.mark.parametrize("options", [(), ("--pygame",)], ids=["painter", "pygame"])
@pytest.mark.slow
def test_a_new_game_passes_its_own_tests(tmp_path, request, options):
    if options:
        request.getfixturevalue("pygame_wheel")
    game_directory = tmp_path / 'Marée "haute"'
    assert run_new_command(game_directory, *options).returncode == 0

    result = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=game_directory, capture_output=True
    )

    assert b"3 passed" in result.stdout, result.stdout.decode()
    project = tomllib.loads((game_directory / "pyproject.toml").read_text("utf-8"))
    assert project["tool"]["inputframe"]["title"] == game_directory.name


def test_a_new_game_never_installs_inputframe_by_package_name(tmp_path):
    output = run_new_command(tmp_path).stdout

    texts = [output, *(path.read_text("utf-8") for path in tmp_path.rglob("*") if path.is_file())]

    assert (tmp_path / ".github/workflows/pages.yml").exists()
    install_commands = re.findall(r"pip install .*", "\n".join(texts))
    assert set(install_commands) == {"pip install -r requirements.txt"}
    lines = (tmp_path / "requirements.txt").read_text().splitlines()
    [requirement] = [line for line in lines if not line.startswith("#")]
    assert re.fullmatch(r"inputframe\[test\] @ \S+://\S+", requirement)
    assert "requirements.txt" in read_game(tmp_path).selection.omitted_paths


def test_a_non_empty_directory_is_rejected_and_unchanged(tmp_path):
    (tmp_path / "main.py").write_text("existing")

    result = run_new_command(tmp_path)

    assert result.returncode == 1
    assert "not an empty directory" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["existing"]
