"""Tests for pygame games whose loops block, and for their threads."""

import textwrap

import pytest

from .init_scripts import NO_STACK_SWITCHING

pytestmark = pytest.mark.usefixtures("pygame_wheel")

PRELUDE = """
import asyncio, json, platform, queue, sys, threading, time
import pygame

pygame.init()
screen = pygame.display.set_mode((64, 48))
clock = pygame.time.Clock()
state = {"count": 0, "keys": []}

def publish_state(**values):
    state.update(values)
    platform.window.gameState = json.dumps(state)

def read_input():
    keys = [event.unicode for event in pygame.event.get() if event.type == pygame.KEYDOWN]
    publish_state(count=state["count"] + 1, keys=state["keys"] + keys)
"""
#: Loop bodies that run once in each frame at 60 Hz.
LOOP_BODIES = {
    "flip and tick": "read_input(); pygame.display.flip(); clock.tick(60)",
    "tick first": "clock.tick(60); read_input(); pygame.display.update()",
    "tick before flip": "read_input(); clock.tick(60); pygame.display.flip()",
    "no clock": "read_input(); pygame.display.flip()",
    "two flips": "read_input(); pygame.display.flip(); pygame.display.flip(); clock.tick(60)",
    "many flips": "read_input(); [pygame.display.flip() for _ in range(20)]; clock.tick(60)",
    "dirty rectangles": "read_input(); [pygame.display.update(x, 0, 1, 1) for x in range(30)]",
    "sleep": "read_input(); pygame.display.flip(); time.sleep(1 / 60)",
    "tick and delay": "read_input(); pygame.display.flip(); pygame.time.delay(2); clock.tick(60)",
}


@pytest.fixture
def open_source(create_game, open_game):
    """Return a function that opens a game made of `PRELUDE` and `source`, with `get_state`."""

    def open_source(source, **options):
        game = open_game(create_game({"main.py": PRELUDE + textwrap.dedent(source)}), **options)
        game.get_state = lambda: game.page.evaluate("JSON.parse(window.gameState)")
        return game

    return open_source


def count_iterations(game, frame_count, dt=1 / 60):
    start_count = game.get_state()["count"]
    game.step(frame_count, dt)
    return game.get_state()["count"] - start_count


def test_each_kind_of_loop_runs_once_a_frame_and_reads_input_in_the_next_frame(open_source):
    loops = (
        f"state['keys'] = []\nwhile 'n' not in state['keys']: {body}\n"
        for body in LOOP_BODIES.values()
    )
    game = open_source("".join(loops) + "pygame.event.wait()")

    for name in LOOP_BODIES:
        game.step(5)
        assert count_iterations(game, 20) == 20, name
        game.keyboard.press("a")
        game.step()
        assert game.get_state()["keys"] == ["a"], name
        game.keyboard.press("n")


@pytest.mark.slow
@pytest.mark.parametrize("framerate", [30, 60, 120])
def test_a_clock_gives_the_same_speed_at_60_and_144_hz(open_source, framerate):
    game = open_source(f"""
        milliseconds = 0
        while True:
            read_input()
            pygame.display.flip()
            milliseconds += clock.tick({framerate})
            publish_state(milliseconds=milliseconds)
    """)

    for refresh_rate in (60, 144):
        game.step(3, 1 / refresh_rate)
        start_milliseconds = game.get_state()["milliseconds"]
        iteration_count = count_iterations(game, refresh_rate, 1 / refresh_rate)

        assert iteration_count == pytest.approx(framerate, abs=1)
        elapsed_milliseconds = game.get_state()["milliseconds"] - start_milliseconds
        assert elapsed_milliseconds == pytest.approx(1000, abs=1000 / framerate + 1)


@pytest.mark.parametrize(
    ("end_of_iteration", "refresh_rates"),
    [("pass", (30, 50, 144)), ("await asyncio.sleep(0)", (75, 144))],
    ids=["blocking", "awaiting"],
)
def test_a_new_clock_in_each_iteration_gives_the_same_speed_at_any_refresh_rate(
    open_source, end_of_iteration, refresh_rates
):
    game = open_source(f"""
        async def main():
            while True:
                read_input()
                publish_state(milliseconds=pygame.time.Clock().tick(60))
                {end_of_iteration}

        asyncio.run(main())
    """)

    for refresh_rate in refresh_rates:
        game.step(3, 1 / refresh_rate)

        assert count_iterations(game, refresh_rate, 1 / refresh_rate) == pytest.approx(60, abs=1)
        assert game.get_state()["milliseconds"] <= 17


