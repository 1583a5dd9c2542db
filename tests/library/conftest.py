import json
from inspect import isawaitable

import pytest
from hypothesis import settings

from inputframe import (
    WASD,
    ActionMap,
    Headless,
    Input,
    InputFrame,
    bind,
    button,
    connect,
    load_asset,
    vector,
)
from inputframe._platforms.pygame_compat.nested_loop import suspend_running_loop

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _suspend_playwright_loop():
    """Unset sync Playwright's running event loop, which would make `asyncio.run` raise."""
    with suspend_running_loop():
        yield


def expand_path(path):
    """Return the full control path for a short `path` such as "w" or "pad/south"."""
    device, _, name = path.partition("/")
    if path[0] in "<*":
        return path
    return f"<Keyboard>/{path}" if not name else f"<{device.replace('pad', 'Gamepad', 1)}>/{name}"


class InputDriver(Input):
    def set_control(self, path, value):
        self.submit(expand_path(path), value)
        return self

    def press_controls(self, *paths):
        for path in paths:
            self.set_control(path, 1.0)
        return self

    def release_controls(self, *paths):
        for path in paths:
            self.set_control(path, 0.0)
        return self

    def tap_control(self, path):
        return self.press_controls(path).release_controls(path)

    def step_frame(self, dt=0.01):
        return self.update(dt)

    def record_events(self, action):
        events = []
        self.on(action, started=events.append, performed=events.append, canceled=events.append)
        return events


@pytest.fixture(scope="session")
def create_input():
    """Return a factory of `InputDriver`s, from keyword actions, an asset or a frame class."""

    def create_input(source=None, maps=(), schemes=(), **actions):
        if source is None:
            source = type(InputFrame)(
                "Controls", (InputFrame,), actions, maps=maps, schemes=schemes
            )
        return InputDriver(source)

    return create_input


@pytest.fixture
def load_asset_text(tmp_path):
    def load_asset_text(text, name="Game.inputactions", **options):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return load_asset(tmp_path / name, **options)

    return load_asset_text


@pytest.fixture(scope="session")
def create_unity_json():
    """Return a function that builds a one-map Unity asset from action dicts with `bindings`."""

    def create_unity_json(*actions, schemes=()):
        bindings = [
            {
                "action": action["name"],
                **({"path": binding} if isinstance(binding, str) else binding),
            }
            for action in actions
            for binding in action.get("bindings", ())
        ]
        action_entries = [{"type": "Button", **action, "bindings": []} for action in actions]
        maps = [{"name": "Player", "actions": action_entries, "bindings": bindings}]
        return json.dumps({"name": "Game", "maps": maps, "controlSchemes": schemes}, indent=4)

    return create_unity_json


@pytest.fixture(scope="session")
def controls_class():
    """An `InputFrame` subclass that exercises every rebinding rule."""

    class RebindingControls(InputFrame, maps=[ActionMap("UI", rebindable=False)]):
        move = vector(WASD, "<Gamepad>/leftStick", preferences=["dead_zone"])
        aim = vector(
            "<Mouse>/position", "<Gamepad>/rightStick", preferences=["sensitivity", "invert_y"]
        )
        strike = button("<Mouse>/leftButton", "<Gamepad>/rightTrigger")
        dash = button("<Keyboard>/space", "<Gamepad>/buttonSouth", former_names=["Roll"])
        interact = button("<Keyboard>/e", "<Gamepad>/buttonWest")
        revive = button(
            "<Keyboard>/e", "<Gamepad>/buttonWest", linked_to="Interact", preferences=["toggle"]
        )
        menu = button("<Keyboard>/escape", "<Gamepad>/start", protected=True)
        confirm = button("<Mouse>/leftButton", "<Gamepad>/buttonSouth", map="Build")
        pick = button(
            "<Keyboard>/q",
            bind("<Mouse>/scroll/up", fixed=True),
            "<Gamepad>/leftShoulder",
            map="Build",
        )
        submit = button("*/{Submit}", map="UI")
        back = button("*/{Cancel}", map="UI", protected=True)

    return RebindingControls


@pytest.fixture
def start_headless(controls_class):
    """Return a function that starts a `Headless` game, which is closed at teardown.

    The function's `create_main(on_frame)` attribute builds a `main` that calls `on_frame(host,
    frame)`, which may be async, once per frame.
    """

    games = []

    def create_main(on_frame=lambda host, frame: None, actions=controls_class, **options):
        async def main():
            async with connect(actions, **options) as host:
                main.host = host
                while True:
                    if isawaitable(result := on_frame(host, await host.next_frame())):
                        await result

        return main

    def start_headless(main=None, **options):
        main = main or create_main()
        games.append(Headless(main, **options))
        games[-1].host = getattr(main, "host", None)
        return games[-1]

    start_headless.create_main = create_main
    yield start_headless
    for game in games:
        game.close()
