"""An unchanged pygame game that depends on input, `random`, clocks, a timer and a saved file."""

import random
import sys
import time
from pathlib import Path

import pygame

pygame.init()
screen = pygame.display.set_mode((160, 120))
clock = pygame.time.Clock()
save_path = Path("jumps.txt")
player = pygame.Rect(70, 100, 20, 10)
state = {"frames": 0, "ticks": 0, "timers": 0, "events": [], "text": ""}
state["jumps"] = int(save_path.read_text()) if save_path.exists() else 0
stars = [(random.randrange(160), random.randrange(90)) for _ in range(20)]
start_time = time.time()
pygame.time.set_timer(pygame.USEREVENT, 250)


def run_frame():
    for event in pygame.event.get():
        if event.type == pygame.USEREVENT:
            state["timers"] += 1
        elif event.type == pygame.TEXTINPUT:
            state["text"] += event.text
        elif event.type == pygame.MOUSEBUTTONDOWN:
            state["events"].append([event.button, *event.pos])
        elif event.type == pygame.KEYDOWN:
            state["events"].append(pygame.key.name(event.key))
            if event.key == pygame.K_ESCAPE:
                sys.exit()
            if event.key == pygame.K_SPACE:
                state["jumps"] += 1
                save_path.write_text(str(state["jumps"]))
    keys = pygame.key.get_pressed()
    player.x += keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
    state["frames"] += 1
    state["ticks"] = pygame.time.get_ticks()
    state["seconds"] = round(time.time() - start_time, 3)
    screen.fill("#203050")
    for star in stars:
        screen.set_at(star, "white")
    pygame.draw.rect(screen, "orange", player)
    screen.fill("green", (0, 0, state["ticks"] // 10, 4))
    pygame.display.flip()


while True:
    run_frame()
    clock.tick(60)
