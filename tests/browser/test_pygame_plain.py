"""Tests for games written for pygbag that do not import inputframe."""

import textwrap
from pathlib import Path

import pytest

from .init_scripts import NO_STACK_SWITCHING

pytestmark = pytest.mark.usefixtures("pygame_wheel")

STAR_CATCHER = Path(__file__).parents[2] / "examples/star-catcher"
WITH_INPUTFRAME = STAR_CATCHER.with_name("star-catcher-inputframe")
# Frame timestamps are 1/144 s apart, and `refresh(n)` runs n animation frames.
AT_144_HZ = """
const callbacks = new Map();
let lastId = 0, now = 0;
window.requestAnimationFrame = (callback) => (callbacks.set(++lastId, callback), lastId);
window.cancelAnimationFrame = (id) => callbacks.delete(id);
window.refresh = (count) => {
  for (; count; count--) {
    now += 1000 / 144;
    for (const [key, callback] of [...callbacks]) callbacks.delete(key), callback(now);
  }
};
const starting = setInterval(() => refresh(1), 10);
addEventListener("DOMContentLoaded", () => inputframe.ready.then(() => clearInterval(starting)));"""
GET_BASKET_X = """() => {
  const row = canvas.getContext("2d").getImageData(0, 480, 960, 1).data;
  const xs = [...Array(960).keys()].filter((x) => row[4 * x] === 0x5f && row[4 * x + 1] === 0xd4);
  return (xs[0] + xs.at(-1) + 1) / 2;
}"""
LOGGING_GAME_SOURCE = """
    import asyncio, json, platform
    import pygame

    async def main():
        pygame.init()
        pygame.display.set_mode((400, 200), pygame.RESIZABLE | pygame.SCALED, vsync=1)
        pygame.font.SysFont("arial", 20).render("a", True, "white")
        pygame.time.set_timer(pygame.USEREVENT, 100)
        pygame.time.set_timer(pygame.Event(pygame.USEREVENT + 1, note="twice"), 50, loops=2)
        clock, report = pygame.time.Clock(), {"frames": 0, "ms": 0, "events": []}
        report["missing is None"] = platform.window.localStorage.getItem("nothing") is None
        while True:
            for event in pygame.event.get():
                if event.type == pygame.KEYDOWN and event.key == pygame.K_x:
                    pygame.time.set_timer(pygame.USEREVENT, 0)
                if event.type == pygame.KEYDOWN and event.key == pygame.K_e:
                    raise ValueError("as asked")
                details = (event.dict.get(name) for name in ("note", "key", "text", "pos"))
                kind = max(event.type - pygame.USEREVENT, -1) + 1 or event.type
                report["events"].append([kind, next(filter(None, details), None)])
            report["frames"] += 1
            report["ms"] += clock.tick(30)
            report["fps"] = clock.get_fps()
            platform.window.report = json.dumps(report)
            pygame.display.flip()
            await asyncio.sleep(0)

    asyncio.run(main())
"""
# The logging game renumbers user events from 1.
USEREVENT, KEYDOWN, MOUSEBUTTONDOWN = 1, 768, 1025


@pytest.fixture(scope="module")
def logging_game(tmp_path_factory):
    game_directory = tmp_path_factory.mktemp("témoin du jeu")
    (game_directory / "main.py").write_text(textwrap.dedent(LOGGING_GAME_SOURCE))
    return game_directory


def read_report(game):
    return game.page.evaluate("JSON.parse(window.report)")


def get_event_details(game, event_type):
    return [
        detail for logged_type, detail in read_report(game)["events"] if logged_type == event_type
    ]


def test_star_catcher_plays_and_keeps_its_best_without_stack_switching(open_game):
    game = open_game(STAR_CATCHER, init_scripts=[NO_STACK_SWITCHING])
    game.keyboard.down("ArrowLeft")
    game.step(10)
    game.keyboard.up("ArrowLeft")
    assert game.page.evaluate(GET_BASKET_X) == 480 - 90

    game.mouse.click(390 * 1280 / 960, 100)
    game.step(125)

    assert game.page.evaluate("localStorage['star-catcher-best']") == "1"
    assert game.page.evaluate("canvas.style.imageRendering") == "pixelated"
    assert game.console_errors == []
    assert not [url for url in game.requests if url.endswith("python_stdlib.zip")]


@pytest.mark.parametrize(
    "game_directory", [STAR_CATCHER, WITH_INPUTFRAME], ids=["plain", "inputframe"]
)
def test_a_clock_holds_sixty_frames_a_second_at_144_hz(open_game, game_directory):
    game = open_game(game_directory, paused=False, init_scripts=[AT_144_HZ, NO_STACK_SWITCHING])

    game.keyboard.down("ArrowRight")
    game.page.evaluate("refresh(72)")

    assert (game.page.evaluate(GET_BASKET_X) - 480) / 9 == pytest.approx(30, abs=1)


def test_timers_and_the_clock_follow_the_pages_time(open_game, logging_game):
    game = open_game(logging_game)
    before = read_report(game)

    game.step(60)

    after = read_report(game)
    assert after["frames"] - before["frames"] == 30
    assert after["ms"] - before["ms"] == pytest.approx(1000, abs=1)
    assert after["fps"] == pytest.approx(30)
    assert len(get_event_details(game, USEREVENT)) == 10
    assert get_event_details(game, USEREVENT + 1) == ["twice", "twice"]
    assert after["missing is None"]

    game.keyboard.press("x")
    game.step(60)
    assert len(get_event_details(game, USEREVENT)) == 10
    assert not [url for url in game.requests if url.endswith("python_stdlib.zip")]


def test_the_canvas_is_fitted_to_the_page_and_still_receives_clicks_and_keys(
    open_game, logging_game
):
    game = open_game(logging_game, viewport={"width": 800, "height": 800})
    box = game.page.locator("#canvas").bounding_box()
    assert box == {"x": 0, "y": 200, "width": 800, "height": 400}

    game.mouse.click(200, 300)
    game.mouse.click(400, 20)  # On the letterbox, which takes the focus.
    game.keyboard.press("a")
    game.step(2)

    assert get_event_details(game, MOUSEBUTTONDOWN) == [[100, 50]]
    assert get_event_details(game, KEYDOWN) == [ord("a")]
    assert game.page.title() == logging_game.name


def test_an_error_in_a_frame_shows_the_games_line(open_game, logging_game):
    game = open_game(logging_game, paused=False, expect_error=True)

    game.keyboard.press("e")

    game.page.wait_for_function("inputframe.error")
    assert 'raise ValueError("as asked")' in game.error
