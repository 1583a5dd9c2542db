"""`RemappingSession`, which runs a `HostSession` for a game that does not use the library."""

from collections.abc import Callable, Iterator
from itertools import groupby

from inputframe._app.language_selection import activate_language
from inputframe._app.launch_options import LaunchOptions
from inputframe._app.session import HostSession
from inputframe._assets.remap_layout import MENU_BUTTON, RemapLayout
from inputframe._model.controls import DeviceType
from inputframe._model.frame import InputFrame
from inputframe._model.translation import translate
from inputframe._platform_api.platform import Platform
from inputframe._platforms.remapping.event_queue import GameEventQueue
from inputframe._platforms.remapping.remapper import InputRemapper
from inputframe._rebind.prompts import get_control_prompt
from inputframe._replay.game_run import GameRun
from inputframe._replay.links import format_fragment, parse_fragment
from inputframe._runtime.control_state import DeviceInstance
from inputframe._runtime.player_actions import create_player
from inputframe._ui.touch_layout import TouchButton, TouchControl, TouchDPad

_SMALL_BUTTON_RADIUS = 22
#: Short, since the hint covers a part of the game.
_PAD_HINT_SECONDS = 3.0


class RemappingSession:
    """Gives the game behind `queue` the controls of `layout`, on `platform`.

    `set_paused` is called when one of the library's screens opens and closes. `run` is the run of
    the game's recording, if it has one.
    """

    def __init__(
        self,
        layout: RemapLayout,
        platform: Platform,
        queue: GameEventQueue,
        set_paused: Callable[[bool], None],
        run: GameRun | None = None,
    ) -> None:
        # A replay in the link is of the game's calls, and not for this session.
        fields = parse_fragment(platform.link)
        platform.link = format_fragment({key: fields[key] for key in fields if key != "replay"})
        activate_language(platform)
        player = create_player(InputFrame, layout.create_asset())
        self.session = session = HostSession(player, LaunchOptions(platform, {}), None, run)
        self.remapper = InputRemapper(layout, session.router, queue)
        self._set_paused = set_paused
        self._should_explain_pad = MENU_BUTTON in layout.menu
        player.can_rumble = False
        player.suspension_observers.append(self._handle_suspension)
        session.touch_controls.set_layout(list(_create_touch_controls(layout)))
        session.overlays.layers.append(self.remapper.pointer.draw_pointer)

    def show_touch_controls(self) -> None:
        """Show the touch controls without waiting for a first touch."""
        self.session.player.handle_device_activity(DeviceInstance(DeviceType.TOUCHSCREEN, 0))

    async def run_frames(self) -> None:
        """Run frames, and the controls screen on request, until the task is cancelled."""
        session, remapper = self.session, self.remapper
        while True:
            await session.wait_for_frame()
            remapper.advance_frame(session.dt)
            if self._should_explain_pad and session.player.last_pad_slot:
                self._should_explain_pad = False
                control = get_control_prompt(session.player, MENU_BUTTON).text
                session.show_notice(
                    translate("Press {control} for the controls.", control=control),
                    _PAD_HINT_SECONDS,
                )
            if remapper.is_menu_requested:
                from inputframe._ui.controls_controller import run_controls_screen

                session.overlays.notices.clear()
                await run_controls_screen(session, None, backdrop=lambda: None)
                remapper.is_menu_requested = False

    def _handle_suspension(self, is_suspended: bool) -> None:
        self.remapper.release_outputs()
        self._set_paused(is_suspended)


def _create_touch_controls(layout: RemapLayout) -> Iterator[TouchControl]:
    for _, group in groupby(layout.actions, lambda action: action.name):
        actions = list(group)
        name = actions[0].action_name
        if actions[0].touch == "dpad":
            names = {action.direction: action.action_name for action in actions}
            up, down, left, right = map(names.get, ("up", "down", "left", "right"))
            yield TouchDPad(up=up, down=down, left=left, right=right)
        elif actions[0].touch == "small":
            yield TouchButton(name, radius=_SMALL_BUTTON_RADIUS)
        elif actions[0].touch:
            yield TouchButton(name)
