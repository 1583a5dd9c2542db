"""Posts the events that come from the page, as opposed to those that the game posts itself."""

import pygame

#: SDL's own function. What the game posts bypasses SDL's queue, and so is not recorded.
post_external_event = pygame.event.post
