"""Driftlands' input layer without the simulation, and a plain polling loop as a baseline."""

import asyncio
from pathlib import Path

import js
from pyodide.ffi import create_proxy

import inputframe
from driftlands.camera import FollowCamera
from driftlands.data import load_rules
from driftlands.input.adapter import InputAdapter, InputContext
from driftlands.input.controls import Controls
from driftlands.world import WorldState
from inputframe._model.plain_data import convert_to_plain_data
from inputframe._replay.recorder import ReplayRecorder

KEY_CODES = (
    "KeyW",
    "KeyA",
    "KeyS",
    "KeyD",
    "Space",
    "KeyE",
    "Tab",
    "KeyB",
    "Escape",
    "KeyQ",
    "KeyR",
)
navigator = js.navigator
keys_down = js.Set.new()


def poll_devices() -> None:
    """Read Driftlands' bound controls through JavaScript proxies, and discard the values."""
    pad = navigator.getGamepads()[0]
    _ = [button.value for button in pad.buttons], list(pad.axes)
    _ = [keys_down.has(code) for code in KEY_CODES]


async def main() -> None:
    js.window.pollThroughProxies = create_proxy(poll_devices)
    rules = load_rules(overrides_directory=Path("data-overrides"))
    async with inputframe.connect(Controls) as host:
        adapter = InputAdapter(host.controls, rules.input)
        adapter.set_context(InputContext.WORLD)
        recorder = ReplayRecorder(host.__wrapped__.platform, host.__wrapped__.player.system, {}, {})

        world = WorldState(7, rules)

        def record_frames(count: int, with_state: bool) -> None:
            """Record `count` frames to a separate event log, with game state if `with_state`."""
            recorder.get_state = lambda: (
                convert_to_plain_data(world.get_summary()) if with_state else None
            )
            stick = (0.5, 0.25)
            for _ in range(count):
                recorder.end_frame()
                recorder.event_log.append_numbers((2, *stick))
                recorder.begin_frame(0.016)

        js.window.recordFrames = create_proxy(record_frames)
        player_position = inputframe.Vec2()
        camera = FollowCamera(player_position, host.size)
        host.expose(frame=lambda: adapter.current_snapshot)
        while True:
            await host.next_frame()
            adapter.update_snapshot(player_position, camera)


asyncio.run(main())
