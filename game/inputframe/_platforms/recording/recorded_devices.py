"""Proxies for `Joystick` and `Controller`, whose own methods cannot be replaced."""

from functools import partial
from typing import Any, ClassVar

import pygame
from pygame._sdl2 import controller

from inputframe._platforms.recording.call_log import CallLog


class _RecordedDevice:
    """Resolves each method through `log`. In a playback, there is no real device behind it."""

    log: ClassVar[CallLog]
    real_type: ClassVar[Any]
    open_device: ClassVar[Any]

    def __init__(self, device_index: int) -> None:
        self._index = device_index
        self._device: Any = None
        self._name = f"{type(self).__name__}({device_index})"
        self._instance_id = self.log.resolve_call(self._name, self._open_device)

    def _open_device(self) -> int:
        self._device = type(self).open_device(self._index)
        joystick = getattr(self._device, "as_joystick", lambda: self._device)()
        instance_id: int = joystick.get_instance_id()
        return instance_id

    def __eq__(self, other: object) -> bool:
        """pygame returns one object for each device."""
        return type(other) is type(self) and vars(other)["_instance_id"] == self._instance_id

    def __hash__(self) -> int:
        return hash(self._instance_id)

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_") or not hasattr(self.real_type, attribute):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {attribute!r}")
        value: Any = getattr(self._device, attribute) if self._device else None
        name = f"{self._name}.{attribute}"
        if not callable(getattr(self.real_type, attribute)):
            return self.log.resolve_call(name, lambda: value)

        def call_method(*arguments: Any, **options: Any) -> Any:
            # Only another build calls a method that has no recorded result.
            function = partial(value, *arguments, **options) if self._device else int
            key = f"{name}{arguments}" if attribute.startswith("get_") else name
            return self.log.resolve_call(key, function)

        return call_method


class Joystick(_RecordedDevice):
    real_type = pygame.joystick.JoystickType
    open_device = pygame.joystick.Joystick


class Controller(_RecordedDevice):
    real_type = open_device = controller.Controller

    @classmethod
    def from_joystick(cls, joy: Joystick) -> "Controller":
        return cls(joy.get_id())

    def as_joystick(self) -> Joystick:
        return Joystick(self._index)

    def get_mapping(self) -> dict[str, str]:
        def list_items() -> tuple[tuple[str, str], ...]:
            return tuple(self._device.get_mapping().items()) if self._device else ()

        return dict(self.log.resolve_call(f"{self._name}.get_mapping", list_items))


def route_devices(log: CallLog) -> None:
    _RecordedDevice.log = log
    vars(pygame).update(Joystick=Joystick)
    vars(pygame.joystick).update(Joystick=Joystick, JoystickType=Joystick)
    vars(controller).update(Controller=Controller)
