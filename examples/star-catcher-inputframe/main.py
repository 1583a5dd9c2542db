"""Star Catcher with inputframe, which adds gamepads, touch, rebinding, storage and replays."""

import asyncio

import pygame
from sky import HEIGHT, SIZE, GameState

from inputframe import ARROWS, WASD, InputFrame, TouchStick, button, connect, draw_prompt, vector

FRAMES_PER_STAR = 54


class Controls(InputFrame):
    move = vector(ARROWS, WASD, "<Gamepad>/leftStick")
    drop = button("<Mouse>/leftButton")
    point = vector("<Mouse>/position")
    menu = button("<Keyboard>/escape", "<Gamepad>/start", protected=True)


async def main():
    pygame.init()
    pygame.display.set_caption("Star Catcher")
    screen = pygame.display.set_mode(SIZE)
    clock = pygame.time.Clock()

    async with connect(Controls) as host:
        # A replay holds the seed, the store and the frames, but not pygame's events or timers.
        sky = GameState(host.seed)
        best_score = int(await host.store.read("best") or 0)
        frame_count = 0
        host.set_touch_controls([TouchStick(Controls.move, 110, -110)])
        host.expose(
            state=lambda: {"basket": sky.basket.centerx, "score": sky.score, "best": best_score}
        )

        while True:
            frame = await host.next_frame()
            for event in pygame.event.get():
                if event.type == pygame.QUIT:
                    return
            if frame.menu.pressed:
                await host.show_controls()
            frame_count += 1
            if frame_count % FRAMES_PER_STAR == 0:
                sky.spawn_star()
            if frame.drop.pressed:
                sky.spawn_star(frame.point.x)
            sky.advance_frame(frame.move.x)
            if sky.score > best_score:
                best_score = sky.score
                await host.store.write("best", str(best_score))
            sky.draw_frame(screen, best_score)
            width = draw_prompt(host.painter, host.controls.prompt(Controls.menu), 20, HEIGHT - 24)
            host.painter.text("Controls", 28 + width, HEIGHT - 24, "#9db3c4")
            pygame.display.flip()
            clock.tick(60)


asyncio.run(main())
