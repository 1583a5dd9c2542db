"""The fixtures and hooks of the pytest plugin."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from inputframe_web.testing.driver import ArtifactSettings, GameDriver
from inputframe_web.testing.errors import GameError
from inputframe_web.testing.game_page import GamePage

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext, BrowserType

    from inputframe_web.testing.headless_driver import HeadlessDriver

OptionalPath = Path | str | None

_DEFAULT_OUTPUT_DIRECTORY = "test-results"
_HOOKS_PATTERN = "runtime/inputframe_test_hooks/[!.]*.py"
#: Stash key for the drivers that a test has opened.
_DRIVERS_KEY = pytest.StashKey[list[GameDriver]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    """Register the `inputframe_game` ini option and `--update-screenshots` with `parser`."""
    parser.getgroup("inputframe").addoption(
        "--update-screenshots",
        action="store_true",
        help="Write the baselines that assert_screenshot finds missing or different.",
    )
    parser.addini(
        "inputframe_game", "The game's directory or entry script, relative to rootdir.", default="."
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Fail the test `item` if a game has crashed. Save screenshots and replays if `item` fails."""
    try:
        yield
        for driver in _get_open_drivers(item):
            if isinstance(driver, GamePage) and not driver.expect_error and (error := driver.error):
                raise GameError(error)
    except (Exception, pytest.fail.Exception):
        _save_failure_artifacts(item)
        raise


@pytest.fixture(scope="session")
def game_site(
    pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory
) -> Callable[[OptionalPath], Path]:
    """Return a function that maps a game directory, `folder`, to the built site's directory.

    Each site is built once for all workers, with the F8 debugger and the test hooks.
    """
    from inputframe_web.cache import compute_digest, create_lock
    from inputframe_web.commands.build import enable_debugger
    from inputframe_web.site.assemble import build_site
    from inputframe_web.site.output_directory import write_site
    from inputframe_web.source.game import read_game

    base_directory = tmp_path_factory.getbasetemp()
    shared_directory = (
        base_directory.parent if hasattr(pytestconfig, "workerinput") else base_directory
    )

    def get_site_directory(folder: OptionalPath = None) -> Path:
        game_directory = _get_game_directory(pytestconfig, folder)
        site_directory = (
            shared_directory / f"site-{compute_digest(os.fsencode(game_directory.resolve()))}"
        )
        with create_lock(site_directory / "index.html"):
            if not (site_directory / "index.html").exists():
                game = enable_debugger(read_game(game_directory))
                hooks = {
                    f"{path.parent.name}/{path.name}": path
                    for path in sorted(Path(__file__).parent.glob(_HOOKS_PATTERN))
                }
                write_site(build_site(game, test_hooks=hooks).files, site_directory)
        return site_directory

    return get_site_directory


@pytest.fixture(scope="session")
def game_url(game_site: Callable[[OptionalPath], Path]) -> Iterator[Callable[[OptionalPath], str]]:
    """Return a function that maps a game directory, `folder`, to a URL served for the session."""
    from inputframe_web.serving.server import DevServer
    from inputframe_web.site.output_directory import read_site

    with ExitStack() as servers:

        @functools.cache
        def serve_site(site_directory: Path) -> str:
            return servers.enter_context(DevServer(read_site(site_directory))).url

        def get_url(folder: OptionalPath = None) -> str:
            return serve_site(game_site(folder))

        yield get_url


@pytest.fixture(scope="session")
def game_launch_args(
    browser_type: BrowserType, browser_type_launch_args: dict[str, Any]
) -> dict[str, Any]:
    """Return pytest-playwright's launch options, with the system's browser as the default."""
    from inputframe_web.testing.launch_options import get_launch_options

    if "channel" in browser_type_launch_args:
        return dict(browser_type_launch_args)
    return get_launch_options(browser_type) | browser_type_launch_args


@pytest.fixture(scope="session")
def game_browser(browser_type: BrowserType, game_launch_args: dict[str, Any]) -> Iterator[Browser]:
    """Provide the Playwright browser in which games are opened."""
    with browser_type.launch(**game_launch_args) as browser:
        yield browser


