"""Tests for the persistence of the files that a game writes."""

import json

import pytest
from playwright.sync_api import expect

from inputframe_web.site.assemble import build_site
from inputframe_web.source.game import read_game

MAIN = """
    import asyncio, json, os, pickle, shutil, sqlite3, sys
    from pathlib import Path
    import js
    import inputframe

    class Controls(inputframe.InputFrame):
        jump = inputframe.button("<Keyboard>/space")

    def run_source(source):
        *statements, expression = source.split("\\n")
        exec("\\n".join(statements), globals())
        return json.dumps(eval(expression, globals()), default=str)

    def read(path):
        return Path(path).expanduser().read_text()

    def write(path, text):
        Path(path).expanduser().write_text(text)

    async def main():
        js.runInGame = run_source
        async with inputframe.connect(Controls) as host:
            host.watch("tuning.txt", lambda: None)
            while True:
                await host.next_frame()

    asyncio.run(main())
"""
FILES = {
    "main.py": MAIN,
    "pyproject.toml": '[tool.inputframe]\nid = "saves"',
    "scores.txt": "published",
    "tuning.txt": "published",
    "levels/first.txt": "level",
}
#: Counts transactions, stored bytes and permission requests, and simulates a full disk.
INSTRUMENT_STORAGE = """
window.counts = { pending: 0, transactions: 0, bytes: 0, persist: 0 };
StorageManager.prototype.persist = async () => Boolean(++counts.persist);
const { commit } = IDBTransaction.prototype;
IDBTransaction.prototype.commit = function () {
  if (window.isFull) {
    Object.defineProperty(this, "error", { value: new DOMException("", "QuotaExceededError") });
    return this.abort();
  }
  counts.transactions++;
  counts.pending++;
  for (const type of ["complete", "abort"]) this.addEventListener(type, () => counts.pending--);
  commit.call(this);
};
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (value, key) {
  counts.bytes += value.byteLength ?? 0;
  return put.call(this, value, key);
};"""


@pytest.fixture
def publish_game(create_game, serve_files):
    """Return a function that builds `FILES` with `changed_files`, and returns one fixed URL."""
    site_files = {}
    url = serve_files(site_files)

    def publish_game(changed_files=None):
        game_directory = create_game(FILES | (changed_files or {}))
        site_files.update(build_site(read_game(game_directory)).files)
        return url

    return publish_game


@pytest.fixture
def open_tab(open_game):
    def open_tab(url, init_scripts=(), **options):
        return open_game(url=url, init_scripts=[INSTRUMENT_STORAGE, *init_scripts], **options)

    return open_tab


def run_python(game, source):
    """Run `source` in `game`, and return the value of its last line."""
    return json.loads(game.page.evaluate("(source) => runInGame(source)", source))


def wait_for_commit(game):
    game.page.wait_for_function("counts.pending === 0")


def reload_page(game):
    game.page.reload()
    game.page.evaluate("inputframe.ready")


def get_notice(game):
    return game.page.locator("#storage-notice")


def test_created_changed_renamed_and_deleted_paths_survive_a_reload(publish_game, open_tab):
    game = open_tab(publish_game())
    run_python(
        game,
        """write("~/.settings", "home"); write("/tmp/cache", "x"); write("scores.txt", "mine")
os.makedirs("empty/nested"); os.mkdir("__pycache__"); os.rename("levels", "moved")
os.remove("tuning.txt"); pickle.dump({"gold": 3}, open("é.pickle", "wb"))
os.utime("scores.txt", (1000, 1000))""",
    )
    reload_page(game)

    assert run_python(game, "sorted(Path().rglob('*'))") == [
        *("empty", "empty/nested", "main.py", "moved", "moved/first.txt", "scores.txt", "é.pickle")
    ]
    assert run_python(
        game,
        """[read("~/.settings"), read("scores.txt"), os.path.getmtime("scores.txt"),"""
        """ pickle.load(open("é.pickle", "rb")), os.path.exists("/tmp/cache")]""",
    ) == ["home", "mine", 1000, {"gold": 3}, False]


def test_sqlite_keeps_committed_rows_and_rolls_back_an_open_transaction(publish_game, open_tab):
    game = open_tab(publish_game())
    insert = "db.executemany('insert into t values (?)', [['x' * 1000]] * 300)"
    connect = "db = sqlite3.connect('save.db'); db.execute('pragma cache_size = 5')"
    run_python(game, f"{connect}; db.execute('create table t (a)'); {insert}\ndb.commit()")
    run_python(game, f"{insert}\ndb.commit()")
    run_python(game, insert)
    wait_for_commit(game)
    reload_page(game)

    queries = "['select count(*) from t', 'pragma integrity_check']"
    results = run_python(game, f"{connect}\n[db.execute(q).fetchone()[0] for q in {queries}]")
    assert results == [600, "ok"]


def test_an_unflushed_write_survives_closing_the_tab_at_once(publish_game, open_tab):
    url = publish_game()
    game = open_tab(url)
    run_python(game, "file = open('save.txt', 'w')\nfile.write('first')")
    game.page.close()

    assert run_python(open_tab(url, context=game.page.context), "read('save.txt')") == "first"


def test_buffered_data_of_a_file_that_stays_open_survives_a_reload(publish_game, open_tab):
    game = open_tab(publish_game())
    run_python(game, "file = open('save.txt', 'w')\nfile.write('first')")
    run_python(game, "file.write(' second')")
    reload_page(game)

    assert run_python(game, "read('save.txt')") == "first second"


