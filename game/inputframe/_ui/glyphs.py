"""Draws prompts: key caps, mouse buttons and each pad family's buttons."""

from collections.abc import Callable

from inputframe._model.controls import AXIS_HALVES, HALVES, DeviceType, get_traits
from inputframe._model.labels import PadFamily
from inputframe._platform_api.drawing.painter import Color, Painter
from inputframe._rebind.prompts import ControlGlyph, InputPrompt
from inputframe._ui.theme import DEFAULT_THEME, Theme

# Glyphs are drawn 24 units high, centered on the origin, and then scaled.
_HEIGHT = 24
_GAP = 3
_PLUS_SIGN_WIDTH = 14
_FACE_DIRECTIONS = {
    "buttonSouth": "down",
    "buttonEast": "right",
    "buttonWest": "left",
    "buttonNorth": "up",
}
_XBOX_COLORS = {"down": "#6fd66f", "right": "#ff7a70", "left": "#6cb4ff", "up": "#ffd84d"}
_GlyphRenderer = Callable[[Painter, ControlGlyph, Theme], None]


def measure_prompt_width(painter: Painter, prompt: InputPrompt, size: float = 24) -> float:
    """Return the width at which `draw_prompt` draws `prompt` with `painter` at height `size`."""
    total_gap = max(len(prompt.glyphs) - 1, 0) * (_PLUS_SIGN_WIDTH if prompt.is_chord else _GAP)
    return (
        (sum(_measure_glyph(painter, glyph) for glyph in prompt.glyphs) + total_gap)
        * size
        / _HEIGHT
    )


def draw_prompt(
    painter: Painter,
    prompt: InputPrompt,
    x: float,
    y: float,
    size: float = 24,
    theme: Theme = DEFAULT_THEME,
) -> float:
    """Draw `prompt` with `painter` in the colors of `theme`, and return the drawn width.

    `x` is the left edge, `y` is the vertical center, and `size` is the height.
    """
    scale = size / _HEIGHT
    left = 0.0
    for index, glyph in enumerate(prompt.glyphs):
        if index and prompt.is_chord:
            center_x = x + (left + _PLUS_SIGN_WIDTH / 2) * scale
            painter.text("+", center_x, y, theme.text, size=size * 0.6, align="center")
            left += _PLUS_SIGN_WIDTH
        elif index:
            left += _GAP
        width = _measure_glyph(painter, glyph)
        painter.push(x + (left + width / 2) * scale, y, scale=scale)
        draw_glyph = _find_icon_renderer(glyph) or _draw_labeled_button
        draw_glyph(painter, glyph, theme)
        painter.pop()
        left += width
    return left * scale


def _measure_glyph(painter: Painter, glyph: ControlGlyph) -> float:
    if _find_icon_renderer(glyph):
        return _HEIGHT
    return max(painter.text_width(glyph.label, size=13, bold=True) + 13, _HEIGHT)


def has_icon(glyph: ControlGlyph) -> bool:
    """Return whether `glyph` is drawn as an icon instead of as its text label."""
    return _find_icon_renderer(glyph) is not None


def _find_icon_renderer(glyph: ControlGlyph) -> _GlyphRenderer | None:
    device, name, _ = glyph.control
    if device is DeviceType.KEYBOARD:
        return _draw_arrow_key if name.endswith("Arrow") else None
    if device is DeviceType.MOUSE:
        return None if name in ("backButton", "forwardButton") else _draw_mouse
    if device is DeviceType.TOUCHSCREEN:
        return None
    if name in _FACE_DIRECTIONS:
        return _draw_face_button
    parent_name = name.partition("/")[0]
    if parent_name in ("dpad", "hat"):
        return _draw_dpad
    return _draw_stick if parent_name.lower().endswith("stick") else None


def _draw_labeled_button(painter: Painter, glyph: ControlGlyph, theme: Theme) -> None:
    width = _measure_glyph(painter, glyph)
    if glyph.control.device is DeviceType.KEYBOARD:
        _draw_keycap(painter, width, theme)
        painter.text(glyph.label, 0, -1, theme.on_key, size=13, align="center", bold=True)
    else:
        radius = 5 if glyph.control.name.endswith("Trigger") else 10
        painter.rect(-width / 2, -10, width, 20, theme.pad, radius=radius)
        painter.rect(-width / 2, -10, width, 20, theme.key_edge, radius=radius, stroke=1.5)
        painter.text(glyph.label, 0, 0, theme.key, size=12, align="center", bold=True)


def _draw_keycap(painter: Painter, width: float, theme: Theme) -> None:
    painter.rect(-width / 2, -11, width, 23, theme.key_edge, radius=5)
    painter.rect(-width / 2, -12, width, 21, theme.key, radius=5)


