"""Tests for the controls of an unchanged game on the desktop. Each test is the game's own code."""

import asyncio
import json
import runpy
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from inputframe._app.desktop_remapping import DesktopControls
from inputframe._platforms.pygame_compat.clock import Clock
from inputframe._platforms.pygame_compat.nested_loop import suspend_running_loop
from inputframe._platforms.remapping.key_codes import get_scancode
from inputframe_web.source.controls_table import create_layout
from inputframe_web.source.input_usage import InputUsage

pytestmark = pytest.mark.filterwarnings("ignore:no fast renderer", "ignore::DeprecationWarning")

DEVICES = runpy.run_path(str(Path(__file__).with_name("conftest.py")))
push_event = DEVICES["push_event"]
TABLE = {"jump": "K_SPACE", "fire": "K_x", "move": {"left": "K_LEFT", "right": "K_RIGHT"}}
BACKGROUND = (32, 64, 128, 255)
MAX_SCREEN_FRAMES = 200


def set_key(keycode, *, is_down):
    event_type = pygame.KEYDOWN if is_down else pygame.KEYUP
    push_event(event_type, "BBxxii", is_down, 0, get_scancode(keycode), keycode)


def tap_keys(*keycodes):
    """Press and release each of `keycodes`, as steps of a script for `run_script`."""
    for keycode in keycodes:
        for is_down in (True, False):
            set_key(keycode, is_down=is_down)
            yield


def read_keys():
    signs = {pygame.KEYDOWN: "+", pygame.KEYUP: "-"}
    events = [event for event in pygame.event.get() if event.type in signs]
    return [signs[event.type] + pygame.key.name(event.key) for event in events]


def is_covered():
    return pygame.display.get_surface().get_at((160, 90)) != BACKGROUND


class DesktopGame:
    """A game under `DesktopControls`, whose scripts advance at each read of SDL's queue."""

    def __init__(self, directory, monkeypatch):
        self._directory = directory
        self._read_events = pygame.event.get
        self._monkeypatch = monkeypatch
        self._script = iter(())
        self._idle_count = 0
        self._pads = []
        self.controls = None
        #: Whether the last flip showed a screen instead of the game.
        self.shows_screen = False
        monkeypatch.setattr(pygame.display, "flip", self._record_flip)

    def start(self, table=TABLE, flags=0):
        self._monkeypatch.setattr(pygame.event, "get", self._advance_script)
        self.controls = DesktopControls(create_layout(table, InputUsage()), self._directory)
        self.open_window(flags)

    def open_window(self, flags=0):
        pygame.init()
        pygame.display.set_mode((320, 180), flags).fill(BACKGROUND)
        pygame.event.get()

    def plug_pad(self):
        self._pads.append(pad := DEVICES["VirtualPad"](standard=True, motors=False))
        pygame.event.get()
        return pad

    def run_script(self, script):
        """Open the controls screen with F1, run `script` on it, and return the game's events."""

        def run_steps():
            yield from tap_keys(pygame.K_F1)
            yield from script

        self._script, self._idle_count = run_steps(), 0
        events = pygame.event.get()
        self._idle_count = None
        return events

    def _advance_script(self):
        if next(self._script, True) and self._idle_count is not None:
            self._idle_count += 1
            assert self._idle_count < MAX_SCREEN_FRAMES, "the screen did not close"
        return self._read_events()

    def _record_flip(self):
        self.shows_screen = is_covered()


@pytest.fixture
def unstarted_game(unopened_desktop, tmp_path, monkeypatch):
    patched_modules = (pygame, pygame.event, pygame.key, pygame.mouse, pygame.time)
    originals = [dict(vars(module)) for module in patched_modules]
    monkeypatch.setattr(pygame.display, "set_mode", pygame.display.set_mode)
    monkeypatch.setattr(Clock, "time_source_factory", Clock.time_source_factory)
    game = DesktopGame(tmp_path / "home", monkeypatch)
    yield game
    pygame.quit()
    for module, attributes in zip(patched_modules, originals, strict=True):
        vars(module).update(attributes)


@pytest.fixture
def game(unstarted_game):
    unstarted_game.start()
    return unstarted_game


def test_a_pad_press_reaches_the_game_once_in_the_next_frame(game):
    pad = game.plug_pad()
    pad.press("buttonSouth")
    assert (read_keys(), pygame.key.get_pressed()[pygame.K_SPACE]) == (["+space"], True)
    assert read_keys() == []
    pad.unplug()
    assert (read_keys(), pygame.key.get_pressed()[pygame.K_SPACE]) == (["-space"], False)


def test_a_release_between_two_reads_of_one_pump_is_not_lost(game):
    pad = game.plug_pad()
    pad.press("buttonSouth")
    assert read_keys() == ["+space"]

    def release_at_second_read():
        yield
        pad.release("buttonSouth")

    game._script = release_at_second_read()
    assert read_keys() + read_keys() == ["-space"]


def test_a_focus_loss_releases_a_pad_button(game, unopened_desktop):
    game.plug_pad().press("dpad/left")
    assert read_keys() == ["+left"]
    unopened_desktop.blur()
    assert read_keys() == ["-left"]


def test_a_held_pad_button_repeats_after_set_repeat(game):
    pygame.key.set_repeat(20, 10)
    pad = game.plug_pad()
    pad.press("buttonSouth")
    pygame.event.set_blocked(None)
    pygame.event.set_allowed(pygame.KEYDOWN)
    assert [pygame.event.wait(5000).key for _ in range(3)] == [pygame.K_SPACE] * 3
    pygame.key.set_repeat()


