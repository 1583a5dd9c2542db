"""The game that wrote the version 1 fixtures. No `id` is set, so the id is the directory name."""

import asyncio
import json
import random

from inputframe import WASD, InputFrame, Tunable, button, connect, vector

TUNABLES = {"harvest": Tunable(2, 1, 9), "speed": Tunable(30.0, 1.0, 90.0)}


class Controls(InputFrame):
    move = vector(WASD, "<Gamepad>/leftStick", preferences=["invert_x"])
    pick = button("<Keyboard>/space", "<Keyboard>/enter", "<Gamepad>/buttonSouth")
    climb = button("<Keyboard>/c", interactions="hold(duration=1)")


async def main():
    async with connect(Controls, tunables=TUNABLES) as host:
        generator = random.Random(host.seed)
        save = json.loads(await host.store.read("basket.json") or '{"apples": 0, "owner": ""}')
        state = {**save, "x": 0.0, "climbs": 0, "rumble": host.controls.bindings.rumble}
        host.expose(state=lambda: state)
        while True:
            frame = await host.next_frame()
            state["x"] += frame.move.x * host.tunables["speed"] * host.dt
            state["climbs"] += frame.climb.performed
            state["scheme"] = frame.scheme
            if frame.pick.pressed:
                state["apples"] += generator.randint(1, 3) * host.tunables["harvest"]
                save["apples"] = state["apples"]
                await host.store.write("basket.json", json.dumps(save, ensure_ascii=False))
            host.painter.clear("#203020")


asyncio.run(main())
