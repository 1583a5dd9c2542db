"""The color theme of the library's screens."""

from typing import NamedTuple

from inputframe._platform_api.drawing.painter import Color


class Theme(NamedTuple):
    """The color values that the controls screen and `draw_prompt` use."""

    shade: Color = "#070b12c8"
    panel: Color = "#161e2b"
    raised: Color = "#232f42"
    focus: Color = "#30425e"
    accent: Color = "#ffc857"
    on_accent: Color = "#1b1606"
    text: Color = "#f1f4f9"
    muted: Color = "#9aa8bd"
    warning: Color = "#ff9b85"
    key: Color = "#eef1f6"
    key_edge: Color = "#8e9ab0"
    on_key: Color = "#1a2130"
    pad: Color = "#0d121b"


DEFAULT_THEME = Theme()
