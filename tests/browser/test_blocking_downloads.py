"""Tests for work that is pending while a synchronous download blocks Python.

Firefox runs some tasks during such a download, and Chromium runs none.
"""

import random
import textwrap

import pytest

from .init_scripts import DATA_SAVER, NO_STACK_SWITCHING

ASSET_COUNT = 6
#: Nothing is prefetched, and no stack is suspended, so the first `open` of each asset blocks.
INIT_SCRIPTS = [NO_STACK_SWITCHING, DATA_SAVER]
#: A page can request neither a garbage collection nor a change of visibility.
EVENT_TRIGGERS = """
window.postTask = (callback) => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => callback();
  channel.port2.postMessage(0);
};
window.hideTab = () => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
window.closeTab = () => (dispatchEvent(new Event("pagehide")), hideTab());
window.FinalizationRegistry = class {
  constructor(finalize) { this.finalize = finalize; }
  register(_, heldValue) { window.finalizeLastTarget = () => this.finalize(heldValue); }
  unregister() {}
};"""


@pytest.fixture
def run_scenario(open_game, create_game, create_keyed_source):
    """Return a function that runs the `run(host)` in `source`, and returns the game and result."""

    def run_scenario(source):
        files = {
            f"{index}.bin": random.Random(index).randbytes(710_000) for index in range(ASSET_COUNT)
        }
        files["scenario.py"] = "import asyncio, js, json\n" + textwrap.dedent(source)
        files["main.py"] = create_keyed_source(
            "import js, scenario; js.window.result = json.dumps(await scenario.run(host))"
        )
        init_scripts = [*INIT_SCRIPTS, EVENT_TRIGGERS]
        game = open_game(create_game(files), paused=False, init_scripts=init_scripts)
        game.keyboard.press("Space")
        handle = game.page.wait_for_function("window.result ?? inputframe.error", polling=50)
        assert game.console_errors == []
        return game, handle.json_value()

    return run_scenario


@pytest.mark.parametrize(
    "statement", ["open('0.bin').close()", "__import__('colo' + 'rsys')"], ids=["asset", "module"]
)
def test_a_scheduled_callback_runs_after_the_download(run_scenario, statement):
    _, result = run_scenario(f"""
        async def run(host):
            events = []
            asyncio.get_running_loop().call_soon(events.append, "callback")
            {statement}
            events.append("downloaded")
            await asyncio.sleep(0)
            return events
    """)

    assert result == '["downloaded", "callback"]'


def test_a_proxy_that_is_finalized_during_the_download_releases_its_object(run_scenario):
    _, result = run_scenario("""
        import weakref
        from pyodide.ffi import create_once_callable

        async def run(host):
            released = asyncio.Event()
            callback = lambda: None
            weakref.finalize(callback, released.set)
            create_once_callable(callback)
            del callback
            js.postTask(js.finalizeLastTarget)
            open("0.bin").close()
            return await released.wait()
    """)

    assert result == "true"


def test_a_save_succeeds_during_consecutive_downloads(run_scenario):
    game, _ = run_scenario(f"""
        async def run(host):
            await host.store.write("level.txt", "1")
            save = asyncio.create_task(host.store.write("level.txt", "2"))
            for index in range({ASSET_COUNT}):
                await asyncio.sleep(0)
                open(f"{{index}}.bin").close()
            await save
    """)

    assert game.stored("level.txt") == "2"


@pytest.mark.parametrize("trigger_name", ["hideTab", "closeTab"])
def test_hiding_or_closing_the_tab_during_the_download_logs_no_error(run_scenario, trigger_name):
    _, result = run_scenario(f"""
        async def run(host):
            js.postTask(js.{trigger_name})
            open("0.bin").close()
            while not js.document.hidden:
                await asyncio.sleep(0)
            return js.document.hidden
    """)

    assert result == "true"
