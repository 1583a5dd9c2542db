"""Tests that a game over a size limit is rejected early, with an error that names the cause."""

import os
import zipfile

import pytest

from inputframe_web.compiler import compile_modules
from inputframe_web.errors import BuildError
from inputframe_web.packages.dependencies import resolve_dependency_files
from inputframe_web.packages.wheel_files import extract_wheel
from inputframe_web.source import limits
from inputframe_web.source.game import read_game


def create_sparse_file(path, size):
    path.touch()
    os.truncate(path, size)


@pytest.mark.parametrize(
    ("sizes", "expected_message"),
    [
        ({"film.ogv": limits.MAX_TOTAL_BYTES}, "limit is 500,000,000. The largest is film.ogv"),
        ({"map.py": limits.MAX_MODULE_BYTES}, "map.py has 2,000,001 bytes"),
        ({f"m{index}.py": limits.MAX_CODE_BYTES // 20 for index in range(20)}, "bytes of code"),
    ],
)
def test_a_game_may_reach_a_size_limit_but_not_exceed_it(create_game, sizes, expected_message):
    game_directory = create_game({"main.py": ""})
    for name, size in sizes.items():
        create_sparse_file(game_directory / name, size)
    assert set(read_game(game_directory).selection.files) == {"main.py", *sizes}

    create_sparse_file(game_directory / name, size + 1)

    with pytest.raises(BuildError, match=expected_message):
        read_game(game_directory)


def test_omitted_files_do_not_count_toward_limits(create_game):
    ini = '[DEPENDENCIES]\nignoreFiles = ["*.wav"]'
    game_directory = create_game({"main.py": "", "pygbag.ini": ini, ".gitignore": "*.psd"})
    for name in "a.wav", "a.psd", "a.blend":
        create_sparse_file(game_directory / name, limits.MAX_TOTAL_BYTES + 1)

    assert set(read_game(game_directory).selection.files) == {"main.py"}


def test_symlinked_files_count_toward_the_file_limit(create_game):
    game_directory = create_game({"main.py": ""} | {f"art/{index}": "" for index in range(200)})
    for index in range(limits.MAX_FILES // 200):
        (game_directory / f"again{index}").symlink_to("art")

    with pytest.raises(BuildError, match="more than 20,000 files"):
        read_game(game_directory)


@pytest.mark.parametrize(
    ("files", "expected_message"),
    [
        ({"a/" * (limits.MAX_DEPTH + 1) + "b": ""}, "more than 50 directories deep"),
        ({f"m{index}.py": "" for index in range(limits.MAX_MODULES)}, "more than 2,000 modules"),
        ({"two\nlines.txt": ""}, r"'two\\nlines.txt' has a control character"),
        ({"pyproject.toml": "a = " + "[" * 5000}, "pyproject.toml is nested too deeply"),
        ({"main.py": f"# /// script\n# a = {'[' * 5000}\n# ///"}, "main.py: .* is not valid TOML"),
    ],
)
def test_excessive_nesting_too_many_modules_and_invalid_names_are_rejected(
    create_game, files, expected_message
):
    game_directory = create_game({"main.py": ""} | files)

    with pytest.raises(BuildError, match=expected_message):
        resolve_dependency_files(read_game(game_directory).directory, print)


def test_a_module_too_deeply_nested_to_compile_is_reported(create_game):
    module = create_game({"deep.py": f"x = {'-' * 200_000}1"}) / "deep.py"

    with pytest.raises(BuildError, match=r"deep\.py: .*too deeply nested"):
        compile_modules({"/deep.py": module}, optimize=False)


def test_a_wheel_whose_declared_size_exceeds_the_limit_is_not_extracted(tmp_path):
    with zipfile.ZipFile(tmp_path / "huge.whl", "w") as wheel:
        wheel.writestr("huge/data", "")
        wheel.getinfo("huge/data").file_size = limits.MAX_TOTAL_BYTES + 1

    with pytest.raises(BuildError, match=r"huge\.whl unpacks to more than"):
        extract_wheel(tmp_path / "huge.whl")
