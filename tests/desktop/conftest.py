"""Fixtures that run the desktop host on SDL's dummy drivers and push events into SDL's queue."""

import asyncio
import ctypes
import runpy
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path
from queue import SimpleQueue

import pygame
import pytest

import inputframe
from inputframe._model.keys import KEYS

INSTRUMENTED_GAME = Path(__file__).parents[1] / "browser" / "games" / "instrumented"
SDL_BUTTONS = [
    *("buttonSouth", "buttonEast", "buttonWest", "buttonNorth", "select", "systemButton", "start"),
    *("leftStickPress", "rightStickPress", "leftShoulder", "rightShoulder"),
    *("dpad/up", "dpad/down", "dpad/left", "dpad/right"),
]
SDL_AXES = {"leftStick": 0, "rightStick": 2, "leftTrigger": 4, "rightTrigger": 5}


def load_sdl():
    package = Path(pygame.__file__).parent
    library_paths = [
        *package.parent.glob("pygame_ce.libs/libSDL2-2*"),
        *package.glob(".dylibs/libSDL2-2*"),
        *package.glob("SDL2.dll"),
    ]
    library = ctypes.CDLL(str(library_paths[0]))
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


SDL = load_sdl()


def push_event(event_type, field_format, *fields, expect_queued=True):
    event = struct.pack(f"<III{field_format}", event_type, 0, 0, *fields).ljust(56, b"\0")
    assert SDL.SDL_PushEvent(event) == expect_queued


class VirtualKeyboard:
    def down(self, name):
        push_event(pygame.KEYDOWN, "BBxxi", 1, 0, KEYS[name.lower()].scancode)

    def up(self, name):
        push_event(pygame.KEYUP, "BBxxi", 0, 0, KEYS[name.lower()].scancode)


class VirtualMouse:
    position = (0, 0)
    _scroll_remainder = (0, 0)

    def move(self, x, y):
        motion = (x - self.position[0], y - self.position[1])
        self.position = (x, y)
        push_event(pygame.MOUSEMOTION, "II4i", 0, 0, x, y, *motion)

    def down(self, button="left"):
        self._push_button_event(pygame.MOUSEBUTTONDOWN, button)

    def up(self, button="left"):
        self._push_button_event(pygame.MOUSEBUTTONUP, button)

    def wheel(self, x, y):
        """Scroll by `x` and `y` pixels, as in Playwright. SDL events count only whole notches."""
        totals = (self._scroll_remainder[0] + x, self._scroll_remainder[1] - y)
        notches = [int(total / 100) for total in totals]
        self._scroll_remainder = [
            total - 100 * notch_count for total, notch_count in zip(totals, notches, strict=True)
        ]
        push_event(
            pygame.MOUSEWHEEL,
            "IiiIff",
            0,
            *notches,
            0,
            x / 100,
            -y / 100,
            expect_queued=any(notches),
        )

    def _push_button_event(self, event_type, button):
        button_index = ["left", "middle", "right", "back", "forward"].index(button) + 1
        push_event(
            event_type,
            "IBBBxii",
            0,
            button_index,
            event_type == pygame.MOUSEBUTTONDOWN,
            1,
            *self.position,
        )


RumbleCallback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16)


class VirtualPad:
    """An SDL virtual joystick with the same methods as the browser's `VirtualPad`."""

    def __init__(self, *, standard, motors):
        #: The (strong, weak) motor speeds of each rumble call.
        self.speeds = []
        self._rumble = RumbleCallback(lambda _, *speeds: self.speeds.append(speeds) or 0)
        rumble = ctypes.cast(self._rumble, ctypes.c_void_p).value if motors else 0
        counts = (6, 15, 0) if standard else (9, 15, 2)
        # An SDL_VirtualJoystickDesc.
        fields = (1, standard, *counts, *[0] * 9, rumble, 0, 0, 0)
        index = SDL.SDL_JoystickAttachVirtualEx(struct.pack("8H2I8P", *fields))
        self._instance = SDL.SDL_JoystickGetDeviceInstanceID(index)
        self._joystick = ctypes.c_void_p(SDL.SDL_JoystickOpen(index))
        for trigger in (4, 5) if standard else (2, 5):
            self.set_axis(trigger, -1)

    def set(self, button, value):
        if button in SDL_AXES:
            self._set_raw_axis(SDL_AXES[button], round(value * 65535) - 32768)
        else:
            button_index = button if isinstance(button, int) else SDL_BUTTONS.index(button)
            SDL.SDL_JoystickSetVirtualButton(self._joystick, button_index, value)

    def set_axis(self, axis, value):
        self._set_raw_axis(axis, -32768 if value == -1 else round(value * 32767))

    def set_hat(self, bits, hat=0):
        SDL.SDL_JoystickSetVirtualHat(self._joystick, hat, bits)

    def press(self, button):
        self.set(button, 1)

    def release(self, button):
        self.set(button, 0)

    def tilt(self, stick, x, y):
        self._set_raw_axis(SDL_AXES[stick], round(x * 32767))
        self._set_raw_axis(SDL_AXES[stick] + 1, round(y * 32767))

    def unplug(self):
        instances = [
            SDL.SDL_JoystickGetDeviceInstanceID(index) for index in range(SDL.SDL_NumJoysticks())
        ]
        SDL.SDL_JoystickDetachVirtual(instances.index(self._instance))

    def _set_raw_axis(self, axis, value):
        SDL.SDL_JoystickSetVirtualAxis(self._joystick, axis, value)


