"""Tests for the fixed-step `pygame.time.Clock` of headless runs."""

import pygame

from inputframe._platforms.pygame_compat.clock import Clock


def test_every_tick_at_60_hz_returns_17_milliseconds():
    clock = Clock()

    assert {clock.tick(60) for _ in range(100)} == {17}
    assert clock.get_fps() == 60


def test_a_tick_without_a_framerate_repeats_the_previous_duration():
    clock = Clock()

    assert [clock.tick(), clock.tick(30), clock.tick(), clock.get_time()] == [17, 33, 33, 33]
    assert Clock().tick() == 17, "clocks share no state"


def test_the_clock_stays_virtual_until_the_last_of_two_games_closes(start_headless):
    original_class = pygame.Clock
    first_game, second_game = start_headless(), start_headless()

    first_game.close()
    assert pygame.Clock is Clock
    second_game.close()

    assert pygame.Clock is original_class is not Clock
