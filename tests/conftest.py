"""Fixtures shared by several test directories."""

import os
import textwrap

import pytest
from playwright.sync_api import expect

from inputframe_web.packages.pygame_wheel import find_tuned_wheel
from inputframe_web.packages.pyodide_index import MIRROR_VARIABLE

# Disable the wheel download, for tests and for their subprocesses.
os.environ[MIRROR_VARIABLE] = ""
# Tests that open a desktop window expect English on any machine.
os.environ["LANGUAGE"] = "en"
# The default of 5 s is less than a page's start-up on a busy machine.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session", autouse=True)
def isolate_build_history(tmp_path_factory):
    """Keep the builds of tests out of the user's history."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INPUTFRAME_BUILD_HISTORY", str(tmp_path_factory.mktemp("build-history")))
        yield


@pytest.fixture(scope="session")
def game_launch_args(game_launch_args, browser_name):
    """Return `game_launch_args` with the optimising WebAssembly compiler disabled.

    That compiler takes a third of a short test's CPU time. The benchmarks do not disable the
    compiler.
    """
    if browser_name == "chromium":
        args = [*game_launch_args.get("args", ()), "--js-flags=--liftoff-only"]
        return game_launch_args | {"args": args}
    test_preferences = {
        "javascript.options.wasm_optimizingjit": False,
        "dom.ipc.processPrelaunch.enabled": False,
        # On a busy machine, a test can take longer than the default of 5 s to use a key press.
        "dom.user_activation.transient.timeout": 60_000,
    }
    base_preferences = game_launch_args.get("firefox_user_prefs", {})
    return game_launch_args | {"firefox_user_prefs": base_preferences | test_preferences}


@pytest.fixture(scope="session")
def pygame_wheel():
    """Return the cached pygame-ce browser wheel.

    If the wheel is missing, the test is skipped locally and fails in CI.
    """
    if wheel := find_tuned_wheel():
        return wheel
    message = "pygame-ce for browsers is not in the cache: python3 build.py pygame-wheel"
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(message)


@pytest.fixture
def create_game(tmp_path):
    """Return a function that writes a game directory from `{path: text or bytes}`."""

    def write_game(files, name="game"):
        game_directory = tmp_path / name
        for path, content in files.items():
            (game_directory / path).parent.mkdir(parents=True, exist_ok=True)
            data = textwrap.dedent(content).encode() if isinstance(content, str) else content
            (game_directory / path).write_bytes(data)
        return game_directory

    return write_game


@pytest.fixture(scope="session")
def create_keyed_source():
    """Return a function that generates a game which counts Space presses and runs `on_space`."""

    def create_source(on_space="pass"):
        return textwrap.dedent(f"""
            import asyncio, json, sys
            import inputframe

            class Controls(inputframe.InputFrame):
                go = inputframe.button("<Keyboard>/space")

            async def main():
                state = {{"presses": 0}}
                async with inputframe.connect(Controls) as host:
                    host.expose(state=lambda: state)
                    while True:
                        if (await host.next_frame()).go.pressed:
                            state["presses"] += 1
                            {on_space}

            asyncio.run(main())
        """)

    return create_source
