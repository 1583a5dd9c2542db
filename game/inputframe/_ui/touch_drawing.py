"""Draws touch controls, with the author's art or with the default shapes."""

from os import PathLike

from inputframe._model.translation import translate
from inputframe._model.vec2 import ZERO, Vec2
from inputframe._platform_api.drawing.painter import Color, ImageHandle, Painter
from inputframe._ui.theme import DEFAULT_THEME
from inputframe._ui.touch_area import Circle
from inputframe._ui.touch_layout import TouchArt, TouchDPad
from inputframe._ui.touch_widgets import DIRECTIONS, TouchWidget

_FILL = "#0d121bb0"
_OUTLINE = "#f1f4f9a0"
_KNOB_RATIO = 0.46
_FONT_SIZE = 14
#: A label that would be smaller than this on one line is split into two.
_MIN_SINGLE_LINE_SIZE = 11


class TouchRenderer:
    """Draws widgets with `painter`, and holds the images that it has loaded for them."""

    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self._images: dict[tuple[str | PathLike[str], bool], ImageHandle] = {}

    def load_art(self, art: TouchArt) -> None:
        """Load the images of `art` now, so that a missing file raises on any device."""
        for path in (art.image, art.pressed, art.knob):
            if path is not None:
                self._get_image(path, art)

    def draw_widget(self, widget: TouchWidget, circle: Circle) -> None:
        origin = widget.touch_origin if widget.is_stick else None
        self.painter.push(*(circle.center if origin is None else origin))
        if isinstance(widget.spec, TouchDPad):
            self._draw_dpad(widget, circle.radius)
        elif widget.is_stick:
            self._draw_stick(widget, circle.radius)
        else:
            self._draw_button(widget, circle.radius)
        self.painter.pop()

    def _draw_button(self, widget: TouchWidget, radius: float) -> None:
        art = widget.spec.art
        is_held = widget.touch_origin is not None
        if art:
            self._draw_base_image(art, radius, is_held=is_held)
        else:
            self._draw_key(ZERO, radius, is_held=is_held)
        if widget.spec.label or not art:
            color = DEFAULT_THEME.on_key if is_held and not art else DEFAULT_THEME.text
            self._draw_label(widget.label, ZERO, radius * 1.7, color)

    def _draw_stick(self, widget: TouchWidget, radius: float) -> None:
        painter = self.painter
        art = widget.spec.art
        is_held = widget.touch_origin is not None
        knob_center = widget.deflection * radius
        if art:
            self._draw_base_image(art, radius, is_held=is_held)
        elif len(widget.directions) == len(DIRECTIONS):
            self._draw_key(ZERO, radius, is_held=False)
        else:
            thickness = radius * (_KNOB_RATIO + 0.08)
            x, y = (radius, thickness) if "left" in widget.directions else (thickness, radius)
            painter.rect(-x, -y, 2 * x, 2 * y, _FILL, radius=thickness)
            painter.rect(-x, -y, 2 * x, 2 * y, _OUTLINE, radius=thickness, stroke=2)
            for direction in widget.directions:
                self._draw_arrow(direction, radius * 0.74, radius * 0.12, _OUTLINE)
        if art and art.knob is not None:
            self._draw_image(art.knob, art, radius, knob_center)
            return
        color = DEFAULT_THEME.accent if is_held else DEFAULT_THEME.key
        painter.circle(*knob_center, radius * _KNOB_RATIO, color)
        self._draw_label(widget.label, knob_center, radius * 0.8, DEFAULT_THEME.on_key)

    def _draw_dpad(self, widget: TouchWidget, radius: float) -> None:
        if widget.spec.art:
            self._draw_dpad_art(widget, widget.spec.art, radius)
            return
        is_single_axis = len({DIRECTIONS[name].x == 0 for name in widget.directions}) == 1
        key_radius = radius * (0.47 if is_single_axis else 0.39)
        distance = radius - key_radius
        for direction in widget.directions:
            is_held = widget.is_direction_held(direction)
            self._draw_key(DIRECTIONS[direction] * distance, key_radius, is_held=is_held)
            color = DEFAULT_THEME.on_key if is_held else DEFAULT_THEME.text
            self._draw_arrow(direction, distance, key_radius * 0.36, color)

    def _draw_dpad_art(self, widget: TouchWidget, art: TouchArt, radius: float) -> None:
        """Draw the pressed image in the outer third of each held direction."""
        self._draw_image(art.image, art, radius)
        for direction in filter(widget.is_direction_held, widget.directions):
            x, y = DIRECTIONS[direction] * (radius * 4 / 3)
            self.painter.push()
            self.painter.clip(x - radius, y - radius, 2 * radius, 2 * radius)
            self._draw_image(art.pressed or art.image, art, radius)
            self.painter.pop()

    def _draw_key(self, center: Vec2, radius: float, *, is_held: bool) -> None:
        self.painter.circle(*center, radius, DEFAULT_THEME.accent if is_held else _FILL)
        self.painter.circle(*center, radius, _OUTLINE, stroke=2)

    def _draw_arrow(self, direction: str, distance: float, size: float, color: Color) -> None:
        forward = DIRECTIONS[direction]
        side = Vec2(-forward.y, forward.x) * size
        base = forward * (distance - size * 0.6)
        self.painter.polygon([forward * (distance + size), base + side, base - side], color)

    def _draw_label(self, label: str, center: Vec2, max_width: float, color: Color) -> None:
        text = translate(label)
        lines = [text]
        size = self._fit_font_size(lines, max_width)
        spaces = [index for index, character in enumerate(text) if character == " "]
        if size < _MIN_SINGLE_LINE_SIZE and spaces:
            middle = min(spaces, key=lambda index: abs(2 * index - len(text)))
            lines = [text[:middle], text[middle + 1 :]]
            size = self._fit_font_size(lines, max_width * 0.9)
        for index, line in enumerate(lines):
            y = center.y + (index - (len(lines) - 1) / 2) * size * 1.1
            self.painter.text(line, center.x, y, color, size=size, align="center", bold=True)

    def _fit_font_size(self, lines: list[str], max_width: float) -> float:
        width = max(self.painter.text_width(line, size=_FONT_SIZE, bold=True) for line in lines)
        return _FONT_SIZE * min(1, max_width / max(width, 1))

    def _draw_base_image(self, art: TouchArt, radius: float, *, is_held: bool) -> None:
        self._draw_image(art.pressed if is_held and art.pressed else art.image, art, radius)

    def _draw_image(
        self, path: str | PathLike[str], art: TouchArt, radius: float, center: Vec2 = ZERO
    ) -> None:
        """Draw the image at `path`, at the scale at which `art.image` fits `radius`."""
        base, image = self._get_image(art.image, art), self._get_image(path, art)
        size = Vec2(image.width, image.height) * (2 * radius / max(base.width, base.height))
        self.painter.image(image, *(center - size / 2), *size)

    def _get_image(self, path: str | PathLike[str], art: TouchArt) -> ImageHandle:
        key = (path, art.crisp)
        if key not in self._images:
            self._images[key] = self.painter.load_image(path, crisp=art.crisp)
        return self._images[key]
