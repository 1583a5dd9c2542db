"""Tests for sharing and opening links and replays, in a top-level page and in a cross-origin
iframe.
"""

import random
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from inputframe import play_replay
from inputframe._replay.codec import MAX_FILE_BYTES

RANGE_GAME = Path(__file__).parents[1] / "kit" / "games" / "range"
DROP_FILE = """([name, bytes, padding]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes), new Uint8Array(padding)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
DISABLE_COPY_COMMAND = "document.execCommand = () => false"


@pytest.fixture
def site_url(game_site, origin, tmp_path):
    """The URL of the game, served from `tmp_path / "site"`."""
    shutil.copytree(game_site(RANGE_GAME), tmp_path / "site")
    return f"{origin}/site/"


@pytest.fixture
def long_replay(open_headless):
    """A replay that is too long for a link."""
    game, rng = open_headless(RANGE_GAME, fragment="seed=33"), random.Random(1)
    for _ in range(3):
        game.tap("Space")
    for _ in range(1500):
        game.mouse.move(rng.randrange(1280), rng.randrange(720))
    game.step()
    return game.replay()


def wait_for_state(frame, **state):
    frame.wait_for_function(
        "(expected) => Object.entries(expected)"
        ".every(([key, value]) => window.inputframe?.state?.()?.[key] === value)",
        arg=state,
    )


def open_share_dialog(frame):
    frame.get_by_role("button", name="Share").click()
    expect(frame.get_by_role("dialog")).to_be_visible()


@pytest.mark.only_browser("chromium")
def test_share_loads_on_demand_copies_the_link_and_offers_the_replay_as_file_and_link(open_game):
    game = open_game(RANGE_GAME, fragment="seed=7")
    page = game.page
    game.tap("Space")
    game.tap("r")
    assert [url for url in game.requests if "/share/" in url] == []

    open_share_dialog(page)
    expect(page.get_by_text("Copied.")).to_be_visible()
    page.get_by_label("Link to open").press("ControlOrMeta+v")
    assert page.get_by_label("Link to open").input_value() == game.link()
    assert "#seed=7&settings=" in game.link()

    with page.expect_download() as download:
        page.get_by_role("button", name="Save file").click()
    assert re.fullmatch(r"range-\d{8}-\d{6}-\w{8}\.replay", download.value.suggested_filename)
    for replay in (
        download.value.path(),
        page.get_by_label("Link to the replay").first.input_value(),
    ):
        assert play_replay(RANGE_GAME, replay).state == {"jumps": 1, "seed": 7}

    page.get_by_label("Link to open").press("Space")
    page.keyboard.press("Escape")
    expect(page.locator("canvas")).to_be_focused()
    game.tap("Space")
    assert game.state()["jumps"] == 2, "only the key after the dialog reached the game"
    assert game.console_errors == []


def test_a_pad_opens_and_closes_the_dialog_and_the_game_receives_neither_press(open_game):
    game = open_game(RANGE_GAME)
    pad = game.plug_pad()
    game.page.evaluate("inputframe.resume()")
    pad.press("select")
    expect(game.page.get_by_text("Any pad button closes")).to_be_visible()

    def apply_button_action(action, button):
        action(button)
        game.page.evaluate(
            "new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    apply_button_action(pad.release, "select")
    apply_button_action(pad.press, "buttonSouth")
    expect(game.page.get_by_role("dialog")).to_be_visible()
    pad.release("buttonSouth")
    expect(game.page.get_by_role("dialog")).to_be_hidden()
    game.keyboard.press("r")
    game.page.wait_for_function("inputframe.link().includes('settings')")  # The game resumed.
    assert game.state()["jumps"] == 0


@pytest.mark.only_browser("chromium")
def test_the_dialog_works_by_touch_on_a_phone(open_game):
    game = open_game(
        RANGE_GAME, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    )
    game.page.get_by_label("Share").tap()
    game.page.get_by_label("Copy the link to the replay").tap()
    expect(game.page.locator("[data-part=replay-status]")).to_have_text("Copied.")
    assert game.page.get_by_role("dialog").evaluate("(d) => d.scrollWidth <= d.clientWidth")
    game.page.get_by_label("Close").tap()
    expect(game.page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.slow
def test_sharing_and_opening_work_in_another_sites_frame_with_no_clipboard(
    game_browser, browser_name, site_url, long_replay, tmp_path
):
    (tmp_path / "portal.html").write_text(
        f'<iframe src="{site_url}" width=900 height=640></iframe>'
    )
    with game_browser.new_page() as tab:
        tab.add_init_script(DISABLE_COPY_COMMAND)
        if browser_name != "chromium":  # Chromium already denies cross-origin clipboard access.
            tab.add_init_script("delete Navigator.prototype.clipboard")
        tab.goto(site_url.replace("127.0.0.1", "localhost").replace("site/", "portal.html"))
        frame = tab.frames[1]
        frame.evaluate("inputframe.ready")
        open_share_dialog(frame)
        expect(frame.get_by_text("may not use the clipboard")).to_be_visible()
        field = frame.get_by_label("Link to play").first
        selected = field.evaluate("(f) => f.value.slice(f.selectionStart, f.selectionEnd)")
        assert selected.startswith(f"{site_url}#seed=")

        frame.get_by_label("Link to open").fill(" <https://games.example/range#seed=41> ")
        frame.get_by_label("Link to open").press("Enter")
        wait_for_state(frame, seed=41)
        assert frame.url == f"{site_url}#seed=41"

        open_share_dialog(frame)
        with tab.expect_file_chooser() as chooser:
            frame.get_by_label("Choose a replay file").click()
        chooser.value.set_files({"name": "a.replay", "mimeType": "", "buffer": long_replay})
        wait_for_state(frame, seed=33, jumps=3)

        open_share_dialog(frame)
        expect(frame.get_by_text("too long for a link")).to_be_visible()
        frame.get_by_role("button", name="Play without this link").click()
        wait_for_state(frame, jumps=0)


def test_a_dropped_replay_plays_and_any_other_file_does_not_end_the_run(open_game, long_replay):
    game = open_game(RANGE_GAME, fragment="seed=7", paused=False)
    page, alert = game.page, game.page.get_by_role("alert")

    page.evaluate(DROP_FILE, ["<b>cat</b>.png", list(b"PNG"), 0])
    expect(alert).to_have_text("“<b>cat</b>.png” is not a replay.")
    page.evaluate(DROP_FILE, ["big.replay", list(long_replay), MAX_FILE_BYTES])
    expect(alert).to_contain_text("over a replay's limit of 24 MB")
    page.get_by_label("Link to open").fill("https://games.example/range")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(alert).to_contain_text("not a game's link")
    page.get_by_label("Close").click()
    page.keyboard.press("Space")
    wait_for_state(page, seed=7, jumps=1)

    # Exceeds the URL length limit. Trailing bytes after a replay are ignored.
    page.evaluate(DROP_FILE, ["run.replay", list(long_replay), 3 << 20])
    wait_for_state(page, seed=33, jumps=3)

    page.evaluate("location.hash = 'seed=8'")
    wait_for_state(page, seed=8, jumps=0)


@pytest.mark.parametrize("kind", ["truncated", "another game's"])
def test_an_unusable_replay_is_rejected_without_ending_the_run(
    open_game, open_instrumented_game, kind
):
    game = open_game(RANGE_GAME, fragment="seed=7")
    game.tap("Space")
    if kind == "truncated":
        replay, expected = list(game.replay()[:-9]), "truncated"
    else:
        replay, expected = open_instrumented_game().run_python("list(host.replay())"), "probe"

    game.page.evaluate(DROP_FILE, ["run.replay", replay, 0])

    expect(game.page.get_by_role("alert")).to_contain_text(expected)
    assert game.state() == {"jumps": 1, "seed": 7}


def test_share_dialog_shows_the_saved_text_that_the_replay_contains(open_instrumented_game):
    game = open_instrumented_game()
    game.run_python("""
