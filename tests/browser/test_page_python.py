"""Tests for Python start-up, imports, data files and error reporting in the page."""

import json

import pytest
from playwright.sync_api import expect

from inputframe_web.testing import GameError

pytestmark = pytest.mark.only_browser("chromium")

TITLE = """</title><img src=x onerror="alert(1)"> Crabs & 'Café' {{site.shell}} 🦀"""


def count_stdlib_downloads(game):
    return sum(request.endswith("python_stdlib.zip") for request in game.requests)


def test_non_ascii_names_and_a_title_with_markup_are_preserved(
    create_game, create_keyed_source, open_game
):
    long_path = f"données/{'très long ' * 12}/île.txt"
    main = create_keyed_source(
        f"import marée; state['read'] = [open({long_path!r}).read(), marée.WORD]"
    )
    text = json.dumps(TITLE, ensure_ascii=False)
    files = {
        "main.py": b"\xef\xbb\xbf" + main.replace("\n", "\r\n").encode(),
        "marée.py": "WORD = 'été'",
        long_path: "crabe à l'eau",
        "pyproject.toml": f"[tool.inputframe]\nid = 'odd'\ntitle = {text}\ndescription = {text}",
    }

    game = open_game(create_game(files, name="mon jeu d'été"))
    game.tap("Space")

    assert game.state()["read"] == ["crabe à l'eau", "été"]
    assert game.page.title() == game.page.text_content("h1") == TITLE
    assert game.page.get_attribute("meta[name=description]", "content") == TITLE
    assert game.page.locator("img").count() == 0
    assert game.console_errors == []


def test_imports_follow_sys_path_and_packages_read_their_resources(
    create_game, create_keyed_source, open_game
):
    statement = (
        "sys.path.insert(0, 'src'); import main as inner, importlib.resources, loose.part;"
        " state['found'] = [inner.NAME, loose.part.NAME, importlib.resources.read_text('art', 'a')]"
    )
    files = {"src/main.py": "NAME = 'src'", "loose/part.py": "NAME = 'no __init__'"}
    files |= {"main.py": create_keyed_source(statement), "art/__init__.py": "", "art/a": "crab"}
    game = open_game(create_game(files))

    game.tap("Space")

    assert game.state()["found"] == ["src", "no __init__", "crab"]


def test_modules_imported_dynamically_are_fetched_once_when_needed(
    create_game, create_keyed_source, open_game
):
    statement = (
        "from datetime import datetime; state['late'] = ['€'.encode('cp1252').hex(),"
        " datetime.strptime('2020', '%Y').year, __import__('xml.dom.minidom').dom.XML_NAMESPACE]"
    )
    game = open_game(create_game({"main.py": create_keyed_source(statement)}))
    assert count_stdlib_downloads(game) == 0

    game.tap("Space")

    assert game.state()["late"] == ["80", 2020, "http://www.w3.org/XML/1998/namespace"]
    assert count_stdlib_downloads(game) == 1


def test_statically_imported_and_missing_modules_download_nothing(
    create_game, create_keyed_source, open_game
):
    statement = (
        "import csv, importlib.util as u; state['found'] = [csv.QUOTE_ALL, u.find_spec('curses')]"
    )
    game = open_game(create_game({"main.py": create_keyed_source(statement)}))

    game.tap("Space")

    assert game.state()["found"] == [1, None]
    assert count_stdlib_downloads(game) == 0


def test_no_module_is_compiled_in_the_browser(create_game, create_keyed_source, open_game):
    statement = (
        "state['compiled'] = [name for name, module in sys.modules.items()"
        " if type(getattr(module, '__loader__', None)).__name__ == 'SourceFileLoader']"
    )
    game = open_game(create_game({"main.py": create_keyed_source(statement)}))

    game.tap("Space")

    assert game.state()["compiled"] == []


def test_python_has_no_stack_switching_even_where_the_browser_does(create_game, open_game):
    main = """
        import asyncio, js, pyodide.ffi

        async def main():
            js.window.switching = pyodide.ffi.can_run_sync()

        asyncio.run(main())
    """
    game = open_game(create_game({"main.py": main}), expect_error=True)

    assert game.page.evaluate("window.switching") is False


def test_a_game_keeps_its_asserts_its_docstrings_and_a_working_garbage_collector(
    create_game, create_keyed_source, open_game
):
    statement = (
        "import weakref, tide; cycle = lambda: 0; cycle.me = cycle; alive = weakref.ref(cycle);"
        " del cycle; _ = [[] for _ in range(50_000)];"
        " state['kept'] = [tide.ASSERTED, tide.__doc__, alive()]"
    )
    module_source = "'Rises.'\nassert (ASSERTED := True)"
    game = open_game(
        create_game({"main.py": create_keyed_source(statement), "tide.py": module_source})
    )

    game.tap("Space")

    assert game.state()["kept"] == [True, "Rises.", None]


def test_an_exception_in_play_shows_its_traceback_with_source_lines(
    create_game, create_keyed_source, open_game
):
    game = open_game(
        create_game({"main.py": create_keyed_source("json.loads('<b>')")}), expect_error=True
    )

    with pytest.raises(GameError, match="JSONDecodeError"):
        game.tap("Space")

    alert_text = game.page.get_by_role("alert").inner_text()
    assert "json.loads('<b>')" in alert_text
    assert "return _default_decoder.decode(s)" in alert_text, "the standard library's lines too"
    assert "inputframe_launcher" not in alert_text


@pytest.mark.parametrize(
    ("main", "message"),
    [
        ("import crabs", "ModuleNotFoundError: No module named 'crabs'"),
        ("raise SystemExit('no level file')", "no level file"),
        ("print('hello')", "ended before its first frame"),
    ],
)
def test_a_game_that_never_starts_shows_the_cause(create_game, open_game, main, message):
    game = open_game(create_game({"main.py": main}), expect_error=True)

    expect(game.page.get_by_role("alert")).to_contain_text(message)


@pytest.mark.parametrize("ending", ["return", "sys.exit()"])
def test_a_game_that_ends_reports_no_error(create_game, create_keyed_source, open_game, ending):
    game = open_game(create_game({"main.py": create_keyed_source(ending)}), paused=False)

    game.keyboard.press("Space")

    expect(game.page.get_by_role("alert")).to_contain_text("The game has ended")
    assert game.console_errors == []


def test_a_vixen_asset_loads_in_the_browser(create_game, create_keyed_source, open_game):
    statement = "state['maps'] = len(inputframe.load_asset('Keys.vxinput').maps)"
    asset = """
        name: Keys
        maps:
          - name: Player
            actions:
              - name: Jump
                type: button
                bindings:
                  - path: <Keyboard>/space
    """
    game = open_game(
        create_game({"main.py": create_keyed_source(statement), "Keys.vxinput": asset})
    )

    game.tap("Space")

    assert game.state()["maps"] == 1
    assert count_stdlib_downloads(game) == 0


@pytest.mark.slow
def test_a_profile_keeps_storage_and_a_second_tab_shares_it(open_game, tmp_path):
    first = open_game(profile=tmp_path)
    first.page.evaluate("localStorage.crab = 'kept'")
    second_tab = open_game(context=first.page.context)
    second_tab.page.wait_for_function("localStorage.crab")
    first.page.context.close()

    assert open_game(profile=tmp_path).page.evaluate("localStorage.crab") == "kept"
