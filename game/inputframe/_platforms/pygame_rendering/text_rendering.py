"""Text rendering with pygame, matching the font sizes and widths of a canvas."""

from functools import cache, lru_cache

import pygame

from inputframe._platforms.pygame_rendering.sprites import premultiply_alpha

# Metric-compatible families, which the canvas painter also requests.
_FAMILIES = ("arial", "helvetica", "liberationsans", "arimo")
# Fallbacks for characters that those families lack, such as IME input.
_FALLBACK_FAMILIES = (
    *("notosanscjksc", "notosanscjkjp", "wenquanyimicrohei", "wenquanyizenhei"),
    *("notosansjp", "ipagothic", "ipapgothic", "takaogothic", "hiraginosans", "meiryo", "msgothic"),
    *("microsoftyahei", "yugothic", "malgungothic", "arialunicodems", "dejavusans"),
)
_DEFAULT_FONT_SCALE = 0.6875  # pygame scales its default font by this factor.
# Hinting changes the width of small text, so text is measured and rendered large, then scaled.
_MEASURING_SIZE = 256
_RENDER_SIZES = (48, 96, 256)
_NONCHARACTER = "\ufdd0"


@lru_cache(1024)
def measure_width_ems(text: str, bold: bool) -> float:
    return (
        _load_font(_MEASURING_SIZE, bold, _select_family(text)).size(_replace_unprintable(text))[0]
        / _MEASURING_SIZE
    )


def render_text(text: str, size: float, bold: bool) -> tuple[pygame.Surface, float]:
    """Return a white surface of `text` at `size` pixels per em, and the baseline's y offset.

    `bold` selects the bold font weight.
    """
    render_size = next(
        (option for option in _RENDER_SIZES if option >= 2 * size), _RENDER_SIZES[-1]
    )
    font = _load_font(render_size, bold, _select_family(text))
    oversampled = premultiply_alpha(font.render(_replace_unprintable(text), True, "white"))
    width = max(round(measure_width_ems(text, bold) * size), 1)
    height = max(round(oversampled.height * size / render_size), 1)
    baseline = font.get_ascent() * height / oversampled.height
    return pygame.transform.smoothscale(oversampled, (width, height)), baseline


def has_glyphs(text: str) -> bool:
    """Return whether one installed font has every character of `text`."""
    family = _select_family(text)
    return all(character.isascii() or _has_glyph(family, character) for character in text)


def _replace_unprintable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _select_family(text: str) -> str:
    """Return the first fallback font family with glyphs for `text`, or "" for the default font."""
    non_ascii = {character for character in _replace_unprintable(text) if not character.isascii()}
    families = (
        family
        for family in ("", *_FALLBACK_FAMILIES)
        if all(_has_glyph(family, character) for character in non_ascii)
    )
    return next(families, "")


@lru_cache(4096)
def _has_glyph(family: str, character: str) -> bool:
    if family and family not in pygame.font.get_fonts():
        return False
    # pygame has no glyph coverage query, so compare with the rendering of a missing glyph.
    font = _load_font(_RENDER_SIZES[0], False, family)
    rendered = font.render(f" {character}", True, "white")
    missing = font.render(f" {_NONCHARACTER}", True, "white")
    return pygame.image.tobytes(rendered, "RGBA") != pygame.image.tobytes(missing, "RGBA")


@cache
def _load_font(size: int, bold: bool, fallback_family: str) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    pygame.register_quit(_load_font.cache_clear)
    # For a missing family, pygame substitutes a similar font with different metrics.
    installed = [family for family in _FAMILIES if family in pygame.font.get_fonts()]
    if path := pygame.font.match_font(fallback_family or installed or "sans", bold=bold):
        return pygame.font.Font(path, size)
    return pygame.font.Font(None, round(size / _DEFAULT_FONT_SCALE))
