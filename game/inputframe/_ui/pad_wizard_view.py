"""Draws a `PadWizard`, and finds the button under a pointer."""

from math import tau

from inputframe._model.controls import DeviceType, InputControl
from inputframe._model.labels import PadFamily, get_control_label
from inputframe._model.translation import mark_translatable, translate
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._rebind.prompts import ControlGlyph, InputPrompt
from inputframe._ui.box import BoundingBox
from inputframe._ui.glyphs import draw_prompt, measure_prompt_width
from inputframe._ui.pad_wizard import PadWizard, WizardCommand
from inputframe._ui.pad_wizard_steps import BACK_TARGET, SKIP_TARGET, TARGETS
from inputframe._ui.screen_layout import draw_button, draw_line, draw_paragraph, fit_panel
from inputframe._ui.theme import DEFAULT_THEME

_MAX_SIZE = Vec2(420, 320)
_MAX_BUTTON_WIDTH = 150
_LABELS = {
    WizardCommand.BACK: mark_translatable("Back"),
    WizardCommand.SKIP: mark_translatable("Skip"),
    WizardCommand.SAVE: mark_translatable("Hold: save"),
    WizardCommand.QUIT: mark_translatable("Hold: quit"),
    WizardCommand.CONTINUE: mark_translatable("Continue"),
    WizardCommand.RESTART: mark_translatable("Start again"),
    WizardCommand.DISCARD: mark_translatable("Discard"),
}
_SHORTCUT_TARGETS = {
    WizardCommand.BACK: BACK_TARGET,
    WizardCommand.SKIP: SKIP_TARGET,
    WizardCommand.SAVE: SKIP_TARGET,
    WizardCommand.QUIT: SKIP_TARGET,
}


def find_clicked_command(wizard: PadWizard, view: OverlayView, point: Vec2) -> WizardCommand | None:
    """Return the command of the button at `point`, a pointer position in the game's view."""
    layout = fit_panel(view, _MAX_SIZE)
    for command, box in _get_button_boxes(wizard, layout.box).items():
        if box.contains_point(layout.convert_point(point)):
            return command
    return None


def draw_wizard(wizard: PadWizard, view: OverlayView) -> None:
    theme, painter = DEFAULT_THEME, view.painter
    _, scale, panel = fit_panel(view, _MAX_SIZE)
    painter.clear(theme.panel)
    painter.push(scale=scale)
    name = wizard.pad.name
    title = translate("Setting up {name}", name=name) if name else translate("Setting up your pad")
    draw_line(painter, title, _get_row(panel, 0, 0.08), theme.muted, 12)
    draw_paragraph(painter, wizard.instruction, _get_row(panel, 0.08, 0.26), theme.text, 18)
    _draw_target(painter, wizard, _get_row(panel, 0.28, 0.6))
    _draw_step_markers(painter, wizard, _get_row(panel, 0.62, 0.68))
    hint_color = theme.warning if wizard.conflicting_target else theme.muted
    draw_paragraph(painter, wizard.hint, _get_row(panel, 0.68, 0.85), hint_color, 13)
    for index, (command, box) in enumerate(_get_button_boxes(wizard, panel).items()):
        label, prompt = _describe_button(wizard, command)
        is_focused = index == wizard.choice_index
        draw_button(painter, label, box, theme, is_focused=is_focused, prompt=prompt)
    painter.pop()


def _get_row(panel: BoundingBox, top: float, bottom: float) -> BoundingBox:
    """Return the row from `top` to `bottom`, which are fractions of the height of `panel`."""
    return panel._replace(y=panel.y + panel.height * top, height=panel.height * (bottom - top))


def _get_button_boxes(wizard: PadWizard, panel: BoundingBox) -> dict[WizardCommand, BoundingBox]:
    commands = wizard.list_commands()
    width = min(panel.width, _MAX_BUTTON_WIDTH * len(commands))
    row = _get_row(panel, 0.86, 0.99)._replace(x=panel.center.x - width / 2, width=width)
    return dict(zip(commands, row.split_columns(len(commands), 4), strict=True))


def _describe_button(wizard: PadWizard, command: WizardCommand) -> tuple[str, InputPrompt | None]:
    """Return the label of `command`, and the prompt of its pad button if that one is mapped."""
    if command is WizardCommand.QUIT and (wizard.is_confirming or not wizard.mapping):
        return translate("Quit"), None
    target = _SHORTCUT_TARGETS.get(command, "")
    return translate(_LABELS[command]), _create_prompt(target) if target in wizard.mapping else None


def _create_prompt(target: str) -> InputPrompt:
    control = InputControl(DeviceType.GAMEPAD, target)
    label = get_control_label(control, PadFamily.GENERIC, {})
    return InputPrompt((ControlGlyph(control, label, PadFamily.GENERIC),))


def _draw_target(painter: Painter, wizard: PadWizard, box: BoundingBox) -> None:
    theme = DEFAULT_THEME
    is_asking = wizard.choice_index is not None
    prompt = _create_prompt(SKIP_TARGET if is_asking else wizard.target)
    (x, y), radius = box.center, box.height / 2 - 2
    size = min(radius, radius * 1.6 * 24 / measure_prompt_width(painter, prompt)) // 1
    draw_prompt(painter, prompt, x - measure_prompt_width(painter, prompt, size) / 2, y, size)
    painter.circle(x, y, radius, theme.raised, stroke=4)
    progress = wizard.remaining_time_fraction
    if is_asking or (wizard.is_confirming and wizard.hold_progress):
        progress = wizard.hold_progress
    if progress > 0:
        painter.arc(x, y, radius, -tau / 4, tau * (progress - 0.25), theme.accent, stroke=4)


def _draw_step_markers(painter: Painter, wizard: PadWizard, box: BoundingBox) -> None:
    theme = DEFAULT_THEME
    for index, target in enumerate(TARGETS):
        if target in wizard.mapping:
            color = theme.accent
        elif index == wizard.step_index:
            color = theme.text
        else:
            color = theme.focus
        x = box.center.x + (index - (len(TARGETS) - 1) / 2) * 12
        painter.circle(x, box.center.y, 3.5, color)
