"""Fuzz targets and seed inputs. A target may raise only the error type of the parser under test."""

import json
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from inputframe import (
    WASD,
    AssetError,
    Headless,
    Input,
    InputFrame,
    MemoryStore,
    PathError,
    RecordError,
    ReplayError,
    Tunable,
    axis,
    button,
    chord,
    connect,
    load_asset,
    load_binding_lines,
    parse_path,
    play_replay,
    vector,
)
from inputframe._replay.packing import encode_base64url


class FuzzControls(InputFrame):
    move = vector(WASD, "<Gamepad>/leftStick", preferences=["dead_zone", "sensitivity"])
    dash = button("<Keyboard>/space", "<Gamepad>/buttonSouth", preferences=["toggle"])
    use = button("<Keyboard>/e")
    lift = button("<Keyboard>/e", linked_to="Use")
    save = button(chord("<Keyboard>/ctrl", "<Keyboard>/s"))
    zoom = axis("<Mouse>/scroll/y")
    menu = button("<Keyboard>/escape", protected=True)


ASSET = Input(FuzzControls).asset
PRESSED_PATHS = (
    "<Keyboard>/w",
    "<Keyboard>/space",
    "<Keyboard>/e",
    "<Gamepad>/south",
    "<Mouse>/scroll/y",
)


def exercise_input(controls):
    """Submit input to `controls` and query the prompts, to check that `controls` is usable."""
    for value in (1, 0):
        for path in PRESSED_PATHS:
            controls.submit(path, value)
        controls.submit("<Gamepad>/leftStick", (value / 2, value / 3))
        controls.update(0.3)
        json.dumps(controls.update(0.3).to_data(), allow_nan=False)
    for action in controls.asset.actions:
        controls.prompt(action)
    for scheme in controls.asset.schemes:
        controls.bindings.rows(scheme)


async def main():
    async with connect(ASSET, tunables={"speed": Tunable(1, 0, 2)}) as host:
        host.expose(state=lambda: host.controls.frame)
        while True:
            await host.next_frame()


def run_session(link="", **stored_files):
    store = MemoryStore({f"{name}.json": text for name, text in stored_files.items()})
    with Headless(main, store=store, link=link) as game:
        router = game._platform.router
        pad_slot = router.connect_pad("Pad", standard=False)
        for control in ("button1", "axis1"):
            router.submit_event(f"<Joystick>{pad_slot}/{control}", 1.0)
        game.controls.bindings.rumble = 0.5
        game.step()
        exercise_input(game.controls)
        game.link()


def fuzz_path(data):
    text, controls = data.decode(errors="replace"), Input(ASSET)
    with suppress(PathError):
        controls.interrupt(text)
    try:
        control = parse_path(text)
    except PathError:
        return
    assert parse_path(str(control)) == control
    controls.raw.read(control), controls.label(control)
    for value in (1, (1, 1)):
        with suppress(TypeError):
            controls.submit(text, value)
        controls.update(0.1)


def fuzz_processors_and_interactions(data):
    selector, text = int.from_bytes(data[:1]), data[1:].decode(errors="replace")
    controls, kind = Input(ASSET), "interactions" if selector & 2 else "processors"
    with suppress(AssetError):
        controls.bindings.configure("dash" if selector & 1 else "move", **{kind: text})
        exercise_input(controls)


def create_asset_target(suffix):
    def fuzz_asset(data):
        with tempfile.TemporaryDirectory() as directory:
            file = Path(directory, f"Game{suffix}")
            file.write_bytes(data)
            with suppress(AssetError):
                exercise_input(Input(load_asset(file)))

    return fuzz_asset


def fuzz_bindings(data):
    controls, text = Input(ASSET), data.decode(errors="replace")
    try:
        controls.load_bindings(text)
    except RecordError:
        load_binding_lines(controls.bindings, text)
    exercise_input(controls)
    saved = controls.save_bindings()
    controls.load_bindings(saved)
    assert controls.save_bindings() == saved


def fuzz_link(data):
    is_record = data.startswith(b"{")
    run_session(
        f"#settings={encode_base64url(zlib.compress(data))}"
        if is_record
        else data.decode("latin-1")
    )


