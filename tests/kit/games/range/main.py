"""A game that exposes each device's input, for comparing the browser and headless drivers."""

import asyncio

import inputframe


class AllDeviceControls(inputframe.InputFrame):
    jump = inputframe.button("<Keyboard>/space", "<Gamepad>/buttonSouth", "<Mouse>/rightButton")
    walk = inputframe.button("<Keyboard>/w", "<Keyboard>/1", "<Keyboard>/leftShift")
    rebind = inputframe.button("<Keyboard>/r")
    share = inputframe.button("<Gamepad>/select")
    crash = inputframe.button("<Keyboard>/x")
    aim = inputframe.vector("<Gamepad>/rightStick")
    point = inputframe.vector("<Mouse>/position")
    scroll = inputframe.vector("<Mouse>/scroll")
    first = inputframe.vector("<Touchscreen>/touch0/position")
    second = inputframe.button("<Touchscreen>/touch1/press")


async def main():
    async with inputframe.connect(AllDeviceControls) as host:
        state = {"jumps": 0, "seed": host.seed}
        host.expose(state=lambda: state)
        while True:
            frame = await host.next_frame()
            host.painter.text(f"Jumps: {state['jumps']}", 20, 20, "#ffffff")
            if frame.jump.pressed:
                state["jumps"] += 1
                host.controls.rumble(1, 0.5, 0.25)
            if frame.rebind.pressed:
                host.controls.bindings.override(AllDeviceControls.rebind, "<Keyboard>/j")
            if frame.share.pressed:
                host.share()
            if frame.crash.pressed:
                raise RuntimeError("injected failure")


asyncio.run(main())
