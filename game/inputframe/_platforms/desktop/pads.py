"""Converts SDL's game controller and joystick events into pad events."""

import os
from math import ceil

import pygame
from pygame._sdl2 import controller

from inputframe._platform_api.device_adapters.pad_adapter import HAT_BUTTONS, PadAdapter
from inputframe._platform_api.event_router import EventRouter

# Maps SDL's button and trigger indices to those of the W3C standard gamepad.
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: 0,
    pygame.CONTROLLER_BUTTON_B: 1,
    pygame.CONTROLLER_BUTTON_X: 2,
    pygame.CONTROLLER_BUTTON_Y: 3,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: 4,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: 5,
    pygame.CONTROLLER_BUTTON_BACK: 8,
    pygame.CONTROLLER_BUTTON_START: 9,
    pygame.CONTROLLER_BUTTON_LEFTSTICK: 10,
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: 11,
    pygame.CONTROLLER_BUTTON_DPAD_UP: 12,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: 13,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: 14,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: 15,
    pygame.CONTROLLER_BUTTON_GUIDE: 16,
    20: 17,  # The touchpad, for which pygame has no constant.
}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: 6, pygame.CONTROLLER_AXIS_TRIGGERRIGHT: 7}
_MAX_AXIS_VALUE = 32767
_MIN_RUMBLE_STRENGTH = 2 / 65535
_PRESS_EVENTS = (pygame.CONTROLLERBUTTONDOWN, pygame.JOYBUTTONDOWN)
_CONTROLLER_EVENTS = frozenset(
    (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)
)
_JOYSTICK_EVENTS = frozenset((pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYHATMOTION))


class _SdlDevice:
    """An open SDL joystick or game controller. SDL sends events only for open devices."""

    def __init__(self, router: EventRouter, index: int) -> None:
        joystick = self._joystick = pygame.Joystick(index)
        self._controller = controller.Controller(index) if controller.is_controller(index) else None
        standard = self._controller is not None
        # A controller sends its raw joystick events as well.
        self.event_types = _CONTROLLER_EVENTS if standard else _JOYSTICK_EVENTS
        guid = bytes.fromhex(joystick.get_guid())
        # If a device has no vendor id, these GUID bytes contain the start of its name.
        vendor = 0 if any(guid[6:8]) else int.from_bytes(guid[4:6], "little")
        # pygame can detect rumble support only by starting the motors.
        motor = self._set_rumble if joystick.rumble(0, _MIN_RUMBLE_STRENGTH, 1) else None
        joystick.stop_rumble()
        self.pad = PadAdapter(router, joystick.get_name(), vendor, standard=standard, motor=motor)
        self._axes = [0.0] * 4
        if not standard:
            for button in range(joystick.get_numbuttons()):
                self.pad.set_button(button, joystick.get_button(button))
            for hat in range(joystick.get_numhats()):
                self._set_hat(hat, *joystick.get_hat(hat))

    def handle_event(self, event: pygame.Event) -> None:
        if event.type == pygame.CONTROLLERAXISMOTION:
            if event.axis in _TRIGGERS:
                self.pad.set_button(_TRIGGERS[event.axis], event.value / _MAX_AXIS_VALUE)
            else:
                self._axes[event.axis] = event.value / _MAX_AXIS_VALUE
        elif event.type == pygame.JOYHATMOTION:
            self._set_hat(event.hat, *event.value)
        else:
            button = event.button if self._controller is None else _BUTTONS.get(event.button)
            if button is not None:
                self.pad.set_button(button, float(event.type in _PRESS_EVENTS))

    def submit_axes(self) -> None:
        """Submit the axes in pairs.

        SDL reports each axis separately, which would produce incorrect intermediate stick
        positions.
        """
        axes = self._axes
        if self._controller is None:
            # Poll the axes, since no event reports an axis's rest value until it moves.
            axes = [*map(self._joystick.get_axis, range(self._joystick.get_numaxes())), 0.0]
        for pair_index in range(len(axes) // 2):
            self.pad.set_axes(pair_index, axes[2 * pair_index], axes[2 * pair_index + 1])

    def _set_hat(self, hat: int, x: float, y: float) -> None:
        """Submit the direction (`x`, `y`) of `hat`. Each hat after hat 0 maps to four buttons."""
        directions = {"up": y > 0, "down": y < 0, "left": x < 0, "right": x > 0}
        first_button = self._joystick.get_numbuttons() + len(directions) * (hat - 1)
        for button, (direction, is_pressed) in enumerate(directions.items(), first_button):
            self.pad.set_button(button if hat else HAT_BUTTONS[direction], float(is_pressed))

    def _set_rumble(self, strong: float, weak: float, seconds: float) -> None:
        if seconds:
            self._joystick.rumble(strong, weak, ceil(seconds * 1000))  # 0 ms means no time limit.
        else:
            self._joystick.stop_rumble()


class SdlPadManager:
    """Opens each connected SDL pad, and submits the pad's events."""

    def __init__(self, router: EventRouter) -> None:
        # Map a Nintendo pad's buttons by position, not by label.
        os.environ.setdefault("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")
        pygame.joystick.init()
        controller.init()
        pygame.register_quit(controller.quit)  # Otherwise a later `controller.init` is a no-op.
        self._router = router
        self._devices: dict[int, _SdlDevice] = {}
        self._open_new_devices()

    def handle_events(self, events: list[pygame.Event]) -> None:
        # Handle removals first, to ignore the releases that SDL synthesizes for a removed pad.
        for event in events:
            if event.type == pygame.JOYDEVICEREMOVED and event.instance_id in self._devices:
                self._devices.pop(event.instance_id).pad.disconnect_pad()
        for event in events:
            if event.type == pygame.JOYDEVICEADDED:
                self._open_new_devices()
            elif event.type in _CONTROLLER_EVENTS or event.type in _JOYSTICK_EVENTS:
                device = self._devices.get(event.instance_id)
                if device is not None and event.type in device.event_types:
                    device.handle_event(event)
        for device in self._devices.values():
            device.submit_axes()

    def suppress_held_buttons(self) -> None:
        for device in self._devices.values():
            device.pad.suppress_held_buttons()

    def _open_new_devices(self) -> None:
        # Scan all devices, since an event's device index may be stale by the time it is read.
        for index in range(pygame.joystick.get_count()):
            try:
                joystick = pygame.Joystick(index)
                if joystick.get_instance_id() not in self._devices:
                    self._devices[joystick.get_instance_id()] = _SdlDevice(self._router, index)
            except pygame.error:
                continue  # The device was disconnected again, or access was denied.
