"""Runs the pad wizard as a modal screen."""

from inputframe._model.controls import PAD_DEVICES
from inputframe._model.translation import translate
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._runtime.raw_pad import has_left_stick
from inputframe._ui.menu_controls import MenuControls
from inputframe._ui.menu_input import MenuInput
from inputframe._ui.pad_wizard import CHOICES, PadWizard, WizardCommand
from inputframe._ui.pad_wizard_view import draw_wizard, find_clicked_command
from inputframe._ui.protocols import SettingsHost


async def set_up_pad(host: SettingsHost) -> None:
    """Run the wizard for `host.router.pad_to_set_up`, while the game's actions are suspended."""
    router = host.router
    player = host.player
    pad = router.pad_to_set_up
    router.pad_to_set_up = None
    if pad is None or router.is_setting_up:
        return
    # Interrupt held controls now, since their releases go to the wizard and not to the game.
    for device in PAD_DEVICES:
        player.system.interrupt_controls(f"<{device}>{pad.number}")
    wizard = PadWizard(pad, is_replacement=pad.model in router.pad_mappings)
    pad.listener = wizard.handle_pad_event
    router.is_setting_up = True
    announced_text = ""
    try:
        with player.suspend_players(MenuControls) as menu:
            while not wizard.is_done and router.raw_pads.get(pad.number) is pad:
                text = wizard.hint if wizard.conflicting_target else wizard.instruction
                if text != announced_text:
                    announced_text = text
                    host.announce_text(text)
                draw_wizard(wizard, host.overlay)
                await host.wait_for_frame()
                wizard.advance_time(host.dt)
                if not wizard.is_done:
                    _apply_menu_input(wizard, menu.frame.to_menu_input(), host.overlay)
    finally:
        pad.listener = None
        router.is_setting_up = False
    if wizard.mapping and wizard.is_done:
        router.pad_mappings[pad.model] = wizard.mapping
        host.settings.schedule_save()
        host.show_notice(translate("Your pad is set up. Controls has a way to do it again."))
        if "select" in wizard.mapping and not has_left_stick(wizard.mapping):
            host.show_notice(
                translate("The D-pad is your stick. Hold Select to use it as the D-pad.")
            )
    else:
        pad.offers_setup = False
        host.show_notice(
            translate("Pad set-up ended with no change. Controls has a way to start it again.")
        )
    # A zero-length update gives the game a frame with its holds interrupted and no wizard input.
    player.system.advance_frame(0)


def _apply_menu_input(wizard: PadWizard, menu: MenuInput, view: OverlayView) -> None:
    """Operate `wizard` with the devices other than the pad that is being set up."""
    command = None
    if menu.click and menu.point:
        command = find_clicked_command(wizard, view, menu.point)
    elif wizard.choice_index is None:
        if menu.cancel:
            command = WizardCommand.QUIT
    elif menu.cancel:
        command = WizardCommand.CONTINUE
    elif menu.submit:
        command = CHOICES[wizard.choice_index]
    else:
        wizard.move_choice(int(menu.step.x + menu.step.y))
    if command is not None:
        wizard.run_command(command)
