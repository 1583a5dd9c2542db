"""Two players at one keyboard catch fireflies. The game draws its own rebinding menu, in French."""

import asyncio

import pygame
from controls import Controls, MenuControls
from meadow import SIZE, Meadow
from menu import RebindingMenu
from menu_view import draw_menu

from inputframe import Players, connect


async def run_menu(host, menu, screen, meadow):
    with host.controls.lend(MenuControls) as menu_input:
        announced_text = ""
        while not menu.is_closed:
            meadow.draw_scenery(screen)
            draw_menu(screen, menu, menu_input)
            pygame.display.flip()
            await host.next_frame()
            menu.handle_input(menu_input.frame)
            if (text := menu.describe_state()) != announced_text:
                announced_text = text
                host.announce(text)


async def main():
    pygame.init()
    pygame.display.set_caption("Lucioles")
    screen = pygame.display.set_mode(SIZE, pygame.SCALED)

    # Without `language`, each player gets the catalog of their browser's language.
    async with connect(Controls, language="fr") as host:
        players = Players(host.controls, limit=2)
        players[0].restrict("Left")
        players.add(scheme="Right")
        meadow = Meadow(host.seed)
        host.expose(state=meadow.get_state)
        while True:
            if (await host.next_frame()).menu.pressed:
                await run_menu(host, RebindingMenu(players), screen, meadow)
            meadow.advance_frame([player.frame for player in players], host.dt)
            meadow.draw_frame(screen, players)
            pygame.display.flip()


asyncio.run(main())
