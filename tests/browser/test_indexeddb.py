"""Tests for the store, backed by the browser's IndexedDB."""

import shutil
from pathlib import Path

import pytest

ACCESS_RAW_VALUE = """([key, ...value]) => new Promise((resolve) => {
  indexedDB.open("inputframe").onsuccess = ({ target: { result: database } }) => {
    const transaction = database.transaction("files", "readwrite");
    const files = transaction.objectStore("files");
    const request = value.length ? files.put(value[0], key) : files.get(key);
    transaction.oncomplete = () => (database.close(), resolve(request.result));
  };
})"""
ABORT_WRITES = """(times) => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...values) {
    const request = put.apply(this, values);
    if (times-- > 0) request.onsuccess = () => this.transaction.abort();
    return request;
  };
}"""
#: Opens the database as another program would, and ignores `versionchange` events.
HOLD_CONNECTION = """([version, store]) => new Promise((resolve) => {
  const request = indexedDB.open("inputframe", version);
  request.onupgradeneeded = () => store && request.result.createObjectStore(store);
  request.onsuccess = request.onblocked = () => resolve(void (window.opened = request));
})"""
HOLD_WRITE_TRANSACTION = """() => new Promise((resolve) => {
  const files = opened.result.transaction("files", "readwrite").objectStore("files");
  const requestNext = () =>
    window.shouldStop || (files.get("").onsuccess = () => (resolve(), requestNext()));
  requestNext();
})"""
SPEED_UP_INTERVALS = """
window.realSetInterval = setInterval.bind(window);
setInterval = (callback, ms) => realSetInterval(callback, ms / 5);"""
READ_SAVE = "await host.store.read('save.txt')"


def format_write_call(text):
    return f"await host.store.write('save.txt', {text!r})"


def get_error_message(game, source):
    return game.run_python(f"""
try:
    {source}
    message = None
except Exception as error:
    message = f"{{type(error).__name__}}: {{error}}"
message""")


def test_text_is_stored_under_the_games_id_and_persists_after_a_browser_restart(
    open_instrumented_game, tmp_path
):
    first = open_instrumented_game(profile=tmp_path / "profile")
    assert first.run_python(READ_SAVE) is None
    first.run_python(format_write_call("é 🎮\r\n"))
    assert first.page.evaluate(ACCESS_RAW_VALUE, ["probe/save.txt"]) == "é 🎮\r\n"
    first.page.context.close()
    assert open_instrumented_game(profile=tmp_path / "profile").run_python(READ_SAVE) == "é 🎮\r\n"


def test_value_that_is_not_text_is_read_as_its_json(instrumented_game):
    instrumented_game.page.evaluate(ACCESS_RAW_VALUE, ["probe/save.txt", {"a": [1]}])
    assert instrumented_game.run_python(READ_SAVE) == '{"a":[1]}'


def test_write_aborted_after_its_request_succeeded_is_a_failure(instrumented_game):
    instrumented_game.run_python(format_write_call("old"))
    instrumented_game.page.evaluate(ABORT_WRITES, 2)
    assert get_error_message(instrumented_game, format_write_call("new")).startswith(
        "StoreError: The browser's storage failed"
    )
    assert instrumented_game.run_python(READ_SAVE) == "old"


def test_one_failed_write_is_retried_on_a_new_connection(instrumented_game):
    instrumented_game.page.evaluate(ABORT_WRITES, 1)
    instrumented_game.run_python(format_write_call("new"))
    assert instrumented_game.run_python(READ_SAVE) == "new"


def test_full_storage_raises_store_error(instrumented_game):
    instrumented_game.page.evaluate("""() => { IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError"); }; }""")
    assert (
        get_error_message(instrumented_game, format_write_call("new"))
        == "StoreError: The browser's storage is full."
    )


def test_write_fails_if_python_never_regains_the_gil(instrumented_game):
    instrumented_game.page.evaluate("""() => { IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "NoGilError"); }; }""")
    assert get_error_message(instrumented_game, format_write_call("new")).startswith("StoreError")


