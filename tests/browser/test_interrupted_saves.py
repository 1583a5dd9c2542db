"""Tests for saved files when a synchronous download never finishes."""

import random
import threading

import pytest

from inputframe_web.site.output_directory import read_site

from .frame_tasks import run_task, start_task
from .init_scripts import DATA_SAVER, NO_STACK_SWITCHING

pytestmark = pytest.mark.slow

TIMEOUT_SECONDS = 60
#: Runs the Python source in `window.task` inside a frame, then sets `window.result` to the save.
MAIN = """
    import asyncio, js, json, pathlib
    import inputframe

    class Controls(inputframe.InputFrame):
        jump = inputframe.button("<Keyboard>/space")

    async def main():
        async with inputframe.connect(Controls) as host:
            while True:
                await host.next_frame()
                if task := getattr(js.window, "task", None):
                    js.window.task = None
                    exec(task, globals())
                    js.window.result = json.dumps(pathlib.Path("save.txt").read_text())

    asyncio.run(main())
"""
ASSETS = {f"{index}.bin": random.Random(index).randbytes(710_000) for index in range(2)}
#: The build cannot detect this import, so the module is downloaded on demand.
DOWNLOAD_STATEMENTS = {"asset": "open('0.bin')", "module": "__import__('colo' + 'rsys')"}
each_download = pytest.mark.parametrize(
    "statement", DOWNLOAD_STATEMENTS.values(), ids=DOWNLOAD_STATEMENTS
)


class MockHost:
    """Answers each request with `status`, or withholds the response if `status` is None."""

    def __init__(self):
        self.status = 200
        self.is_withholding = threading.Event()
        self.is_released = threading.Event()

    def customize_response(self, response):
        if self.status is None:
            self.is_withholding.set()
            self.is_released.wait(TIMEOUT_SECONDS)
        elif self.status != 200:
            response.status = self.status


@pytest.fixture
def host():
    host = MockHost()
    yield host
    host.is_released.set()


@pytest.fixture
def open_tab(open_game, create_game, game_site, serve_files, host):
    site_directory = game_site(create_game({"main.py": MAIN, **ASSETS}))
    url = serve_files(read_site(site_directory), host.customize_response)
    init_scripts = [NO_STACK_SWITCHING, DATA_SAVER]
    return lambda **options: open_game(url=url, paused=False, init_scripts=init_scripts, **options)


@pytest.fixture
def game(open_tab):
    """A game that has saved "level 9"."""
    game = open_tab(expect_error=True)
    run_task(game, "pathlib.Path('save.txt').write_text('level 9')")
    return game


@pytest.fixture
def read_save_in_next_visit(game, open_tab, host):
    def read_save_in_next_visit():
        host.status = 200
        game.page.close()
        return run_task(open_tab(context=game.page.context), "pass")

    return read_save_in_next_visit


def run_with_failing_downloads(game, host, source):
    host.status = 404
    start_task(game, source)
    game.page.wait_for_function("inputframe.error", polling=50)


@each_download
def test_a_failed_download_in_the_middle_of_a_save_keeps_the_previous_save(
    game, host, read_save_in_next_visit, statement
):
    run_with_failing_downloads(game, host, f"with open('save.txt', 'w'): {statement}")

    assert read_save_in_next_visit() == "level 9"


def test_a_second_failed_download_does_not_store_the_unfinished_save(
    game, host, read_save_in_next_visit
):
    source = "try:\n with open('save.txt', 'w'): open('0.bin')\nexcept OSError: open('1.bin')"
    run_with_failing_downloads(game, host, source)

    assert read_save_in_next_visit() == "level 9"


@each_download
def test_a_save_that_finished_before_a_failed_download_is_stored(
    game, host, read_save_in_next_visit, statement
):
    source = f"pathlib.Path('save.txt').write_text('level 10'); {statement}"
    run_with_failing_downloads(game, host, source)

    assert read_save_in_next_visit() == "level 10"


@pytest.mark.only_browser("firefox")  # Chromium does not navigate until the download ends.
@each_download
def test_leaving_during_a_download_in_the_middle_of_a_save_keeps_the_previous_save(
    game, host, read_save_in_next_visit, statement
):
    host.status = None
    start_task(game, f"with open('save.txt', 'w'): {statement}")
    assert host.is_withholding.wait(TIMEOUT_SECONDS)

    game.page.goto("about:blank")

    assert read_save_in_next_visit() == "level 9"
