"""Tests for exceptions in the asyncio tasks of a game that does not import inputframe."""

import pytest

from .init_scripts import NO_STACK_SWITCHING

pytestmark = pytest.mark.usefixtures("pygame_wheel")

SCRIPT = """
import asyncio, platform
import pygame

async def fail():
    raise ValueError("no such level")

async def main():
    task = asyncio.create_task(fail())
    while not task.done():
        await asyncio.sleep(0)
    for _ in range(3):
        await asyncio.sleep(0)
    try:
        await task
    except ValueError as error:
        platform.window.result = str(error)
    while True:
        await asyncio.sleep(0)
"""


@pytest.mark.parametrize("init_scripts", [[], [NO_STACK_SWITCHING]], ids=["blocking", "async"])
def test_a_game_outlives_a_failed_task_and_can_await_it_later(create_game, open_game, init_scripts):
    directory = create_game({"main.py": f"{SCRIPT}asyncio.run(main())"})

    game = open_game(directory, paused=False, init_scripts=init_scripts)

    assert game.page.wait_for_function("window.result").json_value() == "no such level"
    assert game.error is None


def test_a_failed_task_stops_a_game_whose_script_has_ended(create_game, open_game):
    directory = create_game({"main.py": f"{SCRIPT}asyncio.ensure_future(fail())"})

    assert "ValueError: no such level" in open_game(directory, expect_error=True).error