class DesktopDriver:
    """Runs the instrumented game's controls in a window, with the same methods as `GamePage`."""

    def __init__(self, run_async, project_directory):
        self.run_async = run_async
        self._project_directory = project_directory
        self.keyboard = VirtualKeyboard()
        self.mouse = VirtualMouse()
        self._exit_stack = AsyncExitStack()
        self._pads = []  # Keeps the rumble callbacks alive until SDL quits.

    def open_window(self, game_directory=INSTRUMENTED_GAME, url=""):
        controls = runpy.run_path(str(game_directory / "controls.py"))["Controls"]
        with (self._project_directory / "pyproject.toml").open("a") as pyproject:
            pyproject.write(f'url = "{url}"\n' if url else "")
        connection = inputframe.connect(controls)
        self.host = self.run_async(self._exit_stack.enter_async_context(connection))
        self.step()

    def close(self):
        self.run_async(self._exit_stack.aclose())

    def step(self):
        return self.run_async(self.host.next_frame()).to_data()

    def get_held_controls(self):
        self.step()
        return sorted(control.name for control in self.host.controls.raw.actuated())

    def blur(self):
        push_event(0x200, "B", 13)  # SDL_WINDOWEVENT_FOCUS_LOST

    def get_sdl_hint(self, name):
        return SDL.SDL_GetHintBoolean(name.encode(), 0)

    def plug_pad(self, *, standard=True, motors=False):
        self._pads.append(pad := VirtualPad(standard=standard, motors=motors))
        self.step()
        return pad

    def run_between_frames(self, callback):
        """Call `callback` with a function that advances the game to the next display flip.

        The function also works while the game is blocked inside `next_frame`.
        """
        step_requests, flip_signals = SimpleQueue(), SimpleQueue()

        def block_on_flip():
            flip_signals.put(None)
            if not step_requests.get(timeout=30):
                pygame.display.flip = real_flip

        def advance_to_flip():
            step_requests.put(True)
            flip_signals.get(timeout=30)

        def run_frames():
            while pygame.display.flip is block_on_flip:
                self.step()

        real_flip, pygame.display.flip = pygame.display.flip, block_on_flip
        with ThreadPoolExecutor(1) as executor:
            frame_loop = executor.submit(run_frames)
            try:
                flip_signals.get(timeout=30)
                callback(advance_to_flip)
            finally:
                step_requests.put(False)
            frame_loop.result()


@pytest.fixture
def run_async():
    """Return a function that runs an awaitable on a worker thread.

    Playwright's event loop may already be running on the main thread.
    """

    async def await_result(awaitable):
        return await awaitable

    with ThreadPoolExecutor(1) as executor:
        runner = asyncio.Runner()
        yield lambda awaitable: executor.submit(runner.run, await_result(awaitable)).result()
        executor.submit(runner.close).result()


@pytest.fixture
def unopened_desktop(run_async, tmp_path, monkeypatch):
    """Yield a `DesktopDriver` on which `open_window` has not been called."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    monkeypatch.setenv("INPUTFRAME_CONFIG_DIR", str(tmp_path / "config"))
    downloads_function = "inputframe._platforms.desktop.files.user_downloads_path"
    monkeypatch.setattr(downloads_function, lambda: tmp_path / "Downloads")
    project_directory = tmp_path / "home"
    project_directory.mkdir()
    (project_directory / "pyproject.toml").write_text(
        '[tool.inputframe]\nid = "probe"\ntitle = "Probe"\n'
    )
    monkeypatch.setattr(
        sys.modules["__main__"], "__file__", str(project_directory / "main.py"), raising=False
    )
    desktop = DesktopDriver(run_async, project_directory)
    yield desktop
    desktop.close()


@pytest.fixture
def desktop(unopened_desktop):
    unopened_desktop.open_window()
    return unopened_desktop
