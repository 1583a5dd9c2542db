"""A pygame game that handles events, flips the display and awaits `sleep(0)` itself.

The background is drawn only once.
"""

import asyncio

import pygame

from inputframe import InputFrame, TouchButton, button, connect, vector

LOGGED_EVENT_TYPES = (
    pygame.KEYDOWN,
    pygame.KEYUP,
    pygame.TEXTINPUT,
    pygame.MOUSEBUTTONDOWN,
    pygame.FINGERDOWN,
)


class Controls(InputFrame):
    jump = button("<Keyboard>/j", "<Keyboard>/space", "<Gamepad>/buttonSouth")
    fire = button("<Mouse>/leftButton")
    point = vector("<Mouse>/position")
    notify = button("<Keyboard>/f12")
    menu = button("<Keyboard>/escape", protected=True)


def describe_event(event):
    key = pygame.key.name(event.key) if "key" in event.dict else None
    detail = key or event.dict.get("text") or event.dict.get("button", "")
    return f"{pygame.event.event_name(event.type)} {detail}"


async def main():
    pygame.init()
    screen = pygame.display.set_mode((640, 360))
    screen.fill("#204080")
    state = {"frames": 0, "jumps": 0, "events": []}
    async with connect(Controls) as host:
        host.set_touch_controls([TouchButton(Controls.jump, 100, 100)])
        host.expose(state=lambda: state)
        while True:
            frame = await host.next_frame()
            state["events"] += [
                describe_event(event)
                for event in pygame.event.get()
                if event.type in LOGGED_EVENT_TYPES
            ]
            state["frames"] += 1
            state["jumps"] += frame.jump.pressed
            if frame.notify.pressed:
                host.notify("A notice")
            if frame.menu.pressed:
                await host.show_controls()
                screen.fill("#204080")
            pygame.display.update([0, 0, 1, 1] if state["frames"] > 1 else screen.get_rect())
            await asyncio.sleep(0)


asyncio.run(main())
