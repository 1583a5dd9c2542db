"""Draws the movement profile selection screen and defines the screen's input actions."""

from inputframe import Host, InputFrame, axis, button, draw_prompt, opposites, vector
from inputframe.movement import BLIZZLIKE_335, RENDER_SANDBOX, MovementProfile

PROFILES = (
    (RENDER_SANDBOX, "Strafe, sprint and fly"),
    (BLIZZLIKE_335, "Turn with A and D, on foot"),
)
ROW_WIDTH, ROW_HEIGHT, ROW_PITCH = 340, 84, 100


class PickerControls(InputFrame):
    choose = axis(
        opposites(["<Keyboard>/upArrow", "<Keyboard>/w"], ["<Keyboard>/downArrow", "<Keyboard>/s"]),
        "<Gamepad>/dpad/y",
        "<Gamepad>/leftStick/y",
    )
    start = button("*/{Submit}")
    point = vector("<Pointer>/position")
    click = button("<Pointer>/press")


async def select_profile(host: Host[PickerControls]) -> MovementProfile:
    selected_index = 0
    host.expose(state=lambda: {"screen": "picker"})
    while True:
        frame = await host.next_frame()
        left, top = (host.size.x - ROW_WIDTH) / 2, host.size.y / 2 - ROW_PITCH + 20
        row = int((frame.point.y - top) // ROW_PITCH)
        if (
            frame.click.pressed
            and 0 <= row < len(PROFILES)
            and 0 <= frame.point.x - left <= ROW_WIDTH
        ):
            return PROFILES[row][0]
        if frame.choose:
            selected_index = 1 if frame.choose > 0 else 0
        if frame.start.pressed:
            return PROFILES[selected_index][0]
        draw_picker(host, selected_index, left, top)


def draw_picker(host: Host[PickerControls], selected_index: int, left: float, top: float) -> None:
    painter = host.painter
    painter.clear("#16202e")
    painter.text(
        "Movement yard", host.size.x / 2, top - 56, "#f1f4f9", size=36, align="center", bold=True
    )
    for row, (profile, summary) in enumerate(PROFILES):
        y = top + row * ROW_PITCH
        painter.rect(left, y, ROW_WIDTH, ROW_HEIGHT, "#243246", radius=12)
        painter.text(profile.name, left + 22, y + 30, "#f1f4f9", size=22, bold=True)
        painter.text(summary, left + 22, y + 58, "#9aa8bd")
        if row == selected_index:
            painter.rect(left, y, ROW_WIDTH, ROW_HEIGHT, "#ffc857", radius=12, stroke=3)
            draw_prompt(
                painter, host.controls.prompt("start"), left + ROW_WIDTH - 72, y + ROW_HEIGHT / 2
            )
