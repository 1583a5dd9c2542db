"""Generates seeded random input. It needs no game or driver."""

import random
from collections.abc import Mapping
from typing import NamedTuple

#: The controls that are not buttons. A stick is named as in `VirtualPad.tilt`.
POINTER, WHEEL = "<Mouse>/position", "<Mouse>/scroll"
STICKS = ("<Gamepad>/leftStick", "<Gamepad>/rightStick")
_MEAN_GAP_FRAMES = 6
_HOLD_PROBABILITY = 0.4
_MAX_TAP_FRAMES, _MAX_HOLD_FRAMES = 4, 90


class TimedInput(NamedTuple):
    """One use of the control `path`, from just before the 0-based `frame` for `duration` frames."""

    frame: int
    duration: int
    path: str
    #: For the mouse, a position as fractions of the game's view. For a stick, its tilt. For the
    #: wheel, the notches to scroll.
    value: tuple[float, float] | None = None


def generate_inputs(weights: Mapping[str, float], seed: int | str, frames: int) -> list[TimedInput]:
    """Return about ten inputs for each 60 of `frames`, in order. `seed` determines them.

    `weights` has the relative frequency of each control path. Inputs of different controls overlap.
    """
    generator = random.Random(seed)
    paths = sorted(weights)
    path_weights = [weights[path] for path in paths]
    release_frames = dict.fromkeys(paths, -1)
    inputs: list[TimedInput] = []
    frame = 0
    while paths and (frame := frame + generator.randint(0, 2 * _MEAN_GAP_FRAMES)) < frames:
        [path] = generator.choices(paths, path_weights)
        if frame <= release_frames[path]:
            continue
        is_hold = generator.random() < _HOLD_PROBABILITY
        duration = generator.randint(1, _MAX_HOLD_FRAMES if is_hold else _MAX_TAP_FRAMES)
        duration = 0 if path in (POINTER, WHEEL) else duration
        release_frames[path] = frame + duration
        inputs.append(TimedInput(frame, duration, path, _generate_value(generator, path)))
    return inputs


def _generate_value(generator: random.Random, path: str) -> tuple[float, float] | None:
    if path == WHEEL:
        return 0, generator.choice((-1, 1))
    if path in STICKS:
        x, y = (generator.choice((-1, -0.5, 0, 0.5, 1)) for _ in range(2))
        return x, y
    if path.startswith("<Mouse>"):
        # Menus are mostly near the center.
        sample = generator.choice((generator.random, generator.triangular))
        return min(round(sample(), 3), 0.999), min(round(sample(), 3), 0.999)
    return None
