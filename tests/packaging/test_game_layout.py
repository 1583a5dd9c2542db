"""Tests for finding a game's entry script, working directory and reachable modules."""

import subprocess
import sys
from pathlib import Path

import pytest

from inputframe import Headless
from inputframe_web.errors import BuildError
from inputframe_web.site.game_modules import compile_game_modules
from inputframe_web.source.compatibility_check import check_compatibility
from inputframe_web.source.discovery import find_game_directory
from inputframe_web.source.game import read_game, resolve_game_layout

INPUTFRAME = Path(sys.executable).with_name("inputframe")
LOOP = "import pygame\nwhile True: pass\n"
ENTRY_SETTING = '[tool.inputframe]\nentry = "code/run.py"\n'
PACKAGE_FILES = {"src/crabs/__init__.py": "TITLE = 'Crabs'", "src/crabs/rules.py": "HEALTH = 3"}
PACKAGE_IMPORTS = "from . import TITLE\nfrom crabs.rules import HEALTH\n"


@pytest.mark.parametrize(
    ("files", "expected_entry"),
    [
        ({"snake.py": f"import menu\n{LOOP}", "menu.py": LOOP}, "snake.py"),
        ({"run.py": "import app\napp.run()", "app.py": "import pygame"}, "run.py"),
        ({"snake.py": LOOP, "convert.py": "run()", "tools/editor.py": LOOP}, "snake.py"),
        ({"code/main.py": LOOP, "code/editor.py": LOOP}, "code/main.py"),
        ({"zero.py": "def draw():\n    screen.clear()"}, "zero.py"),
        ({"zero.py": "def draw():\n    screen.surface = set_mode()"}, "zero.py"),
        ({"snake.py": LOOP, "map_editor.py": LOOP}, "snake.py"),
        ({"snake.pyw": LOOP}, "snake.py"),
        (
            {"app/__main__.py": "from .main import run\nrun()", "app/main.py": LOOP},
            "app/__main__.py",
        ),
        ({"main.py": LOOP, "code/run.py": "", "pyproject.toml": ENTRY_SETTING}, "code/run.py"),
    ],
)
def test_the_only_plausible_or_configured_script_is_the_entry(create_game, files, expected_entry):
    assert read_game(create_game(files)).layout.entry == expected_entry


def test_several_plausible_scripts_are_listed_with_the_way_to_choose(create_game):
    directory = create_game({"pong.py": LOOP, "snake.py": LOOP})

    with pytest.raises(BuildError, match=r"--entry.*\n  pong.py\n  snake.py"):
        read_game(directory)
    assert read_game(directory, "pong.py").layout == read_game(directory / "pong.py").layout


@pytest.mark.parametrize("entry", ["../outside.py", "missing.py", "."])
def test_an_entry_that_is_not_a_script_in_the_game_is_rejected(create_game, entry):
    directory = create_game({"main.py": "", "../outside.py": ""})

    with pytest.raises(BuildError, match=r"--entry is .* not a \.py file in"):
        read_game(directory, entry)


def test_the_working_directory_is_the_default_game_if_it_has_a_plausible_script(create_game):
    directory = create_game({"snake.py": LOOP})

    assert find_game_directory(directory) == directory


def test_a_discovered_game_with_its_own_id_keeps_its_storage_ids(create_game):
    directory = create_game({"src/main.py": LOOP, "src/.inputframe-id": "src-0123abcd"})

    assert read_game(directory).storage_ids == ("src-0123abcd", "src")


@pytest.mark.parametrize("expression", ['"../art/a.png"', 'join("..", "art", "a.png")'])
def test_a_path_above_the_named_directory_is_unpublished_and_reported(create_game, expression):
    directory = create_game({"code/main.py": f"load({expression})", "art/a.png": ""})

    game = read_game(directory / "code")

    assert set(game.selection.files) == {"main.py"}
    assert game.warnings[0].endswith(f"pass: {directory} --entry code/main.py")
    assert read_game(directory, "code/main.py").warnings == ()


@pytest.mark.parametrize(("path", "expected_name"), [("../art/a", "code"), ("art/a", "game")])
def test_the_working_directory_is_the_one_that_paths_start_from(create_game, path, expected_name):
    directory = create_game({"code/main.py": f"open('{path}')\n{LOOP}", "art/a": ""})

    assert resolve_game_layout(directory).select_working_directory().name == expected_name


