"""Defines `SessionView`, which renders the graphics and plays the audio of one session."""

from typing import Any

from driftlands.camera import FollowCamera
from driftlands.countdown import Countdown
from driftlands.options import PlayerOptions
from driftlands.screens import palette
from driftlands.screens.effects import VisualEffects
from driftlands.screens.hud import ControlledSurvivors, HudRenderer
from driftlands.screens.layout import HudLayout
from driftlands.screens.scene import WorldRenderer
from driftlands.screens.shapes import SpriteCache
from driftlands.screens.sounds import SoundPlayer
from driftlands.screens.widgets import InlineText
from driftlands.world import WorldState
from inputframe import Host, InputPrompt, Vec2

_MESSAGE_SECONDS = 3.0


class SessionView:
    """Coordinates `WorldRenderer`, `VisualEffects`, `HudRenderer` and `SoundPlayer`."""

    def __init__(
        self, host: Host[Any], options: PlayerOptions, world: WorldState, camera: FollowCamera
    ) -> None:
        self._host = host
        self._options = options
        self._world = world
        self._camera = camera
        sprites = SpriteCache(host.painter)
        self._scene = WorldRenderer(host.painter, sprites, world)
        self._hud = HudRenderer(host.painter, sprites, world, camera)
        self._effects = VisualEffects()
        self._sounds = SoundPlayer(host)
        self._message = ""
        self._message_countdown = Countdown(_MESSAGE_SECONDS)

    def show_message(self, text: str) -> None:
        """Show `text` in the HUD, in place of the join prompt, for `_MESSAGE_SECONDS`."""
        self._message = text
        self._message_countdown.restart()

    def update_effects(self) -> None:
        """Start the effects and sounds for the events of the last world step."""
        self._message_countdown.advance_time(self._host.dt)
        self._effects.update_effects(self._world.events, self._host.dt)
        if not self._options.is_muted:
            self._sounds.play_event_sounds(self._world.events)

    def draw_frame(
        self,
        controlled_survivors: ControlledSurvivors,
        layout: HudLayout,
        join_prompt: InputPrompt | None,
    ) -> None:
        """Draw the world, the effects, and the HUD for `controlled_survivors` at `layout`.

        `join_prompt` is the prompt of the second player's join button, or None to show no prompt.
        """
        painter = self._host.painter
        camera = self._camera
        time = self._world.time
        shake_offset = Vec2() if self._host.reduced_motion else self._effects.shake_offset
        painter.clear(palette.DEEP)
        painter.push(*camera.convert_to_window(shake_offset), scale=camera.scale)
        self._scene.draw_world(camera, [survivor for survivor, _ in controlled_survivors], time)
        self._effects.draw_effects(painter)
        painter.pop()
        self._effects.draw_labels(painter, camera)
        message: InlineText = ()
        if self._message_countdown.is_running:
            message = (self._message,)
        elif join_prompt:
            message = (join_prompt, "Player 2: join in")
        self._hud.draw_hud(controlled_survivors, layout, message)
