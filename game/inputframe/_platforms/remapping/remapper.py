"""`InputRemapper`, which turns a player's bindings into the events that a game already reads."""

from functools import partial
from typing import Any

import pygame

from inputframe._assets.remap_layout import MENU_ACTION, RemapLayout
from inputframe._model.controls import DeviceType, expand_control
from inputframe._model.states import ActionEvent
from inputframe._platform_api.event_router import EventRouter
from inputframe._platforms.pygame_compat.game_display import WITHHELD_EVENT_TYPES
from inputframe._platforms.remapping.event_queue import GameEventQueue
from inputframe._platforms.remapping.key_codes import PATHS_BY_MOUSE_BUTTON, find_key_path
from inputframe._platforms.remapping.output_buttons import OutputButtons
from inputframe._platforms.remapping.virtual_pointer import VirtualPointer

_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP)
_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_PRESS_EVENTS = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)


class InputRemapper:
    """Appends events to `queue` for SDL's events and for the actions of `router.player`.

    Pads and touch controls drive the actions. The events of keys and mouse buttons are translated
    in place instead, which preserves their order, repeats and text. A key that the player has not
    rebound reaches the game unchanged.
    """

    def __init__(self, layout: RemapLayout, router: EventRouter, queue: GameEventQueue) -> None:
        self.is_menu_requested = False
        self._layout = layout
        self._router = router
        self._player = player = router.player
        self._queue = queue
        self._buttons = OutputButtons(queue)
        self.pointer = VirtualPointer(layout, player, queue, self._buttons)
        self._revision = -1
        self._outputs_by_path: dict[str, list[str]] = {}
        #: The action whose key repeats, and the time of its next repeat.
        self._repeat: tuple[str, float] | None = None
        player.ignored_devices = frozenset((DeviceType.KEYBOARD, DeviceType.MOUSE))
        player.system.invalidate_bindings()
        for action in layout.actions:
            player.get_action(action.action_name).add_subscribers(
                {
                    "performed": partial(self._press_action, action.outputs[0]),
                    "canceled": lambda event: self._buttons.release_source(event.action),
                }
            )
        player.get_action(MENU_ACTION).add_subscribers({"performed": self.request_menu})
        queue.translate_event = self._translate_event

    @property
    def is_covered(self) -> bool:
        """Whether one of the library's screens has the input."""
        return self._player.is_suspended

    def request_menu(self, event: object = None) -> None:
        self.is_menu_requested = not self.is_covered

    def close(self) -> None:
        self._queue.translate_event = None

    def advance_frame(self, seconds: float) -> None:
        """Apply a frame of `seconds` in which the player's actions have been updated."""
        self.pointer.advance_frame(seconds)
        if self._repeat and self._player.system.now >= self._repeat[1]:
            action_name, (delay, interval) = self._repeat[0], pygame.key.get_repeat()
            self._repeat = None
            if delay and action_name in self._buttons.presses_by_source:
                self._buttons.repeat_source(action_name)
                self._repeat = action_name, self._player.system.now + (interval or delay) / 1000

    def release_outputs(self) -> None:
        self._buttons.release_outputs()

    def _press_action(self, output: str, event: ActionEvent) -> None:
        if not self._buttons.presses_by_source.get(event.action):
            self._buttons.press_source(event.action, [self._buttons.create_press(output)])
            self._repeat = event.action, self._player.system.now + pygame.key.get_repeat()[0] / 1000

    def _translate_event(self, event: pygame.Event) -> None:
        if self.pointer.withhold_event(event):
            return
        # An event from a game's timer or a phone's keyboard has no physical key or button.
        if event.type in _KEY_EVENTS and event.dict.get("scancode"):
            self._translate_button(event, ("key", event.scancode), find_key_path(event))
        elif event.type in _BUTTON_EVENTS and getattr(event, "button", 0) in PATHS_BY_MOUSE_BUTTON:
            path = PATHS_BY_MOUSE_BUTTON[event.button]
            self._translate_button(event, ("mouse", event.button), path)
        elif not (self.is_covered and self._is_withheld(event)):
            self._queue.pending_events.append(event)

    def _is_withheld(self, event: pygame.Event) -> bool:
        """Return whether `event` is input for a screen, or repeats a timer of the paused game."""
        return event.type in WITHHELD_EVENT_TYPES or (
            event.type >= pygame.USEREVENT and event in self._queue.pending_events
        )

    def _translate_button(self, event: pygame.Event, source: Any, path: str) -> None:
        is_press, was_down = event.type in _PRESS_EVENTS, source in self._buttons.presses_by_source
        if event.type in _KEY_EVENTS and path and is_press != was_down:
            self._router.submit_event(path, float(is_press))
        if is_press and was_down:
            self._buttons.repeat_source(source)
        elif is_press:
            self._buttons.press_source(source, self._create_presses(event, path))
        elif was_down:
            self._buttons.release_source(source, event)
        else:  # The press preceded the construction of this remapper.
            self._queue.pending_events.append(event)

    def _create_presses(self, event: pygame.Event, path: str) -> list[pygame.Event]:
        """Return the presses that the game receives for `event`, a press of the control `path`."""
        if path in self._layout.menu:
            self.request_menu()
        if self.is_covered or path in self._layout.menu:
            return []
        outputs = self._get_outputs().get(path)
        if outputs is None:
            return [event]
        # Text entry must not be remapped, so one of the events has the key's own text.
        text = getattr(event, "unicode", "") if self._layout.reads_text else None
        if text and text.isprintable() and not any("Keyboard" in output for output in outputs):
            outputs = [*outputs, ""]
        presses: list[pygame.Event] = []
        for output in outputs:
            has_text = path not in outputs and not any(getattr(p, "unicode", "") for p in presses)
            own_text = text if text is None or has_text else ""
            presses.append(
                event if output == path else self._buttons.create_press(output, own_text)
            )
        return presses

    def _get_outputs(self) -> dict[str, list[str]]:
        """Return the outputs of each key and mouse button that is bound, or that was by default."""
        config = self._player.config
        if self._revision == config.revision:
            return self._outputs_by_path
        self._revision = config.revision
        outputs: dict[str, list[str]] = {path: [path] for path in self._layout.other_inputs}
        for action in self._layout.actions:
            for binding in config.asset.actions[action.action_name].iterate_bindings():
                output = binding.path if binding.path in action.outputs else action.outputs[0]
                outputs.setdefault(output, [])
                control = config.get_effective_binding(binding).control
                for member in expand_control(control) if control else ():
                    if output not in outputs.setdefault(str(member), []):
                        outputs[str(member)].append(output)
        self._outputs_by_path = outputs
        return outputs