def test_a_syntax_error_stops_the_build_only_in_a_reachable_module(create_game):
    directory = create_game({"code/a.py": "", "code/b.py": "import old", "code/old.py": "print 1"})

    _, [warning] = compile_game_modules(read_game(directory, "code/a.py"))

    assert "old.py:1: SyntaxError" in warning
    with pytest.raises(BuildError, match=r"old\.py:1: SyntaxError"):
        compile_game_modules(read_game(directory, "code/b.py"))


def test_pygame_is_detected_through_an_extended_sys_path(create_game):
    main_source = "import sys\nsys.path.insert(0, 'src')\nimport game"
    files = read_game(create_game({"main.py": main_source, "src/game.py": LOOP})).selection.files

    report = check_compatibility(files, set(), {"sys", "game", "pygame"})

    assert (report.uses_pygame, report.warnings) == (True, [])


def test_the_desktop_runs_the_configured_entry(create_game):
    files = {"code/run.py": "print(open('../a.txt').read())", "a.txt": "crab"}
    directory = create_game(files | {"pyproject.toml": ENTRY_SETTING})

    output = subprocess.check_output([INPUTFRAME, "play", directory, "--desktop"], text=True)

    assert output == "crab\n"


def test_a_headless_game_runs_the_configured_entry(create_game, create_keyed_source):
    directory = create_game({"code/run.py": create_keyed_source(), "pyproject.toml": ENTRY_SETTING})

    with Headless(directory) as game:
        game.step()

        assert game.state() == {"presses": 0}


def test_the_desktop_runs_a_package_as_with_python_m(create_game):
    main = f"{PACKAGE_IMPORTS}print(__name__, __package__, TITLE, HEALTH)"
    directory = create_game(PACKAGE_FILES | {"src/crabs/__main__.py": main})
    command = [INPUTFRAME, "play", directory, "--desktop", "--entry", "src/crabs"]

    assert subprocess.check_output(command, text=True) == "__main__ crabs Crabs 3\n"


def test_a_headless_game_runs_a_package_as_with_python_m(create_game, create_keyed_source):
    main = PACKAGE_IMPORTS + create_keyed_source("state['values'] = [__package__, TITLE, HEALTH]")

    with Headless(create_game(PACKAGE_FILES | {"src/crabs/__main__.py": main})) as game:
        game.submit("<Keyboard>/space", 1)
        game.step()

        assert game.state()["values"] == ["crabs", "Crabs", 3]


@pytest.mark.parametrize(
    ("entry", "source", "expected_module_name", "expected_root"),
    [
        ("crabs/__main__.py", "from . import app", "crabs.__main__", "."),
        ("crabs/__main__.py", "import typing, crabs.app", "crabs.__main__", "."),
        ("crabs/ui/start.py", "from ..app import run", "crabs.ui.start", "."),
        ("src/pool/__main__.py", "from pool import app", "pool.__main__", "src"),
        ("crabs/__main__.py", "import os, app", None, "crabs"),
        ("crabs/start.py", "try:\n    from . import app\nexcept: import app", None, "crabs"),
    ],
)
def test_a_script_runs_as_a_module_if_its_imports_need_its_package(
    create_game, entry, source, expected_module_name, expected_root
):
    modules = dict.fromkeys(["crabs/__init__.py", "crabs/app.py", "crabs/typing.py"], "")
    directory = create_game(modules | {entry: source})

    layout = resolve_game_layout(directory, entry)

    assert layout.module_name == expected_module_name
    assert layout.import_directories[0] == directory / expected_root


def test_a_package_is_accepted_as_the_entry(create_game):
    directory = create_game({"main.py": "", "crabs/__main__.py": ""})

    assert read_game(directory, "crabs").layout.entry == "crabs/__main__.py"


def test_a_package_passed_as_the_game_is_rejected_with_the_arguments_to_pass(create_game):
    directory = create_game({"crabs/__main__.py": f"from . import app\n{LOOP}"})

    with pytest.raises(BuildError) as raised:
        read_game(directory / "crabs")

    assert str(raised.value).endswith(f"{directory} --entry crabs")


def test_a_script_that_sets_the_mode_and_calls_draw_is_not_a_pygame_zero_game(create_game):
    source = "from window import *\nset_mode()\ndef draw():\n    screen.fill(0)\nwhile 1: draw()"

    assert not resolve_game_layout(create_game({"main.py": source})).needs_pygame_zero_runner()
