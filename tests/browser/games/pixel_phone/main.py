"""A 320x180 pygame game with automatically placed touch controls."""

import asyncio

import pygame

from inputframe import InputFrame, TouchArt, TouchButton, TouchDPad, button, connect, vector

BUTTON_NAMES = ("up", "down", "left", "right", "jump", "fire")


class Controls(InputFrame):
    up = button("<Keyboard>/upArrow")
    down = button("<Keyboard>/downArrow")
    left = button("<Keyboard>/leftArrow")
    right = button("<Keyboard>/rightArrow")
    jump = button("<Keyboard>/space")
    fire = button("<Keyboard>/x")
    edit = button("<Keyboard>/e")
    point = vector("<Pointer>/position")


TOUCH_CONTROLS = [
    TouchDPad(up="up", down="down", left="left", right="right"),
    TouchButton("jump"),
    TouchButton("fire", art=TouchArt("button.png", pressed="button_pressed.png")),
    TouchButton("edit", radius=22),
]


async def main():
    pygame.init()
    screen = pygame.display.set_mode((320, 180), pygame.SCALED)
    press_counts = dict.fromkeys(BUTTON_NAMES, 0)
    async with connect(Controls) as host:
        host.set_touch_controls(TOUCH_CONTROLS)
        host.expose(state=lambda: press_counts)
        while True:
            frame = await host.next_frame()
            pygame.event.get()
            for name in BUTTON_NAMES:
                press_counts[name] += frame[name].pressed
            if frame.edit.pressed:
                await host.edit_touch_controls()
            screen.fill("#5088c8")
            screen.fill("#306030", (0, 150, 320, 30))
            screen.fill("#f0e0c0", (150 + 8 * press_counts["right"], 134, 12, 16))
            pygame.display.flip()


asyncio.run(main())
