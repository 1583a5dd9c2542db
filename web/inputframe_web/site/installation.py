"""Creates the web app manifest and the icon with which a site is installed to a home screen."""

import io
import json
import os

from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.resources import get_bundled_path
from inputframe_web.source.game import GameSource

APP_MANIFEST_URL = "app.webmanifest"
_ICON_PIXELS = 512
#: The value of `--background` in static/page.css.
_BACKGROUND_COLOR = "#0b1622"


def create_app_files(game: GameSource, icon: bytes) -> tuple[str, dict[str, bytes]]:
    """Return the URL of the enlarged `icon`, and that icon and the manifest of `game` by URL."""
    large_icon = get_or_create_entry("icons", compute_digest(icon), lambda: _enlarge_icon(icon))
    icon_url = f"app-icon-{compute_digest(large_icon)}.png"
    manifest = {
        "name": game.info.title,
        "description": game.info.description,
        "start_url": "index.html",  # Not every host serves a directory's index.
        "display": "fullscreen",
        "background_color": _BACKGROUND_COLOR,
        "theme_color": _BACKGROUND_COLOR,
        "icons": [{"src": icon_url, "sizes": f"{_ICON_PIXELS}x{_ICON_PIXELS}"}],
    }
    return icon_url, {icon_url: large_icon, APP_MANIFEST_URL: json.dumps(manifest).encode()}


def _enlarge_icon(icon: bytes) -> bytes:
    """Return a square PNG of the image `icon`, or of the default icon if pygame cannot read it."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    try:
        image = pygame.image.load(io.BytesIO(icon))
    except pygame.error:
        image = pygame.image.load(get_bundled_path("static/favicon.png"))
    square = pygame.Surface([max(image.size)] * 2, pygame.SRCALPHA)
    square.blit(image, image.get_rect(center=square.get_rect().center))
    # A small icon is usually pixel art, which interpolation would blur.
    is_small = 4 * square.width <= _ICON_PIXELS
    scale = pygame.transform.scale if is_small else pygame.transform.smoothscale
    output = io.BytesIO()
    pygame.image.save(scale(square, (_ICON_PIXELS, _ICON_PIXELS)), output, "icon.png")
    return output.getvalue()