def test_exception_in_an_update_callback_propagates_and_preserves_the_text(instrumented_game):
    instrumented_game.run_python(format_write_call("old"))
    assert get_error_message(
        instrumented_game, "await host.store.update('save.txt', int)"
    ).startswith("ValueError")
    assert instrumented_game.run_python(READ_SAVE) == "old"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (
            """Object.defineProperty(window, "indexedDB", {
                 get() { throw new DOMException("", "SecurityError"); } })""",
            "does not let the game store",
        ),
        (SPEED_UP_INTERVALS + "indexedDB.open = () => ({});", "does not answer"),
    ],
    ids=["blocked", "hung"],
)
def test_game_runs_without_storage_and_store_calls_report_the_cause(
    open_instrumented_game, script, reason
):
    game = open_instrumented_game(init_scripts=[script])
    assert game.tap("Space")["jump"]["pressed"]
    assert reason in get_error_message(game, READ_SAVE)
    assert reason in get_error_message(game, format_write_call("new"))


def test_concurrent_updates_from_two_tabs_are_not_lost(instrumented_game, open_instrumented_game):
    tabs = [instrumented_game, open_instrumented_game(context=instrumented_game.page.context)]
    for tab in tabs:
        tab.run_python("""
add_one = lambda text: str(int(text or 0) + 1)
updates = asyncio.gather(*(host.store.update('save.txt', add_one) for _ in range(40)))""")
    for tab in tabs:
        tab.run_python("await updates")
    assert instrumented_game.run_python(READ_SAVE) == "80"


def test_connection_closes_when_another_tab_deletes_the_database(instrumented_game):
    instrumented_game.run_python(format_write_call("old"))
    instrumented_game.page.evaluate(
        "new Promise((r) => (indexedDB.deleteDatabase('inputframe').onsuccess = r))"
    )
    instrumented_game.page.evaluate("""new Promise((resolve) => {
      indexedDB.open("inputframe").onsuccess = ({ target }) => resolve(target.result.close());
    })""")
    assert instrumented_game.run_python(READ_SAVE) is None
    instrumented_game.run_python(format_write_call("new"))
    assert instrumented_game.run_python(READ_SAVE) == "new"


@pytest.fixture
def other_tab(game_browser, game_url):
    """Another tab on the instrumented game's origin, with no game loaded."""
    with game_browser.new_context() as context:
        tab = context.new_page()
        url = game_url(Path(__file__).parent / "games" / "instrumented") + "neighbour"
        tab.route(url, lambda route: route.fulfill(content_type="text/html", body=""))
        tab.goto(url)
        yield tab


@pytest.mark.slow
@pytest.mark.parametrize(
    "connections",
    [[(1, None)], [(1, "files"), (2, "more")]],
    ids=["the game's upgrade", "another tab's upgrade"],
)
def test_game_starts_during_a_blocked_upgrade_and_saves_once_it_is_unblocked(
    other_tab, open_instrumented_game, connections
):
    other_tab.evaluate(HOLD_CONNECTION, connections[0])
    other_tab.evaluate("void (window.holder = opened.result)")
    for connection in connections[1:]:
        other_tab.evaluate(HOLD_CONNECTION, connection)
    game = open_instrumented_game(context=other_tab.context, init_scripts=[SPEED_UP_INTERVALS])
    assert game.tap("Space")["jump"]["pressed"]
    assert "Another tab may be holding it" in get_error_message(game, format_write_call("lost"))

    other_tab.evaluate("holder.close()")
    game.page.evaluate("void (setInterval = realSetInterval)")
    assert game.run_python(READ_SAVE) is None
    game.run_python(format_write_call("new"))
    assert game.run_python(READ_SAVE) == "new"