@pytest.mark.parametrize(
    "waits", ["pygame.time.delay(50); clock.tick(10)", "other.tick(10); clock.tick(10)"]
)
def test_a_tick_counts_the_time_that_its_iteration_has_already_waited(open_source, waits):
    game = open_source(f"other = pygame.Clock()\nwhile True: read_input(); {waits}")
    game.step(12)

    assert count_iterations(game, 120) == 20


def test_a_clock_created_after_a_long_computation_does_not_count_it(open_source):
    game = open_source(
        """
        for _ in range(3): clock.tick(60)
        deadline = time.perf_counter() + 2
        while time.perf_counter() < deadline: pass
        start_time, clock = time.perf_counter(), pygame.Clock()
        milliseconds = sum(clock.tick(60) for _ in range(3))
        publish_state(excess=milliseconds - (time.perf_counter() - start_time) * 1000)
        while True: clock.tick(60)
        """,
        paused=False,
    )

    game.page.wait_for_function("window.gameState")

    assert game.get_state()["excess"] < 1000


def test_a_game_with_idle_threads_ends(open_source):
    source = """
        from concurrent.futures import ThreadPoolExecutor
        threading.Thread(target=queue.Queue().get, daemon=True).start()
        pool = ThreadPoolExecutor()
        pool.submit(publish_state, is_loaded=True).result()
        while not state["keys"]: read_input(); clock.tick(60)
    """
    game = open_source(source, paused=False)

    game.keyboard.press("q")

    game.page.get_by_text("The game has ended").wait_for()
    assert game.get_state()["is_loaded"]


def test_event_wait_in_a_hosts_frame_names_the_missing_await(open_source):
    source = """
        from inputframe import InputFrame, button, connect

        class Controls(InputFrame):
            jump = button("<Keyboard>/space")

        async def main():
            async with connect(Controls) as host:
                await host.next_frame()
                pygame.event.clear()
                pygame.event.wait()

        asyncio.run(main())
    """

    assert "must await host.next_frame()" in open_source(source, expect_error=True).error


def test_a_callback_may_flip_after_a_long_pause(open_source):
    source = """
        from pyodide.ffi import create_proxy
        platform.window.flipDisplay = create_proxy(pygame.display.flip)
        while True: read_input(); pygame.display.flip()
    """
    game = open_source(source)

    for _ in range(3):
        game.page.evaluate("""async () => {
          const getTime = performance.now.bind(performance);
          performance.now = () => getTime() + 60_000;
          flipDisplay();
          await new Promise((resolve) => setTimeout(resolve));
        }""")
        game.step()

    assert count_iterations(game, 5) == 5


def test_a_blocked_game_resumes_before_the_browser_paints(open_source):
    game = open_source("while True: read_input(); pygame.display.flip()", paused=False)

    # The game's animation frame callback was requested first, so it runs first.
    counts = game.page.evaluate("""async () => {
      const getCount = () => JSON.parse(gameState).count;
      await new Promise((resolve) => setTimeout(resolve));
      const before = getCount();
      return new Promise((resolve) => requestAnimationFrame(() => resolve([before, getCount()])));
    }""")

    assert counts[1] == counts[0] + 1


def test_a_loop_that_only_polls_lets_the_page_deliver_events(open_source):
    game = open_source(
        """
        while not state["keys"]:
            read_input()
        publish_state(key=pygame.event.wait(1).type)
        while (event := pygame.event.wait()).type != pygame.KEYDOWN:
            pass
        publish_state(key=event.unicode)
        pygame.event.wait()
        """,
        paused=False,
    )

    game.keyboard.press("a")
    game.page.wait_for_function("'key' in JSON.parse(gameState)")
    game.keyboard.press("b")

    game.page.wait_for_function("JSON.parse(gameState).key === 'b'")


