"""A font of capitals that are five pixels high, with the accents of French."""

import unicodedata
from functools import lru_cache

import pygame
from pixel_art import draw_pixels

#: The rows of each glyph, separated by spaces.
_GLYPHS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "##. ..# .#. #.. ###",
    "3": "##. ..# .#. ..# ##.",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ##. ..# ##.",
    "6": ".## #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ##.",
    " ": ".. .. .. .. ..",
    ".": ". . . . #",
    ",": ".. .. .. .# #.",
    ":": ". # . # .",
    ";": ".. .# .. .# #.",
    "'": "# # . . .",
    "!": "# # # . #",
    "?": "##. ..# .#. ... .#.",
    "-": "... ... ### ... ...",
    "+": "... .#. ### .#. ...",
    "=": "... ### ... ### ...",
    "*": "#.# .#. #.# ... ...",
    "/": "..# ..# .#. #.. #..",
    "\\": "#.. #.. .#. ..# ..#",
    "(": ".# #. #. #. .#",
    ")": "#. .# .# .# #.",
    "[": "## #. #. #. ##",
    "]": "## .# .# .# ##",
    "<": "..# .#. #.. .#. ..#",
    "^": ".#. #.# ... ... ...",
    "`": "#. .# .. .. ..",
    "$": ".## ##. .#. .## ##.",
    "&": ".#.. #.#. .#.. #.#. .#.#",
    '"': "#.# #.# ... ... ...",
    "_": "... ... ... ... ###",
}
#: For each combining character: its y offset from the top of a capital, and its rows.
_ACCENTS = {
    "\u0300": (-3, "#.. .#."),
    "\u0301": (-3, "..# .#."),
    "\u0302": (-3, ".#. #.#"),
    "\u0308": (-2, "#.#"),
    "\u0327": (5, ".#."),
}
_ASCENT = 3
_LINE_HEIGHT = 9


def draw_text(screen, text, position, color, *, scale=1, is_centered=False):
    """Draw `text` with the top of its capitals at `position`."""
    image = _render_text(text, color, scale)
    x, y = position
    screen.blit(image, (x - image.get_width() // 2 if is_centered else x, y - _ASCENT * scale))


def wrap_text(text, max_width):
    lines = []
    for word in filter(None, text.split(" ")):
        if lines and _arrange_glyphs(f"{lines[-1]} {word}")[1] <= max_width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=256)
def _render_text(text, color, scale):
    glyphs, width = _arrange_glyphs(text)
    image = pygame.Surface((width * scale, _LINE_HEIGHT * scale), pygame.SRCALPHA)
    for x, y, rows in glyphs:
        draw_pixels(image, rows.split(), (x * scale, (y + _ASCENT) * scale), {"#": color}, scale)
    return image


@lru_cache(maxsize=256)
def _arrange_glyphs(text):
    """Return `(x, y, rows)` for each glyph and accent of `text`, and the width of `text`."""
    glyphs, glyph_x, width = [], 0, 0
    for character in unicodedata.normalize("NFKD", text.upper().replace("\u2019", "'")):
        if character in _ACCENTS:
            glyphs.append((glyph_x, *_ACCENTS[character]))
        else:
            rows = _GLYPHS.get(character, _GLYPHS["?"])
            glyphs.append((width, 0, rows))
            glyph_x, width = width, width + rows.index(" ") + 1
    return glyphs, width