def test_game_starts_while_another_tab_has_an_uncommitted_write(other_tab, open_instrumented_game):
    other_tab.evaluate(HOLD_CONNECTION, [1, "files"])
    other_tab.evaluate(HOLD_WRITE_TRANSACTION)
    game = open_instrumented_game(context=other_tab.context, init_scripts=[SPEED_UP_INTERVALS])
    assert game.tap("Space")["jump"]["pressed"]

    game.page.evaluate("void (setInterval = realSetInterval)")
    game.run_python("saving = asyncio.ensure_future(host.store.write('save.txt', 'late'))")
    other_tab.evaluate("window.shouldStop = true")
    game.run_python("await saving")
    assert game.run_python(READ_SAVE) == "late"


def test_game_allows_an_upgrade_and_continues_on_the_newer_version(
    other_tab, open_instrumented_game
):
    game = open_instrumented_game(context=other_tab.context)
    game.run_python(format_write_call("old"))
    other_tab.evaluate(HOLD_CONNECTION, [7, "more"])
    other_tab.wait_for_function("opened.readyState === 'done'")
    assert game.run_python(READ_SAVE) == "old"
    game.run_python(format_write_call("new"))
    assert other_tab.evaluate(ACCESS_RAW_VALUE, ["probe/save.txt"]) == "new"


def test_newer_version_with_another_schema_is_not_modified(other_tab, open_instrumented_game):
    other_tab.evaluate(HOLD_CONNECTION, [7, "other"])
    other_tab.evaluate("opened.result.close()")
    game = open_instrumented_game(context=other_tab.context)
    assert "newer version" in get_error_message(game, format_write_call("new"))
    other_tab.evaluate("""new Promise((resolve, reject) => {
      Object.assign(indexedDB.open("inputframe", 7), { onsuccess: resolve, onerror: reject });
    }).then(() => {})""")


def test_read_on_a_dropped_connection_is_retried(instrumented_game):
    instrumented_game.run_python(format_write_call("old"))
    instrumented_game.page.evaluate("""() => {
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...values) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        return this.transaction(...values);
      };
    }""")
    assert instrumented_game.run_python(READ_SAVE) == "old"


@pytest.mark.only_browser("chromium")
def test_profile_accepts_a_playwright_device_descriptor(
    open_instrumented_game, playwright, tmp_path
):
    game = open_instrumented_game(profile=tmp_path / "profile", **playwright.devices["Pixel 7"])
    assert game.state()["size"][0] == 412


def test_two_games_on_one_origin_have_separate_files(
    instrumented_game, open_instrumented_game, game_site, tmp_path
):
    second_game_directory = shutil.copytree(
        Path(__file__).parent / "games" / "instrumented", tmp_path / "twin"
    )
    (second_game_directory / "pyproject.toml").write_text('[tool.inputframe]\nid = "twin"\n')
    site, url = game_site(second_game_directory), instrumented_game.page.url + "twin/"
    instrumented_game.page.context.route(
        url + "**", lambda route: route.fulfill(path=site / route.request.url.removeprefix(url))
    )
    other = open_instrumented_game(url=url + "index.html", context=instrumented_game.page.context)
    instrumented_game.run_python(format_write_call("mine"))
    other.run_python(format_write_call("theirs"))
    assert instrumented_game.run_python(READ_SAVE) == "mine"
    assert instrumented_game.page.evaluate(ACCESS_RAW_VALUE, ["twin/save.txt"]) == "theirs"


def test_cancelled_tasks_report_nothing_and_a_write_still_commits(instrumented_game):
    instrumented_game.run_python("""
errors = []
asyncio.get_running_loop().set_exception_handler(lambda loop, context: errors.append(str(context)))
both = asyncio.gather(host.store.read('save.txt'), host.store.write('save.txt', 'new'))
await asyncio.sleep(0)
was_waiting = both.cancel()
await asyncio.gather(both, return_exceptions=True); None""")
    assert instrumented_game.run_python(READ_SAVE) == "new"
    assert instrumented_game.run_python("was_waiting, errors") == [True, []]
