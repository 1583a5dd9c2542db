"""Defines `GameState`, which updates and draws the falling stars and the basket."""

import random

import pygame

SIZE = WIDTH, HEIGHT = 960, 540


class GameState:
    """The stars, basket and score. `advance_frame` assumes 60 frames per second."""

    def __init__(self, seed=None):
        self.random = random.Random(seed)
        self.basket = pygame.FRect(WIDTH / 2 - 60, HEIGHT - 70, 120, 22)
        self.stars = []
        self.score = 0
        self.star_image = pygame.image.load("assets/star.png").convert_alpha()
        self.chime = pygame.mixer.Sound("assets/chime.wav") if pygame.mixer.get_init() else None
        self.font = pygame.font.Font(None, 32)

    def spawn_star(self, x=None):
        x = self.random.randrange(40, WIDTH - 40) if x is None else x
        self.stars.append(self.star_image.get_frect(midbottom=(x, 0)))

    def advance_frame(self, direction):
        self.basket.x = min(max(self.basket.x + 9 * direction, 0), WIDTH - self.basket.width)
        for star in self.stars:
            star.y += 4
        caught_stars = self.basket.collideobjectsall(self.stars)
        self.stars = [star for star in self.stars if star not in caught_stars and star.top < HEIGHT]
        self.score += len(caught_stars)
        if caught_stars and self.chime:
            self.chime.play()

    def draw_frame(self, screen, best_score):
        screen.fill("#16203a")
        for star in self.stars:
            screen.blit(self.star_image, star)
        pygame.draw.rect(screen, "#5fd4c0", self.basket, border_radius=8)
        screen.blit(
            self.font.render(f"Stars {self.score}    Best {best_score}", True, "white"), (20, 18)
        )