def fuzz_replay(data):
    with suppress(ReplayError):
        play_replay(main, b"IFR\1" + zlib.compress(data))


def create_replay_seed():
    with Headless(main) as game:
        game._platform.router.connect_pad("Pad")
        game._platform.router.set_key_labels({"w": "z"})
        game.submit("<Keyboard>/w", 1)
        game.submit("<Gamepad>/leftStick", (0.5, 0.2))
        game.step(2)
        game.blur()
        game.step()
        return zlib.decompress(game.replay()[4:])


def create_bindings_seed():
    controls = Input(ASSET)
    controls.bindings.override("dash", "<Keyboard>/e", resolution="exchange")
    return controls.save_bindings()


PART = {"isPartOfComposite": True}
UNITY_ASSET = {
    "maps": [
        {
            "name": "Player",
            "consumes": True,
            "actions": [
                {"name": "Move", "type": "Value", "expectedControlType": "Vector2"},
                {"name": "Jump", "type": "Button", "interactions": "hold"},
            ],
            "bindings": [
                {"action": "Move", "path": "2DVector(mode=1)", "isComposite": True},
                {"name": "up", "path": "<Keyboard>/w", "groups": "Keys", **PART},
                {"action": "Jump", "path": "OneModifier", "isComposite": True},
                {"name": "modifier", "path": "<Keyboard>/e", **PART},
                {"name": "binding", "path": "<Gamepad>/a", "processors": "Clamp(min=-1)", **PART},
            ],
        }
    ],
    "controlSchemes": [
        {"name": "Keys", "bindingGroup": "Keys", "devices": [{"devicePath": "<Keyboard>"}]}
    ],
}
VIXEN_ASSET = """\
name: Game
maps:
  - name: Player
    actions:
      - name: Move
        type: value
        controlType: vector2
        bindings:
          - path: <Gamepad>/leftStick
            processors: stickDeadzone(min=0.2)
      - name: Turn
        type: value
        controlType: axis
        bindings:
          - composite: axis1D
            parts:
              - part: negative
                path: <Keyboard>/w
              - part: positive
                path: <Keyboard>/e
      - name: Jump
        type: button
        bindings:
          - path: <Keyboard>/space
            interactions: hold(duration=0.2)
"""
PREFERENCES = '{"preferences":{"Player/Move:dead_zone":0.2,"glyphs":"xbox","rumble":1}}'
PADS = '{"pads":{"0000:Pad":{"buttonSouth":["button1",0,1],"leftStick/right":["axis1",0,1]}}}'
TARGETS = {
    "path": (
        fuzz_path,
        ["<Gamepad>2/leftStick/x", "*/{Submit}", "<Keyboard>/#(a)", "<Touch>/touch1"],
    ),
    "steps": (
        fuzz_processors_and_interactions,
        [
            "0scale(x=2,y=3);clamp(min=0,max=1),curve(exponent=2)",
            "1normalize(min=0,max=1,zero=0),axisDeadzone(min=0.1)",
            "3hold(duration=1,pressPoint=0.2),multiTap(tapCount=2)",
            "2repeat(delay=1,rate=2),buffer",
        ],
    ),
    "unity": (create_asset_target(".inputactions"), [json.dumps(UNITY_ASSET)]),
    "vixen": (create_asset_target(".vxinput"), [VIXEN_ASSET]),
    "bindings": (fuzz_bindings, [create_bindings_seed(), "Player/Move[0][1]=<Keyboard>/x\n"]),
    "preferences": (
        lambda data: run_session(preferences=data.decode(errors="replace")),
        [PREFERENCES],
    ),
    "pads": (lambda data: run_session(pads=data.decode(errors="replace")), [PADS]),
    "link": (
        fuzz_link,
        [
            "#seed=1&tune.speed=1.5&settings=eJw&replay=SUZS",
            f'{{"files":{{"bindings.json":{create_bindings_seed()},"preferences.json":{PREFERENCES}}}}}',
        ],
    ),
    "replay": (fuzz_replay, [create_replay_seed()]),
}


def get_seeds(name):
    return [seed.encode() if isinstance(seed, str) else seed for seed in TARGETS[name][1]]
