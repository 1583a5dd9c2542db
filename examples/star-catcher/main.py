"""Star Catcher for pygbag. The arrow keys move the basket, and a click spawns a star."""

import asyncio
import platform
import sys

import pygame
from sky import SIZE, GameState

IN_BROWSER = sys.platform == "emscripten"
DROP_STAR = pygame.USEREVENT


async def main():
    pygame.init()
    pygame.display.set_caption("Star Catcher")
    screen = pygame.display.set_mode(SIZE)
    clock = pygame.time.Clock()
    pygame.time.set_timer(DROP_STAR, 900)
    sky = GameState()
    best_score = 0
    if IN_BROWSER:
        platform.window.canvas.style.imageRendering = "pixelated"
        best_score = int(platform.window.localStorage.getItem("star-catcher-best") or 0)

    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == DROP_STAR:
                sky.spawn_star()
            if event.type == pygame.MOUSEBUTTONDOWN:
                sky.spawn_star(event.pos[0])
        keys = pygame.key.get_pressed()
        sky.advance_frame(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        if sky.score > best_score:
            best_score = sky.score
            if IN_BROWSER:
                platform.window.localStorage.setItem("star-catcher-best", str(best_score))
        sky.draw_frame(screen, best_score)
        pygame.display.flip()
        clock.tick(60)
        await asyncio.sleep(0)


asyncio.run(main())
