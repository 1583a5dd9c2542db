"""`VirtualPointer`, which moves the game's mouse pointer with a stick or a finger."""

from typing import Any

import pygame

from inputframe._assets.remap_layout import (
    POINTER_ACTION,
    TOUCH_POSITION_ACTION,
    TOUCH_PRESS_ACTION,
    RemapLayout,
)
from inputframe._model.states import ActionEvent
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platforms.pygame_compat.game_display import get_display_size
from inputframe._platforms.remapping.event_queue import GameEventQueue
from inputframe._platforms.remapping.output_buttons import OutputButtons
from inputframe._runtime.player_actions import PlayerActions

_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
#: The speed at full tilt, in window widths per second.
_MAX_SPEED = 0.9
_VISIBLE_SECONDS = 4.0
_ARROW = ((0, 0), (0, 19), (5, 14), (13, 14))


class VirtualPointer:
    """Queues mouse events for the pointer action of `player`, and for a finger on the game.

    SDL's own mouse events for fingers are withheld if `layout` has touch controls, since SDL cannot
    tell a finger on a control from one on the game.
    """

    def __init__(
        self,
        layout: RemapLayout,
        player: PlayerActions[Any],
        queue: GameEventQueue,
        buttons: OutputButtons,
    ) -> None:
        self._player = player
        self._queue = queue
        self._state = queue.device_state
        self._buttons = buttons
        self._has_stick = bool(layout.pointer)
        self._has_touch_controls = any(action.touch for action in layout.actions)
        self._mouse_position = (0, 0)
        #: Unlike the pointer's position, this is not clamped to the display surface.
        self._touch_position = Vec2()
        #: The motion of less than a pixel that has not been sent yet.
        self._remainder = Vec2()
        self._last_stick_time = -_VISIBLE_SECONDS
        if self._has_touch_controls:
            player.get_action(TOUCH_PRESS_ACTION).add_subscribers(
                {"performed": self._begin_touch, "canceled": self._end_touch}
            )

    def withhold_event(self, event: pygame.Event) -> bool:
        """Return whether the game must not receive SDL's `event`."""
        if event.type not in _MOUSE_EVENTS:
            return False
        if self._has_touch_controls and getattr(event, "touch", False):
            self._state.has_withheld_motion = True
            self._state.virtual_position = self._state.virtual_position or self._mouse_position
            return True
        self._mouse_position = getattr(event, "pos", self._mouse_position)
        self._state.virtual_position = None
        return False

    def advance_frame(self, seconds: float) -> None:
        frame = self._player.frame
        if self._buttons.presses_by_source.get(TOUCH_PRESS_ACTION):
            self._follow_touch()
        elif self._has_stick and (tilt := frame[POINTER_ACTION]):
            size = Vec2(*get_display_size())
            if self._state.virtual_position is None and not any(self._state.get_position()):
                self._state.virtual_position = round(size.x / 2), round(size.y / 2)
            # The square of the tilt gives fine control near the center.
            motion = self._remainder + tilt * (abs(tilt) * _MAX_SPEED * size.x * seconds)
            whole_motion = Vec2(*map(round, motion))
            self._remainder = motion - whole_motion
            self._last_stick_time = self._player.system.now
            self._move_pointer(whole_motion + self._state.get_position(), whole_motion)

    def draw_pointer(self, overlay: OverlayView) -> None:
        """Draw an arrow for a pointer that a stick has just moved, unless the game hides it."""
        is_recent = self._player.system.now - self._last_stick_time < _VISIBLE_SECONDS
        position = self._state.virtual_position
        if is_recent and position and not self._player.is_suspended and pygame.mouse.get_visible():
            overlay.painter.push(*overlay.convert_point(Vec2(*position)))
            overlay.painter.polygon(_ARROW, "#ffffff")
            overlay.painter.polygon(_ARROW, "#000000", stroke=1.5)
            overlay.painter.pop()

    def _begin_touch(self, event: ActionEvent) -> None:
        position = self._player.frame[TOUCH_POSITION_ACTION]
        if pygame.FRect((0, 0), get_display_size()).collidepoint(position):
            self._touch_position = Vec2(*map(int, position))
            self._move_pointer(position, Vec2())
            press = self._buttons.create_press("<Mouse>/leftButton")
            press.touch = True
            self._buttons.press_source(TOUCH_PRESS_ACTION, [press])

    def _end_touch(self, event: ActionEvent) -> None:
        self._buttons.release_source(TOUCH_PRESS_ACTION)

    def _follow_touch(self) -> None:
        position = Vec2(*map(int, self._player.frame[TOUCH_POSITION_ACTION]))
        if motion := position - self._touch_position:
            self._touch_position = position
            self._move_pointer(position, motion)

    def _move_pointer(self, target: Vec2, motion: Vec2) -> None:
        x, y = (
            int(min(max(value, 0), limit - 1))
            for value, limit in zip(target, get_display_size(), strict=True)
        )
        if (x, y) == self._state.get_position() and not motion:
            return
        self._state.virtual_position = x, y
        self._state.virtual_motion += motion
        attributes = {"pos": (x, y), "rel": (int(motion.x), int(motion.y)), "window": None}
        buttons = tuple(map(int, pygame.mouse.get_pressed()))
        event = pygame.Event(pygame.MOUSEMOTION, attributes, buttons=buttons, touch=False)
        self._queue.pending_events.append(event)