def test_a_long_wait_takes_its_time_inside_a_constructor_called_from_c(open_source):
    game = open_source("""
        class Splash:
            def __init__(self, milliseconds):
                publish_state(stage="waiting")
                pygame.time.wait(milliseconds)
                publish_state(stage="finished")
        pygame.display.flip()
        list(map(Splash, [500]))
        pygame.event.wait()
        while True: clock.tick(60)
    """)

    game.step(29)
    assert game.get_state()["stage"] == "waiting"
    game.step(1)
    assert game.get_state()["stage"] == "finished"


ASYNC_GAME_SOURCE = """
    def show_menu():
        while "m" not in state["keys"]:
            read_input(); pygame.display.flip(); clock.tick(60)

    async def main():
        while "q" not in state["keys"]:
            read_input(); pygame.display.flip(); clock.tick(60)
            if state["keys"] == ["p"]:
                show_menu()
            await asyncio.sleep(0)
        return "result"

    publish_state(result=asyncio.run(main()))
    pygame.quit()
    sys.exit()
"""


def test_an_async_game_can_block_in_a_menu_and_asyncio_run_returns_its_result(open_source):
    game = open_source(ASYNC_GAME_SOURCE)

    for key in "pm":
        game.keyboard.press(key)
        game.step(3)
        assert count_iterations(game, 20) == 20
    assert "result" not in game.get_state()
    game.keyboard.press("q")
    game.page.evaluate("inputframe.resume()")

    game.page.get_by_text("The game has ended").wait_for()
    assert game.get_state()["result"] == "result"


def test_without_stack_switching_an_async_game_ignores_the_quit_after_asyncio_run(open_source):
    game = open_source(ASYNC_GAME_SOURCE, init_scripts=[NO_STACK_SWITCHING])

    assert count_iterations(game, 20) == 20


def test_without_stack_switching_a_blocking_game_names_the_browsers_that_run_it(open_source):
    source = "while True: read_input(); pygame.display.flip()"

    game = open_source(source, init_scripts=[NO_STACK_SWITCHING], expect_error=True)

    assert game.error.startswith("This browser cannot run this game")
    assert "Firefox 153" in game.error


def test_an_exception_in_a_blocking_loop_shows_the_games_line(open_source):
    game = open_source(
        "while not state['keys']: read_input(); clock.tick(60)\nraise ValueError('expected')",
        paused=False,
        expect_error=True,
    )

    game.keyboard.press("e")

    game.page.wait_for_function("inputframe.error")
    assert "raise ValueError('expected')" in game.error
    assert "inputframe_" not in game.error


def test_atexit_handlers_run_when_the_game_ends(open_source):
    source = """
        import atexit
        atexit.register(publish_state, is_saved=True)
        while not state["keys"]: read_input(); clock.tick(60)
    """
    game = open_source(source, paused=False)

    game.keyboard.press("q")

    game.page.get_by_text("The game has ended").wait_for()
    assert game.get_state()["is_saved"]


def test_threads_exchange_work_through_queues_while_frames_run(open_source):
    game = open_source(
        """
        from concurrent.futures import ThreadPoolExecutor

        requests, results = queue.Queue(), []

        def serve_requests():
            while (number := requests.get()) is not None:
                time.sleep(0.05)
                results.append([number * 2, threading.current_thread().name])

        worker = threading.Thread(target=serve_requests, name="worker")
        worker.start()
        for number in (1, 2, None):
            requests.put(number)
        while worker.is_alive():
            read_input(); pygame.display.flip(); clock.tick(60)
        worker.join()
        with ThreadPoolExecutor(2) as pool:
            squares = list(pool.map(lambda number: number**2, range(4)))
        publish_state(results=results, squares=squares, name=threading.current_thread().name)
        while True: clock.tick(60)
        """,
        paused=False,
    )

    game.page.wait_for_function("'results' in JSON.parse(gameState)")

    state = game.get_state()
    assert state["results"] == [[2, "worker"], [4, "worker"]]
    assert (state["squares"], state["name"]) == ([0, 1, 4, 9], "MainThread")
    assert state["count"] > 1


def test_without_stack_switching_a_thread_runs_to_its_end_in_start(open_source):
    source = """
        async def main():
            thread = threading.Thread(target=publish_state, kwargs={"is_loaded": True})
            thread.start()
            thread.join()
            while True: await asyncio.sleep(0)
        asyncio.run(main())
    """

    assert open_source(source, init_scripts=[NO_STACK_SWITCHING]).get_state()["is_loaded"]
