"""Tests for the replay viewer on the desktop."""

import os
import subprocess
import sys
from pathlib import Path

import pygame

from inputframe import Headless
from inputframe._platforms.mixer_muter import MixerMuter

# In each process, a background task presses the next keys of the list in the file `keys`.
GAME = """
import asyncio, os, pathlib
import pygame
import inputframe

class Controls(inputframe.InputFrame):
    jump = inputframe.button("<Keyboard>/space")

async def press_keys(host):
    path = pathlib.Path(__file__).with_name("keys")
    names, *later_lines = path.read_text().split("\\n")
    path.write_text("\\n".join(later_lines))
    print("started", host.seed, names, flush=True)
    while names != "quit":
        await asyncio.sleep(0.05)
        if host.__wrapped__.platform._controls.has_ended:
            for name in names.split():
                scancode = getattr(pygame, f"KSCAN_{name}")
                for kind in (pygame.KEYDOWN, pygame.KEYUP):
                    pygame.event.post(pygame.Event(kind, scancode=scancode, key=0, mod=0))
                await asyncio.sleep(0.1)
    print("is playback:", host.__wrapped__.platform.replay_header is not None)
    pygame.event.post(pygame.Event(pygame.QUIT))

async def main():
    async with inputframe.connect(Controls) as host:
        if "INPUTFRAME_LINK_FILE" in os.environ:
            task = asyncio.create_task(press_keys(host))
        while True:
            await host.next_frame()

asyncio.run(main())
"""


def test_watch_again_and_play_this_seed_restart_the_game(tmp_path):
    (tmp_path / "main.py").write_text(GAME)
    (tmp_path / "keys").write_text("RETURN\nRIGHT RETURN\nquit")
    with Headless(tmp_path, seed=7) as game:
        game.step(3)
        (tmp_path / "run.replay").write_bytes(game.replay())

    result = subprocess.run(
        [Path(sys.executable).with_name("inputframe"), "replay", "run.replay", "--desktop"],
        cwd=tmp_path,
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        capture_output=True,
        text=True,
        timeout=60,
    )

    lines = [line for line in result.stdout.splitlines() if not line.startswith("pygame")]
    assert (result.returncode, lines) == (
        0,
        ["started 7 RETURN", "started 7 RIGHT RETURN", "started 7 quit", "is playback: False"],
    ), result.stderr


def test_a_seek_mutes_the_mixer_and_then_resumes_only_long_sounds(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.init(8000, -8, 1, allowedchanges=0)
    try:
        effect, ambience = (pygame.Sound(buffer=bytes(size)).play(-1) for size in (800, 80_000))
        pygame.mixer.music.set_volume(0.5)
        muter = MixerMuter()

        muter.set_muted(True)
        muter.set_muted(True)
        assert (effect.get_volume(), ambience.get_volume()) == (0, 0)
        assert pygame.mixer.music.get_volume() == 0
        muter.set_muted(False)

        assert (effect.get_busy(), ambience.get_busy(), ambience.get_volume()) == (False, True, 1)
        assert pygame.mixer.music.get_volume() == 0.5
    finally:
        pygame.mixer.quit()