@pytest.fixture
def open_game(
    request: pytest.FixtureRequest,
    game_url: Callable[[OptionalPath], str],
    game_browser: Browser,
    game_launch_args: dict[str, Any],
    browser_context_args: dict[str, Any],
) -> Iterator[Callable[..., GamePage]]:
    """A function that opens a game with empty storage, and waits for the first frame.

    - `folder`: the game directory, if not the project's game; or `url`, for an external site.
    - `fragment`: the URL fragment after `#`, such as `"seed=7"`.
    - `paused`: whether frames run only when stepped.
    - `virtual_time`: whether a paused, unchanged pygame game's clocks follow the stepped frames.
    - `init_scripts`: JavaScript to run before the page's scripts.
    - `expect_error`: let the game fail, and read `.error`.
    - `profile`: a browser profile directory, which persists storage between calls.
    - `context`: a browser context to open a tab in, such as `other.page.context`.
    - Other keyword arguments go to the new browser context, such as `viewport` or `has_touch`.
    """
    from inputframe_web.testing.game_kind import find_unchanged_game

    cleanup = ExitStack()

    def create_context(profile: Path | None, options: dict[str, Any]) -> BrowserContext:
        if profile:
            # Playwright's device presets include this key, which only `new_context` ignores.
            options.pop("default_browser_type", None)
            launch = game_browser.browser_type.launch_persistent_context
            return cleanup.enter_context(launch(profile, **game_launch_args, **options))
        return cleanup.enter_context(game_browser.new_context(**options))

    def open_game(
        folder: OptionalPath = None,
        *,
        url: str | None = None,
        fragment: str = "",
        paused: bool = True,
        virtual_time: bool = True,
        init_scripts: Iterable[str] = (),
        expect_error: bool = False,
        profile: Path | None = None,
        context: BrowserContext | None = None,
        **context_options: Any,
    ) -> GamePage:
        game_directory = _get_game_directory(request.config, folder)
        unchanged_game = None if url else find_unchanged_game(game_directory)
        if unchanged_game and paused and virtual_time:
            init_scripts = ["window.inputframeVirtualTime = true", *init_scripts]
            fragment = fragment or "seed=0"
        url = url or game_url(folder)
        if fragment:
            url += f"#{fragment.removeprefix('#')}"
        context = context or create_context(profile, browser_context_args | context_options)
        driver = GamePage(context.new_page(), paused=paused, expect_error=expect_error)
        driver.unchanged_game = unchanged_game
        _register_driver(request, driver)
        for script in init_scripts:
            driver.page.add_init_script(script)
        driver.goto(url)
        return driver

    with cleanup:
        yield open_game


@pytest.fixture
def game(open_game: Callable[..., GamePage]) -> GamePage:
    """Return a browser driver for the project's game, paused after the first frame."""
    return open_game()


@pytest.fixture
def open_headless(request: pytest.FixtureRequest) -> Iterator[Callable[..., HeadlessDriver]]:
    """Provide a function that starts a headless game with empty storage and runs the first frame.

    The function takes `folder` and `fragment` as `open_game` does, and the view's `size`. The seed
    is 0 unless `fragment` sets a seed. An unchanged pygame game hangs if one frame takes over
    `timeout` seconds.
    """
    from inputframe_web.testing.game_kind import find_unchanged_game
    from inputframe_web.testing.headless_game import HeadlessGame
    from inputframe_web.testing.headless_pygame import HeadlessPygame

    with ExitStack() as cleanup:

        def open_headless(
            folder: OptionalPath = None,
            *,
            fragment: str = "",
            size: Sequence[float] = (1280, 720),
            timeout: float = 30,
        ) -> HeadlessDriver:
            game_directory = _get_game_directory(request.config, folder)
            driver: HeadlessDriver
            if unchanged_game := find_unchanged_game(game_directory):
                driver = HeadlessPygame(unchanged_game, fragment, size, timeout)
            else:
                driver = HeadlessGame(game_directory, fragment, size)
            cleanup.callback(driver.close)
            _register_driver(request, driver)
            return driver

        yield open_headless


@pytest.fixture
def headless(open_headless: Callable[..., HeadlessDriver]) -> HeadlessDriver:
    """Return a headless driver for the project's game, after the first frame."""
    return open_headless()


def _register_driver(request: pytest.FixtureRequest, driver: GameDriver) -> None:
    request.node.stash.setdefault(_DRIVERS_KEY, []).append(driver)
    driver.artifact_settings = ArtifactSettings(
        request.path.parent / "screenshots",
        _get_artifact_directory(request.node),
        request.config.getoption("--update-screenshots"),
    )


def _get_game_directory(config: pytest.Config, folder: OptionalPath) -> Path:
    return config.rootpath / (folder or config.getini("inputframe_game"))


def _get_open_drivers(item: pytest.Item) -> list[GameDriver]:
    drivers = item.stash.get(_DRIVERS_KEY, [])
    return [
        driver
        for driver in drivers
        if not (isinstance(driver, GamePage) and driver.page.is_closed())
    ]


def _save_failure_artifacts(item: pytest.Item) -> None:
    for index, driver in enumerate(_get_open_drivers(item), start=1):
        stem = _get_artifact_directory(item) / f"game-{index}"
        # An error here must not mask the test's failure.
        with suppress(Exception):
            if isinstance(driver, GamePage):
                driver.page.screenshot(path=f"{stem}.png", timeout=5000)
                item.add_report_section("call", "screenshot", f"{stem}.png\n")
            # After the screenshot, which has a timeout: on a hung page this call never returns.
            replay = driver.replay()
            stem.parent.mkdir(parents=True, exist_ok=True)
            stem.with_suffix(".replay").write_bytes(replay)
            item.add_report_section("call", "replay", f"{stem}.replay\n")
            if driver.unchanged_game and not isinstance(driver, GamePage):
                stem.with_suffix(".png").write_bytes(driver.screenshot())
                item.add_report_section("call", "screenshot", f"{stem}.png\n")


def _get_artifact_directory(item: pytest.Item) -> Path:
    from inputframe_web.cache import compute_digest

    # pytest-playwright defines this option, and headless tests can run without that plugin.
    output_directory = item.config.invocation_params.dir / str(
        item.config.getoption("--output", _DEFAULT_OUTPUT_DIRECTORY)
    )
    return (
        output_directory
        / f"{re.sub(r'[^A-Za-z0-9]+', '-', item.name)[:80]}-{compute_digest(item.nodeid)[:6]}"
    )
