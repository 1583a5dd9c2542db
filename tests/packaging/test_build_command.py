import os
import re
import select
import shutil
import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from inputframe_web.archives import unpack_archive
from inputframe_web.runtime import get_runtime_directory
from inputframe_web.site.esbuild import fetch_tarball
from inputframe_web.site.output_directory import read_site


@pytest.fixture
def run_inputframe(tmp_path):
    def run_command(*arguments, command_prefix=(), **environment):
        command = [*command_prefix, Path(sys.executable).with_name("inputframe"), *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True
        )

    return run_command


@pytest.fixture
def build_game(run_inputframe, tmp_path):
    def run_build(game_directory, **environment):
        result = run_inputframe("build", game_directory, "--out", "site", **environment)
        assert result.returncode == 0, result.stderr
        return read_site(tmp_path / "site"), result.stdout

    return run_build


def unpack_game_files(site):
    return unpack_archive(next(data for name, data in site.items() if name.startswith("game-")))


def test_build_lists_published_files_and_does_not_modify_the_game(create_game, build_game):
    files = {"main.py": "x = 1\n", "static/[red].txt": "a" * 2000, ".env": "", "crash.log": ""}
    game_directory = create_game(files)
    paths_before = set(game_directory.rglob("*"))

    site, output = build_game(game_directory)

    game_files = {name for name in unpack_game_files(site) if name.startswith("assets/game-root/")}
    assert game_files == {"assets/game-root/main.py", "assets/game-root/static/[red].txt"}
    assert re.search(r"2\.0 kB +static/", output)
    assert "Left out (hidden): .env" in output
    assert "Left out (pygbag does not pack it): crash.log" in output
    assert ".nojekyll" in site
    assert set(game_directory.rglob("*")) == paths_before


def test_a_file_name_changes_when_and_only_when_its_contents_do(create_game, build_game):
    game_directory = create_game({"main.py": "x = 1\n"})
    first, _ = build_game(game_directory)
    second, _ = build_game(game_directory)
    (game_directory / "main.py").write_text("x = 2\n")
    edited, _ = build_game(game_directory)

    assert second == first
    assert {name.split("-")[0] for name in edited.keys() - first.keys()} == {"bytecode", "game"}
    assert [name for name in first if edited.get(name, first[name]) != first[name]] == [
        "index.html"
    ]


def test_yaml_ships_only_with_a_vxinput_file_and_desktop_code_never(create_game, build_game):
    plain_files = unpack_game_files(build_game(create_game({"main.py": ""}, name="plain"))[0])
    vxinput_files = unpack_game_files(
        build_game(create_game({"main.py": "", "Keys.VXINPUT": ""}, name="vixen"))[0]
    )

    assert "assets/yaml/loader.py" in vxinput_files
    assert not [name for name in plain_files if "/yaml/" in name or "/desktop/" in name]
    assert not [name for name in vxinput_files if name.endswith(".so")]


def test_a_warm_cache_builds_a_new_game_without_npm_or_requests(create_game, build_game, tmp_path):
    get_runtime_directory()
    fetch_tarball()
    (tmp_path / "bin").mkdir()
    node = subprocess.check_output([shutil.which("node"), "-p", "process.execPath"], text=True)
    (tmp_path / "bin" / "node").symlink_to(node.strip())
    uncached_source = f"print({os.urandom(8)!r})"

    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy_url = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        proxy_environment = {"http_proxy": proxy_url, "https_proxy": proxy_url, "no_proxy": ""}
        proxy_environment |= {name.upper(): value for name, value in proxy_environment.items()}
        site, _ = build_game(
            create_game({"main.py": uncached_source}),
            PATH=str(tmp_path / "bin"),
            **proxy_environment,
        )
        assert select.select([proxy], [], [], 0)[0] == [], "the build must not connect to the proxy"

    assert unpack_game_files(site)["assets/game-root/main.py"] == uncached_source.encode()


def test_a_warm_cache_builds_a_new_game_offline(create_game, build_game):
    unshare_command = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.run([*unshare_command, "true"]).returncode:
        pytest.skip("This machine cannot start a process without a network.")
    get_runtime_directory()
    fetch_tarball()
    uncached_source = f"print({os.urandom(8)!r})"

    site, _ = build_game(create_game({"main.py": uncached_source}), command_prefix=unshare_command)

    assert unpack_game_files(site)["assets/game-root/main.py"] == uncached_source.encode()


def test_an_installed_black_does_not_reformat_published_sources(create_game, build_game):
    tools_directory = create_game(
        {"black.py": "", "black": '#!/bin/sh\necho > "$5/game-root/main.py"'}, "tools"
    )
    (tools_directory / "black").chmod(0o755)
    path = f"{tools_directory}{os.pathsep}{os.environ['PATH']}"

    site, _ = build_game(
        create_game({"main.py": "x = 1\n"}), PATH=path, PYTHONPATH=str(tools_directory)
    )

    assert unpack_game_files(site)["assets/game-root/main.py"] == b"x = 1\n"


def test_a_syntax_error_names_its_file_and_line_and_writes_nothing(
    create_game, run_inputframe, tmp_path
):
    game_directory = create_game(
        {"main.py": "import world.tide", "world/tide.py": "x = 1\ndef rise(:\n"}
    )

    result = run_inputframe("build", game_directory)

    assert result.returncode == 1
    assert f"{game_directory / 'world/tide.py'}:2: SyntaxError" in result.stderr
    assert "def rise(:" in result.stderr
    assert not (tmp_path / "dist").exists()


@pytest.mark.parametrize(
    ("files", "argument", "message"),
    [
        ({"game.py": ""}, "game", "has no main.py"),
        ({"main.py": ""}, "game/missing", "is not a directory"),
        ({"main.py": "", "pyproject.toml": "[project"}, "game", "pyproject.toml"),
    ],
)
def test_an_invalid_game_directory_is_reported_without_a_traceback(
    create_game, run_inputframe, files, argument, message
):
    create_game(files)

    result = run_inputframe("build", argument)

    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_desktop_runs_main_in_the_game_directory(create_game, run_inputframe):
    main = "import tide\nprint(__name__, tide.LEVEL, open('data.txt').read())"
    game_directory = create_game({"main.py": main, "tide.py": "LEVEL = 3", "data.txt": "crab"})

    assert run_inputframe("play", game_directory, "--desktop").stdout == "__main__ 3 crab\n"


@pytest.mark.parametrize("option", ["--lan", "--port=9000", "--renderer=pygame"])
def test_desktop_rejects_browser_only_options(create_game, run_inputframe, option):
    result = run_inputframe("play", create_game({"main.py": "print('ran')"}), "--desktop", option)

    assert (result.returncode, result.stdout) == (1, "")
    assert option.partition("=")[0] in result.stderr


def test_the_version_option_prints_the_installed_version(run_inputframe):
    assert run_inputframe("--version").stdout == f"inputframe {version('inputframe')}\n"
