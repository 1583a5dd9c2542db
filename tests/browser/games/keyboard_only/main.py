"""A blocking game that knows only pygame's keyboard and mouse, and reports what it receives."""

import json
import sys

import pygame

pygame.init()
screen = pygame.display.set_mode((320, 180), pygame.SCALED)
clock = pygame.time.Clock()
KEY_NAMES = {pygame.K_LEFT: "left", pygame.K_RIGHT: "right", pygame.K_SPACE: "space"}
OTHER_KEY_NAMES = {pygame.K_x: "x", pygame.K_p: "p"}
state = {"frames": 0, "events": [], "text": "", "longest_tick": 0}


def publish_state():
    if sys.platform == "emscripten":
        import js

        js.gameState = json.dumps(state)


def read_input():
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key:
            sign = "+" if event.type == pygame.KEYDOWN else "-"
            state["events"].append(sign + pygame.key.name(event.key))
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            sign = "+" if event.type == pygame.MOUSEBUTTONDOWN else "-"
            state["events"].append(f"{sign}mouse{event.button}")
        if event.type == pygame.KEYDOWN:
            state["text"] += event.unicode
    keys = pygame.key.get_pressed()
    state["held"] = [name for key, name in (KEY_NAMES | OTHER_KEY_NAMES).items() if keys[key]]
    state["pointer"] = pygame.mouse.get_pos()
    state["frames"] += 1


while True:
    read_input()
    publish_state()
    screen.fill("#305070")
    pygame.display.flip()
    state["longest_tick"] = max(state["longest_tick"], clock.tick(60))
