"""Opens the summary page in a browser, and follows its links."""

import io
import re
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

from inputframe_web.serving.server import DevServer
from inputframe_web.site.output_directory import read_site

from .processes import INPUTFRAME, start_server
from .samples import create_event, create_report, encode_base64, format_traceback, write_reports

MARKUP = "\"'></title><script>document.title='x'</script><img src=x>{{ 7*7 }}"


@pytest.fixture
def tab(game_browser):
    with game_browser.new_context() as context:
        yield context.new_page()


def test_testers_text_stays_text(tab, reports_directory, run_report_command):
    jpeg = io.BytesIO()
    Image.new("RGB", (32, 18)).save(jpeg, "JPEG")
    fields = dict.fromkeys(("name", "comment", "build", "url"), MARKUP + "\ud83d") | {
        "traceback": format_traceback(f"KeyError: {MARKUP}", (1, MARKUP, MARKUP)),
        "events": [create_event(MARKUP, 1, x=1, y=2, level=MARKUP)],
    }
    screenshots = map(encode_base64, (jpeg.getvalue(), b"<svg onload=alert(1)>"))
    write_reports(reports_directory, [create_report(**fields, screenshot=s) for s in screenshots])
    run_report_command(reports_directory)
    console_messages = []
    tab.on("console", lambda message: console_messages.append(message.text))
    tab.goto((reports_directory / "playtest-summary.html").as_uri())

    expect(tab.locator("blockquote").first).to_contain_text(MARKUP)
    assert tab.locator("script").count() == 0
    assert tab.evaluate("[...document.images].map((image) => image.naturalWidth)") == [32]
    urls = tab.locator("a").evaluate_all("links => links.map((a) => a.getAttribute('href'))")
    assert {url.partition("#")[0] for url in urls} == {"", "https://example.org/author/"}
    assert console_messages == [], "the page obeys its own Content-Security-Policy"


@pytest.mark.only_browser("chromium")
@pytest.mark.slow
def test_links_play_the_crash_after_the_game_has_changed(
    tab, create_game, create_keyed_source, open_game, run_report_command, tmp_path, monkeypatch
):
    monkeypatch.setenv("INPUTFRAME_BUILD_HISTORY", str(tmp_path / "history"))
    source = create_keyed_source('raise KeyError("planted")')
    game_directory = create_game({"main.py": source}, "cave")
    command = [INPUTFRAME, "build", game_directory, "--out", tmp_path / "site"]
    build_id = re.search(r"Build (\w+)", subprocess.check_output(command, text=True))[1]

    def follow_crash_link(page_url):
        tab.goto(page_url)
        with tab.context.expect_page() as page_info:
            tab.locator(".crash .play").first.click()
        with page_info.value as player:
            expect(player.get_by_role("alert")).to_contain_text("planted", timeout=90_000)

    with DevServer(read_site(tmp_path / "site")) as published:
        game = open_game(url=published.url, paused=False, expect_error=True)
        game.keyboard.press("Space")
        expect(game.page.get_by_role("alert")).to_contain_text("planted")
        replay = encode_base64(game.replay())
        game.page.close()
        report = create_report(build=build_id, seconds=0, traceback="KeyError", replay=replay)
        write_reports(game_directory / "playtest-reports", [report])
        monkeypatch.setenv("INPUTFRAME_URL", published.url)
        run_report_command(game_directory, "--out", tmp_path / "summary.html")
        follow_crash_link((tmp_path / "summary.html").as_uri())

    (game_directory / "main.py").write_text(create_keyed_source())
    with start_server("report", game_directory, "--serve") as server:
        follow_crash_link(server.url)
