"""The latency benchmark's game, with one action per device."""

import asyncio

from inputframe import InputFrame, button, connect


class LatencyControls(InputFrame):
    """One action per device, named as in the results table."""

    key = button("<Keyboard>/space")
    mouse = button("<Mouse>/leftButton")
    wheel = button("<Mouse>/scroll/down")
    touch = button("<Touchscreen>/touch0/press")
    gamepad = button("<Gamepad>/buttonSouth")


async def main() -> None:
    """Call `host.next_frame` in an infinite loop."""
    async with connect(LatencyControls) as host:
        while True:
            await host.next_frame()


asyncio.run(main())
