"""Runs the main loop, in both the browser and the desktop."""

import asyncio

import pygame
from controls import TOUCH_CONTROLS, Controls
from hints import draw_hints
from world import COIN_RADIUS, RADIUS, WorldState

from inputframe import connect


def draw_world(screen: pygame.Surface, font: pygame.Font, world: WorldState) -> None:
    screen.fill("#16202e")
    pygame.draw.aacircle(screen, "#ffc857", world.coin, COIN_RADIUS)
    pygame.draw.aacircle(
        screen, "#ffffff" if world.dash_seconds_left else "#5fd4c0", world.player, RADIUS
    )
    screen.blit(font.render(f"Coins {world.score}", True, "#eef4f8"), (20, 20))


async def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((1280, 720))
    font = pygame.Font(None, 36)
    async with connect(Controls) as host:
        world = WorldState(host.seed, host.size)
        host.expose(state=world.get_state)
        host.set_touch_controls(TOUCH_CONTROLS)
        while not any(event.type == pygame.QUIT for event in pygame.event.get()):
            frame = await host.next_frame()
            if frame.menu.pressed:
                await host.show_controls()
            world.advance_frame(frame, host.dt, host.size)
            draw_world(screen, font, world)
            draw_hints(host)
            pygame.display.flip()


asyncio.run(main())