def test_an_async_game_gets_pad_presses_and_the_screen(game):
    async def run_game():
        game.plug_pad().press("buttonWest")
        await asyncio.sleep(0)
        keys = read_keys()
        events = game.run_script(tap_keys(pygame.K_ESCAPE))
        await asyncio.sleep(0)
        return keys, [event.key for event in events if event.type == pygame.KEYUP]

    with suspend_running_loop():
        assert asyncio.run(run_game()) == (["+x"], [pygame.K_x])


def test_ticks_advance_after_a_pause_and_a_new_pygame_init(game):
    def wait_and_close():
        pygame.time.wait(300)
        yield from tap_keys(pygame.K_ESCAPE)

    game.run_script(wait_and_close())
    pygame.quit()
    pygame.init()
    clock = pygame.Clock()
    start_ticks = pygame.time.get_ticks()

    pygame.time.wait(20)

    assert pygame.time.get_ticks() - start_ticks >= 19
    assert clock.tick() >= 19


def test_each_player_has_their_own_pad(unstarted_game):
    unstarted_game.start({"one": {"key": "K_a", "player": 1}, "two": {"key": "K_b", "player": 2}})
    first_pad, second_pad = unstarted_game.plug_pad(), unstarted_game.plug_pad()
    second_pad.press("buttonSouth")
    assert read_keys() == ["+b"]
    first_pad.press("buttonSouth")
    assert read_keys() == ["+a"]


def test_the_picture_clip_and_mouse_mode_return_after_the_screen(game):
    surface = pygame.display.get_surface()
    surface.set_clip(0, 0, 10, 10)
    pygame.mouse.set_visible(False)

    def check_screen():
        assert (game.shows_screen, pygame.mouse.get_visible()) == (True, True)
        yield from tap_keys(pygame.K_ESCAPE)

    game.run_script(check_screen())
    assert (game.shows_screen, is_covered(), pygame.mouse.get_visible()) == (False, False, False)
    assert surface.get_clip() == (0, 0, 10, 10)
    assert read_keys() == []


def test_closing_the_window_closes_the_screen_and_reaches_the_game(game):
    pad = game.plug_pad()

    def close_window():
        yield push_event(pygame.QUIT, "")

    assert [event.type for event in game.run_script(close_window())].count(pygame.QUIT) == 1
    assert not game.shows_screen
    pygame.event.get()  # The game may ask for confirmation, and so continue.
    pad.press("buttonSouth")
    assert read_keys() == ["+space"]


@pytest.mark.parametrize("module", [pygame, pygame.display])
def test_a_pad_works_in_a_new_window_after_quit(game, module):
    game.plug_pad().press("buttonNorth")
    pygame.event.get()
    module.quit()
    game.open_window()
    pygame.display.flip()
    game.plug_pad().press("buttonSouth")
    assert read_keys() == ["+space"]


def test_a_rebind_survives_a_restart(game, tmp_path):
    def rebind_jump():
        yield from tap_keys(pygame.K_RETURN, pygame.K_j)
        yield from [None] * 12
        yield from tap_keys(pygame.K_ESCAPE)

    game.run_script(rebind_jump())
    pygame.quit()
    (saved_file,) = (tmp_path / "config").rglob("bindings.json")
    assert "<Keyboard>/j" in json.dumps(json.loads(saved_file.read_text()))
    game.open_window()
    list(tap_keys(pygame.K_SPACE, pygame.K_j))
    assert read_keys() == ["+space", "-space"]


def test_escape_closes_the_import_dialog_and_not_the_screen(game):
    def cancel_import():
        yield from tap_keys(*[pygame.K_UP] * 2, pygame.K_LEFT, pygame.K_RETURN)
        yield from [None] * 3
        assert asyncio.all_tasks() > {game.controls._task}
        yield from tap_keys(pygame.K_ESCAPE)
        yield from [None] * 3
        assert asyncio.all_tasks() == {game.controls._task}
        yield from tap_keys(pygame.K_ESCAPE)

    game.run_script(cancel_import())
    assert read_keys() == []


def test_an_opengl_game_is_not_paused_by_a_screen_that_it_cannot_show(unstarted_game, monkeypatch):
    set_mode = pygame.display.set_mode  # SDL's dummy driver has no OpenGL.
    monkeypatch.setattr(pygame.display, "set_mode", lambda size, flags: set_mode(size))
    unstarted_game.start(flags=pygame.OPENGL)
    unstarted_game.run_script([])
    pygame.event.get()
    unstarted_game.plug_pad().press("buttonSouth")
    assert read_keys() == ["+space"]


def test_the_clock_omits_the_time_on_the_screen(game):
    def wait_on_screen():
        yield from [None] * 30
        yield from tap_keys(pygame.K_ESCAPE)

    clock = pygame.Clock()
    game.run_script(wait_on_screen())
    assert clock.tick() < 250


def test_the_play_command_gives_a_game_without_a_table_a_pad(unopened_desktop, create_game):
    source = f"""
        import pygame, runpy
        pygame.init()
        pygame.display.set_mode((320, 180))
        VirtualPad = runpy.run_path({DEVICES["__file__"]!r})["VirtualPad"]
        pad = VirtualPad(standard=True, motors=False)
        pygame.event.get()
        pad.press("buttonSouth")
        pygame.event.pump()
        print("held:", pygame.key.get_pressed()[pygame.K_z])
    """
    command = [Path(sys.executable).with_name("inputframe"), "play", "--desktop"]
    output = subprocess.check_output([*command, create_game({"main.py": source})], text=True)
    assert "Press F1 in the game for its controls." in output
    assert "held: True" in output