def _draw_arrow_key(painter: Painter, glyph: ControlGlyph, theme: Theme) -> None:
    _draw_keycap(painter, _HEIGHT, theme)
    painter.push(0, -1.5)
    draw_arrowhead(painter, glyph.control.name.removesuffix("Arrow"), -3, 5, theme.on_key)
    painter.pop()


def _compute_offset(direction: str, forward: float, sideways: float = 0) -> tuple[float, float]:
    """Return the point `forward` units along `direction` and `sideways` units across it."""
    axis, sign = HALVES[direction]
    return (sideways, forward * sign) if axis else (forward * sign, sideways)


def draw_arrowhead(
    painter: Painter, direction: str, base: float, size: float, color: Color
) -> None:
    tip = _compute_offset(direction, base + size * 1.4)
    painter.polygon(
        (tip, _compute_offset(direction, base, size), _compute_offset(direction, base, -size)),
        color,
    )


def _get_directions(glyph: ControlGlyph) -> tuple[str, ...]:
    part = get_traits(glyph.control).part
    if not part:
        return ()
    return AXIS_HALVES.get(part, (part,))


def _draw_disc(painter: Painter, theme: Theme) -> None:
    painter.circle(0, 0, 11.5, theme.pad)
    painter.circle(0, 0, 11.25, theme.key_edge, stroke=1.5)


def _draw_face_button(painter: Painter, glyph: ControlGlyph, theme: Theme) -> None:
    _draw_disc(painter, theme)
    button_direction = _FACE_DIRECTIONS[glyph.control.name]
    if glyph.family is PadFamily.GENERIC:
        for direction in HALVES:
            is_highlighted = direction == button_direction
            painter.circle(
                *_compute_offset(direction, 5.5),
                3.2 if is_highlighted else 1.8,
                theme.accent if is_highlighted else theme.key_edge,
            )
    elif glyph.family is not PadFamily.PLAYSTATION:
        color = _XBOX_COLORS[button_direction] if glyph.family is PadFamily.XBOX else theme.key
        painter.text(glyph.label, 0, 0.5, color, size=14, align="center", bold=True)
    elif button_direction == "down":
        painter.line(-4.5, -4.5, 4.5, 4.5, "#8fb8ff", stroke=2)
        painter.line(-4.5, 4.5, 4.5, -4.5, "#8fb8ff", stroke=2)
    elif button_direction == "right":
        painter.circle(0, 0, 5.5, "#ff8585", stroke=2)
    elif button_direction == "left":
        painter.rect(-4.5, -4.5, 9, 9, "#f7a1e0", stroke=2)
    else:
        painter.polygon(((0, -6), (5.6, 4), (-5.6, 4)), "#5fe0b7", stroke=2)


def _draw_dpad(painter: Painter, glyph: ControlGlyph, theme: Theme) -> None:
    for outset, color in ((1.5, theme.key_edge), (0, theme.pad)):
        half_length, half_width = 10.5 + outset, 3.5 + outset
        painter.rect(-half_length, -half_width, 2 * half_length, 2 * half_width, color, radius=2)
        painter.rect(-half_width, -half_length, 2 * half_width, 2 * half_length, color, radius=2)
    for direction in _get_directions(glyph):
        x, y = _compute_offset(direction, 7)
        painter.rect(x - 3.5, y - 3.5, 7, 7, theme.accent, radius=1.5)


def _draw_stick(painter: Painter, glyph: ControlGlyph, theme: Theme) -> None:
    _draw_disc(painter, theme)
    directions = _get_directions(glyph)
    if not directions:
        painter.circle(0, 0, 7.5, theme.key_edge, stroke=1)
    for direction in directions:
        draw_arrowhead(painter, direction, 7, 4.2, theme.accent)
    letter = glyph.control.name[0].upper()
    painter.text(letter, 0, 0.5, theme.key, size=11, align="center", bold=True)


def _draw_mouse(painter: Painter, glyph: ControlGlyph, theme: Theme) -> None:
    name = glyph.control.name
    painter.rect(-8.5, -11.5, 17, 23, theme.pad, radius=8)
    if name in ("leftButton", "rightButton"):
        painter.push()
        painter.clip(-9 if name == "leftButton" else 0, -12, 9, 12)
        painter.rect(-8.5, -11.5, 17, 23, theme.accent, radius=8)
        painter.pop()
    painter.rect(-8.5, -11.5, 17, 23, theme.key, radius=8, stroke=1.5)
    if name.startswith("scroll/"):
        for direction in _get_directions(glyph):
            draw_arrowhead(painter, direction, 2, 4.5, theme.accent)
        painter.circle(0, 0, 1.5, theme.key)
    elif name in ("scroll", "middleButton"):
        painter.rect(-2, -8, 4, 9, theme.accent, radius=2)
    else:
        painter.line(-8, 0, 8, 0, theme.key, stroke=1.2)
        painter.line(0, -11, 0, 0, theme.key, stroke=1.2)
