"""Draws a row of control prompts for the active device and the current bindings."""

from controls import Controls

from inputframe import Host, draw_prompt

HINTS = (("Move", Controls.move), ("Dash", Controls.dash), ("Controls", Controls.menu))


def draw_hints(host: Host[Controls]) -> None:
    painter = host.painter
    x, y = 20.0, host.size.y - 28
    for label, action in HINTS:
        x += draw_prompt(painter, host.controls.prompt(action), x, y) + 8
        painter.text(label, x, y, "#9db3c4")
        x += painter.text_width(label) + 24
