"""A seeded property test of two players' rebinds, which checks each state by pressing controls."""

import asyncio
import random
from contextlib import suppress

import pytest

from inputframe import (
    ControlScheme,
    DeviceType,
    Input,
    InputFrame,
    Keeper,
    MemoryStore,
    Players,
    RebindError,
    RebindState,
    Resolution,
    axis,
    bind,
    button,
    opposites,
)

KEYS = [f"<Keyboard>/{key}" for key in "adwerjliopxyz"]
PAD_BUTTONS = ["dpad/left", "dpad/right", "south", "west", "north", "east", "leftShoulder"]
SCHEMES = [
    ControlScheme("Left", (DeviceType.KEYBOARD,)),
    ControlScheme("Right", (DeviceType.KEYBOARD,)),
    ControlScheme("Gamepad", (DeviceType.GAMEPAD,)),
]
EFFECTS = {"left", "right", "jump", "use", "revive", "honk"}
OPERATION_COUNT = 30


def bind_schemes(left_key, right_key, pad_button):
    return (
        bind(f"<Keyboard>/{left_key}", schemes="Left"),
        bind(f"<Keyboard>/{right_key}", schemes="Right"),
        bind(f"<Gamepad>/{pad_button}", schemes="Gamepad"),
    )


class Controls(InputFrame, schemes=SCHEMES):
    run = axis(
        opposites("<Keyboard>/a", "<Keyboard>/d", schemes="Left"),
        opposites("<Keyboard>/j", "<Keyboard>/l", schemes="Right"),
        opposites("<Gamepad>/dpad/left", "<Gamepad>/dpad/right", schemes="Gamepad"),
        secondary=True,
    )
    jump = button(*bind_schemes("w", "i", "south"), secondary=True)
    use = button(*bind_schemes("e", "o", "west"), secondary=True)
    revive = button(*bind_schemes("e", "o", "west"), linked_to="Use")
    honk = button(*bind_schemes("r", "p", "north"), map="Car")


def list_paths(scheme, index):
    return [f"<Gamepad>{index + 1}/{name}" for name in PAD_BUTTONS] if scheme == "Gamepad" else KEYS


class TwoPlayerGame:
    """Players with `schemes`, whose settings are loaded from `store`."""

    def __init__(self, schemes, store):
        self.schemes = schemes
        self.controls = Input(Controls)
        self.notices = []
        self.keeper = Keeper(self.controls.bindings, store, self.notices.append)
        asyncio.run(self.keeper.load())
        self.players = Players(self.controls, limit=2)
        self.controls.restrict(schemes[0])
        self.players.add(pad=2 if schemes[1] == "Gamepad" else None, scheme=schemes[1])

    def press_control(self, path):
        """Tap `path`, and return each player's frame of the press."""
        self.controls.submit(path, 1)
        self.controls.update(0.1)
        frames = [player.frame for player in self.players]
        self.controls.submit(path, 0)
        self.controls.update(0.1)
        return frames

    def read_effects(self):
        """Return a table for each player of the effects of each control that has any."""
        tables = [{}, {}]
        paths = {*list_paths(self.schemes[0], 0), *list_paths(self.schemes[1], 1)}
        for path in sorted(paths):
            for table, frame in zip(tables, self.press_control(path), strict=True):
                effects = {name for name in ("jump", "use", "revive", "honk") if frame[name].held}
                effects |= {-1: {"left"}, 0: set(), 1: {"right"}}[frame.run]
                if effects:
                    table[path] = effects
        return tables

    def apply_random_operation(self, rng, index):
        player = self.players[index]
        row = rng.choice(player.bindings.rows())
        binding = rng.choice([row.binding, row.secondary or row.binding])
        path = rng.choice(list_paths(self.schemes[index], index))
        resolution = rng.choice(list(Resolution))
        operation = rng.choices(["capture", "override", "clear", "reset"], [5, 5, 2, 1])[0]
        if operation == "capture":
            rebind = player.rebind(binding, confirm_overlaps=True)
            self.press_control(path)
            if rebind.state is RebindState.CONFLICT:
                rebind.resolve(resolution) if rng.random() < 0.9 else rebind.cancel()
            if rebind.state is RebindState.OVERLAP:
                rng.choice([rebind.confirm, rebind.cancel])()
            assert rebind.state in ("done", "cancelled", "refused")
            assert rebind.message
        elif operation == "reset":
            player.bindings.reset(rng.choice([binding, binding.action, None]))
        else:
            new_path = None if operation == "clear" else path.replace(f">{index + 1}", ">")
            with suppress(RebindError):
                player.bindings.override(binding, new_path, resolution=resolution)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    "schemes", [("Left", "Right"), ("Left", "Gamepad"), ("Gamepad", "Gamepad")], ids="+".join
)
def test_no_action_is_unbound_and_no_control_drives_two_players(schemes, seed):
    rng, store = random.Random(seed), MemoryStore()
    game = TwoPlayerGame(schemes, store)
    tables = game.read_effects()
    change_count = 0
    for _ in range(OPERATION_COUNT):
        index, previous_tables = rng.randrange(2), tables
        game.apply_random_operation(rng, index)
        tables = game.read_effects()
        change_count += tables != previous_tables
        assert [set().union(*table.values()) for table in tables] == [EFFECTS, EFFECTS]
        assert tables[0].keys().isdisjoint(tables[1])
        if "Gamepad" in schemes:
            assert tables[1 - index] == previous_tables[1 - index]
        if rng.random() < 0.15:
            asyncio.run(game.keeper.save())
            game = TwoPlayerGame(schemes, store)
            assert (game.read_effects(), game.notices) == (tables, [])
    assert change_count > 3
