"""The palette, the sprites and the panels."""

INK, SLATE, MIST, CREAM, GOLD = "#14152b", "#33385e", "#9aa5ce", "#fff4dc", "#ffd35c"
PLAYER_COLORS = ("#ff8f70", "#6fe0d0")
PLAYER_SIZE = (8, 10)
#: `#` is the player's color, `o` is cream and `x` is ink.
_PLAYER_ROWS = (
    ".#....#.",
    ".##..##.",
    ".######.",
    "#ox##ox#",
    "########",
    ".##xx##.",
    "..####..",
    ".#oooo#.",
    ".#oooo#.",
    ".##..##.",
)


def draw_pixels(screen, rows, position, colors, scale=1):
    """Draw each character of `rows` that is a key of `colors`, as a square of `scale` pixels."""
    left, top = position
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            if character in colors:
                screen.fill(colors[character], (left + x * scale, top + y * scale, scale, scale))


def draw_player(screen, index, position, scale=1):
    colors = {"#": PLAYER_COLORS[index], "o": CREAM, "x": INK}
    draw_pixels(screen, _PLAYER_ROWS, position, colors, scale)


def draw_panel(screen, rect, fill_color, border_color):
    """Draw `rect` with a border of one pixel, and without its corner pixels."""
    screen.fill(border_color, rect.inflate(-2, 0))
    screen.fill(border_color, rect.inflate(0, -2))
    screen.fill(fill_color, rect.inflate(-2, -2))
