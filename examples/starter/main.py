"""Runs the main loop, in both the browser and the desktop."""

import asyncio

from controls import TOUCH_CONTROLS, Controls
from hints import draw_hints
from world import COIN_RADIUS, RADIUS, WorldState

from inputframe import Painter, connect


def draw_world(painter: Painter, world: WorldState) -> None:
    painter.clear("#16202e")
    painter.circle(*world.coin, COIN_RADIUS, "#ffc857")
    painter.circle(*world.player, RADIUS, "#ffffff" if world.dash_seconds_left else "#5fd4c0")
    painter.text(f"Coins {world.score}", 20, 32, "#eef4f8", size=24, bold=True)


async def main() -> None:
    async with connect(Controls) as host:
        world = WorldState(host.seed, host.size)
        host.expose(state=world.get_state)
        host.set_touch_controls(TOUCH_CONTROLS)
        while True:
            frame = await host.next_frame()
            if frame.menu.pressed:
                await host.show_controls()
            world.advance_frame(frame, host.dt, host.size)
            draw_world(host.painter, world)
            draw_hints(host)


asyncio.run(main())
