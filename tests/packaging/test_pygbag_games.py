"""Tests for games written for pygbag: compatibility checks and pygbag.ini."""

import json
import subprocess
import sys

import pytest

from inputframe_web.compiler import compile_modules
from inputframe_web.errors import BuildError
from inputframe_web.runtime import get_runtime_directory
from inputframe_web.source.compatibility_check import AVAILABLE_MODULES, check_compatibility
from inputframe_web.source.game import read_game

ASYNC_LOOP = """
import asyncio, pygame
async def main():
    while True:
        while (event := pygame.event.poll()):
            pass
        pygame.display.flip()
        await asyncio.sleep(0)
"""


def get_warnings(game_directory):
    report = check_compatibility(read_game(game_directory).selection.files, set(), set())
    return [warning.removeprefix(f"{game_directory}/") for warning in report.warnings]


def test_a_compatible_game_has_no_warnings(create_game):
    files = {"main.py": f"{ASYNC_LOOP}asyncio.run(main())", "unused.py": "import numpy"}

    assert get_warnings(create_game(files)) == []


def test_each_problem_in_a_reachable_module_is_reported_with_its_location(create_game):
    game_directory = create_game(
        {
            "main.py": f"from parts import menu{ASYNC_LOOP}asyncio.run(main())\npygame.quit()",
            "parts/__init__.py": "",
            "parts/menu.py": """\
                import numpy, pygame
                def pause():
                    while not pygame.event.peek():
                        pygame.event.get()
                """,
        }
    )

    warnings = dict(warning.split(": ", 1) for warning in get_warnings(game_directory))

    assert "no module numpy" in warnings.pop("parts/menu.py:1")
    assert warnings == {}


def test_a_standard_module_unavailable_in_browsers_is_reported(create_game):
    [warning] = get_warnings(create_game({"main.py": "import json, math\nimport tkinter"}))

    assert warning.startswith("main.py:2: the site has no module tkinter. The browser's Python")


@pytest.mark.slow
def test_the_available_standard_modules_match_those_that_pyodide_can_import():
    names = {name for name in sys.stdlib_module_names if name[0] != "_"} - {"antigravity", "this"}
    script = """
        const [indexURL, names] = process.argv.slice(1);
        require("node:v8").setFlagsFromString("--liftoff-only");
        require(`${indexURL}/pyodide.js`).loadPyodide({ indexURL }).then((pyodide) => {
          const canImport = (name) => { try { return pyodide.pyimport(name); } catch {} };
          console.log(JSON.stringify(JSON.parse(names).filter(canImport)));
        });
    """
    command = ["node", "-e", script, get_runtime_directory(), json.dumps(sorted(names))]

    assert set(json.loads(subprocess.check_output(command))) == names & AVAILABLE_MODULES


def test_pygbag_ini_applies_with_a_bom_crlf_and_any_letter_case(create_game):
    ini = '\ufeff[DEPENDENCIES]\r\nignoreDirs = ["/Notes", "raw"] ; mine\r\n'
    ini += 'ignorefiles = ["art\\\\todo.txt"]\r\n'
    names = ("main.py", "notes/a", "art/notes/a", "art/raw/b", "art/todo.txt")

    selection = read_game(
        create_game({"pygbag.ini": ini.encode()} | dict.fromkeys(names, ""))
    ).selection

    assert set(selection.files) == {"main.py", "art/notes/a"}
    assert set(selection.omitted_paths) == {"notes", "art/raw", "art/todo.txt", "pygbag.ini"}


@pytest.mark.parametrize(
    ("ini", "expected_message"),
    [
        ("[DEPENDENCIES]\nignoreDirs = secret", "ignoreDirs must be a list"),
        ('[DEPENDENCIES]\nignore_dirs = ["/notes"]', "unknown key 'ignore_dirs'"),
        ('[DEPENDENCY]\nignoreDirs = ["/notes"]', "unknown section"),
        ('[DEFAULT]\nignoreDirs = ["/notes"]', "unknown section"),
        pytest.param(f"[DEPENDENCIES]\nignoreDirs = {'-' * 9999}1", "ignoreDirs must", id="deep"),
    ],
)
def test_an_invalid_pygbag_ini_fails_the_build(create_game, ini, expected_message):
    game_directory = create_game({"main.py": "", "pygbag.ini": ini})

    with pytest.raises(BuildError, match=rf"pygbag\.ini: {expected_message}"):
        read_game(game_directory)


def test_a_misspelled_id_key_is_rejected(create_game):
    game_directory = create_game({"main.py": "", "pyproject.toml": '[tool.inputframe]\nID = "abc"'})

    with pytest.raises(BuildError, match=r"unknown key 'ID'.*did you mean 'id'"):
        read_game(game_directory)


def test_pygame_is_detected_in_a_game_with_syntax_newer_than_the_host_python(create_game):
    game_directory = create_game({"main.py": ASYNC_LOOP + "type Score = int\n"})
    files = read_game(game_directory).selection.files
    imports = compile_modules(files, optimize=False).imports
    assert check_compatibility(files, set(), imports).uses_pygame


def test_a_converted_copy_is_published_under_the_name_of_a_missing_original(create_game):
    names = ("main.py", "a-pygbag.ogg", "b-pygbag.png", "b.png")

    files = read_game(create_game(dict.fromkeys(names, ""))).selection.files

    assert {name: path.name for name, path in files.items()} == {
        "main.py": "main.py",
        "a.ogg": "a-pygbag.ogg",
        "b.png": "b.png",
    }