async def save_name():
    await host.store.write("profile.json", await host.ask_text("Name"))
saving = asyncio.create_task(save_name())""")
    game.page.get_by_role("textbox").fill("<b>Ada</b> Quill")
    game.keyboard.press("Enter")
    game.run_python("await saving")
    game.reload()
    game.step()
    open_share_dialog(game.page)
    expect(game.page.get_by_text("includes this saved text")).to_be_hidden()
    game.page.get_by_label("Close").click()

    game.run_python("await host.store.read('profile.json')")
    game.step()
    open_share_dialog(game.page)

    expect(game.page.get_by_role("region")).to_have_text("profile.json: <b>Ada</b> Quill")


def test_a_hosted_replay_plays_and_nothing_outside_the_sites_directory_is_fetched(
    open_game, site_url, long_replay, tmp_path
):
    for path in ("site/runs/my run.replay", "outside.replay"):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(long_replay)
    game = open_game(url=site_url, fragment="watch=runs/my%20run.replay", paused=False)
    wait_for_state(game.page, seed=33, jumps=3)

    other_origin_url = site_url.replace("127.0.0.1", "localhost")
    fetch_script = """async (path) => {
      history.replaceState(null, "", "#watch=" + encodeURIComponent(path));
      const { share } = JSON.parse(document.getElementById("manifest").textContent);
      return (await import(share.module)).fetchHostedReplay(share).catch((error) => error.message);
    }"""
    game.page.evaluate("inputframe.offlineReady")  # The page downloads its own files until then.
    request_count = len(game.requests)
    for path in (
        f"{other_origin_url}runs/my run.replay",
        other_origin_url.removeprefix("http:"),
        " " + other_origin_url.removeprefix("http:"),
        other_origin_url.removeprefix("http:").replace("/", "\\"),
        "/outside.replay",
        "../outside.replay",
        "runs/%2e%2e/%2e%2e/outside.replay",
        "data:,IFR",
        "",
    ):
        assert "is not a file beside this game" in game.page.evaluate(fetch_script, path), path
    assert [
        url for url in game.requests[request_count:] if not url.startswith(f"{site_url}icon-")
    ] == []
    assert "could not be fetched" in game.page.evaluate(fetch_script, "runs"), (
        "a redirect is not followed"
    )

    game.page.evaluate("location.hash = 'watch=<i>gone</i>&seed=5'")
    expect(game.page.get_by_role("alert")).to_have_text(
        "The replay “<i>gone</i>” could not be fetched: the server answered 404.", timeout=30_000
    )
    assert game.state()["seed"] == 5