def test_a_new_build_updates_only_the_files_that_the_player_has_not_changed(publish_game, open_tab):
    game = open_tab(publish_game())
    run_python(game, "write('scores.txt', 'mine'), write('tuning.txt', 'published')")
    run_python(game, "os.remove('levels/first.txt')")
    paths = ["scores.txt", "tuning.txt", "levels/first.txt"]
    publish_game(dict.fromkeys(paths, "new"))
    reload_page(game)

    assert run_python(game, f"[read(path) for path in {paths}]") == ["mine", "new", "new"]


@pytest.mark.slow
def test_a_stale_tab_shows_a_notice_and_overwrites_nothing(publish_game, open_tab):
    url = publish_game()
    first = open_tab(url)
    run_python(first, "write('save.txt', 'start')")
    second = open_tab(url, context=first.page.context)
    run_python(second, "write('save.txt', 'second')")
    wait_for_commit(second)
    run_python(first, "write('save.txt', 'stale')")

    expect(get_notice(first)).to_contain_text("another tab")
    reload_page(first)
    assert run_python(first, "read('save.txt')") == "second"


@pytest.mark.slow
def test_full_storage_shows_a_notice_until_a_retry_succeeds(publish_game, open_tab):
    game = open_tab(publish_game())
    game.page.evaluate("window.isFull = true")
    run_python(game, "write('save.txt', 'kept')")
    expect(get_notice(game)).to_contain_text("storage is full")
    game.step()
    game.page.evaluate("window.isFull = false")

    expect(get_notice(game)).to_have_count(0, timeout=30_000)
    reload_page(game)
    assert run_python(game, "read('save.txt')") == "kept"


def test_blocked_storage_shows_a_notice_at_the_first_write(publish_game, open_tab):
    block = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
    game = open_tab(publish_game(), [block])
    expect(get_notice(game)).to_have_count(0)

    assert run_python(game, "write('save.txt', 'a')\nread('save.txt')") == "a"
    expect(get_notice(game)).to_contain_text("SecurityError")


def test_an_oversized_file_shows_a_notice_and_other_files_are_saved(publish_game, open_tab):
    game = open_tab(publish_game())
    run_python(game, "open('big.bin', 'wb').truncate(50_000_001), write('save.txt', 'a')")
    expect(get_notice(game)).to_contain_text("big.bin is not being saved")
    reload_page(game)

    assert run_python(game, "os.path.exists('big.bin'), read('save.txt')") == [False, "a"]


def test_an_append_stores_only_the_last_chunk_in_one_transaction(publish_game, open_tab):
    game = open_tab(publish_game())
    run_python(game, "write('log.txt', 'x' * 2**20)")
    wait_for_commit(game)
    reload_page(game)
    run_python(game, "[open('log.txt', 'a').write('line') for _ in range(3)]")

    assert game.page.evaluate("[counts.transactions, counts.bytes]") == [1, 12]
    reload_page(game)
    assert run_python(game, "read('log.txt') == 'x' * 2**20 + 'line' * 3")


def test_persistent_storage_is_requested_once_after_the_first_save(publish_game, open_tab):
    game = open_tab(publish_game())
    run_python(game, "write('/tmp/cache', 'x')")
    assert game.page.evaluate("counts.persist + counts.transactions") == 0

    for text in "ab":
        run_python(game, f"write('save.txt', '{text}')")
        wait_for_commit(game)
    assert game.page.evaluate("counts.persist") == 1


def test_a_replay_does_not_overwrite_saves(publish_game, open_tab):
    url = publish_game()
    game = open_tab(url)
    run_python(game, "write('save.txt', 'mine')")
    game.step(5)
    viewer = open_tab(game.page.evaluate("inputframe.replayLink()"), context=game.page.context)
    run_python(viewer, "write('save.txt', 'replayed')")
    expect(get_notice(viewer)).to_contain_text("replay")
    reload_page(game)

    assert run_python(game, "read('save.txt')") == "mine"


def test_saves_are_isolated_by_storage_id(publish_game, open_tab):
    game = open_tab(publish_game())
    run_python(game, "write('save.txt', 'mine')")
    publish_game({"pyproject.toml": '[tool.inputframe]\nid = "other"'})
    reload_page(game)

    assert not run_python(game, "os.path.exists('save.txt')")


def test_an_edit_during_play_replaces_the_saved_file(create_game, start_play_command, open_tab):
    game_directory = create_game(FILES)
    game = open_tab(start_play_command(game_directory)("Play at").split()[-1])
    (game_directory / "tuning.txt").write_text("hot")
    game.page.wait_for_function("""runInGame("read('tuning.txt')") === '"hot"'""")
    assert game.page.evaluate("counts.transactions") == 0

    run_python(game, "write('scores.txt', 'mine'), write('save.txt', 'mine')")
    with game.page.expect_navigation():
        (game_directory / "scores.txt").write_text("edited")
    game.page.evaluate("inputframe.ready")
    assert run_python(game, "read('scores.txt'), read('save.txt')") == ["edited", "mine"]


@pytest.mark.usefixtures("pygame_wheel")
@pytest.mark.parametrize("last_statement", ["sys.exit()", "1 / 0"])
def test_a_blocking_pygame_game_saves_just_before_it_ends(publish_game, open_tab, last_statement):
    source = f"""
        import os, platform, sys
        import pygame

        screen = pygame.display.set_mode((8, 8))
        image_path = pygame.system.get_pref_path("studio", "game") + "shot.png"
        if os.path.exists(image_path):
            width = pygame.image.load(image_path).get_width()
            platform.window.saved = f"{{width}} {{open('save.txt').read()}}"
        else:
            pygame.image.save(screen, image_path)
            file = open("save.txt", "w")
            file.write("unflushed")
            {last_statement}
        while True:
            pygame.display.flip()
    """
    game = open_tab(publish_game({"main.py": source}), expect_error=True)
    reload_page(game)

    assert game.page.evaluate("window.saved") == "8 unflushed"
