"""The control states, the clock and the event queue that all players share."""

from collections.abc import Callable, Iterable, Mapping
from operator import call
from typing import Any, Protocol

from inputframe._bindings.config import BindingConfig
from inputframe._model.controls import (
    PAD_DEVICES,
    ControlKind,
    DeviceType,
    InputControl,
    expand_control,
    get_traits,
)
from inputframe._model.paths import find_controls_by_prefix, parse_path
from inputframe._model.spelling import format_value
from inputframe._runtime.control_state import (
    AxisState,
    ControlObserver,
    ControlState,
    DeviceInstance,
    MotionState,
    PositionState,
    StickState,
    WheelState,
)
from inputframe._runtime.event_targets import EventTarget, create_event_target
from inputframe._runtime.pad_slots import Motor, PadInfo, PadSlots

Callback = Callable[[], object]

_STATE_TYPES: dict[ControlKind, type[ControlState]] = {
    ControlKind.AXIS: AxisState,
    ControlKind.STICK: StickState,
    ControlKind.POSITION: PositionState,
    ControlKind.MOTION: MotionState,
    ControlKind.WHEEL: WheelState,
}
_MAX_UPDATE_SECONDS = 1e9


class ActionSet(Protocol):
    """The interface through which `InputSystem` and other callers access one player's actions."""

    config: BindingConfig
    is_suspended: bool

    def resolve_bindings(self) -> None: ...
    def rebuild_actions(self) -> None: ...
    def set_suspended(self, is_suspended: bool) -> None: ...
    def get_physical_chords(self) -> Iterable[frozenset[str]]: ...
    def find_enabled_actions(self, primitive: InputControl) -> set[str]: ...
    def handle_device_activity(self, device: DeviceInstance) -> None: ...
    def commit_frame(self) -> None: ...


class DeviceAssigner(Protocol):
    """The interface that assigns each pad to a local player."""

    def assign_device(self, state: ControlState) -> bool:
        """Assign the device of `state` to a player. Return whether a player owns the device.

        This method is called before actions process the event.
        """

    def find_disconnected_player(self) -> int | None:
        """Return the index of a player whose pad is disconnected in multiplayer, or else None."""


class KeyLabels(dict[str, str]):
    """The key labels of the player's keyboard layout. `read_names` has the keys passed to `get`."""

    def __init__(self) -> None:
        self.read_names: set[str] = set()

    def get(self, name: str, default: Any = None, /) -> Any:
        self.read_names.add(name)
        return super().get(name, default)


class InputSystem:
    """The shared control states, clock and event queue.

    Actions change only inside `advance_frame`: deferred callbacks first, then timers, then events.
    """

    def __init__(self) -> None:
        self.now = 0.0
        self.frame_index = 0
        self.control_states: dict[InputControl, ControlState] = {}
        self.devices: dict[tuple[DeviceType, int], DeviceInstance] = {}
        self.pads = PadSlots()
        self.key_labels = KeyLabels()
        #: Each entry is a function and its argument.
        self.event_queue: list[tuple[Callable[[Any], object], Any]] = []
        #: The functions to call once in each update, as an ordered set.
        self.timers: dict[Callback, None] = {}
        self.moving_states: dict[MotionState, None] = {}
        #: Subscribers' calls, which run after every player's frame is committed.
        self.pending_callbacks: list[Callback] = []
        self.action_sets: list[ActionSet] = []
        self.device_assigner: DeviceAssigner | None = None
        #: Cancels the rebind that is capturing a control, if there is one.
        self.cancel_capture: Callable[[], None] | None = None
        #: Incremented whenever bindings, pads, labels or `cancel_capture` may have changed.
        self.revision = 0
        #: For the key recorder: the states that a raw read saw actuated, and those that changed
        #: the active device. The recorder removes the keys that it has handled.
        self.polled_states: set[ControlState] = set()
        self.activating_states: set[ControlState] = set()
        self._event_targets: dict[str, EventTarget] = {}
        self._deferred_callbacks: dict[Callback, None] = {}
        self._global_observers: list[ControlObserver] = []
        self._active_device: DeviceInstance | None = None

    @property
    def is_capturing(self) -> bool:
        return self.cancel_capture is not None

    def get_control_state(self, control: InputControl) -> ControlState:
        """Return the state of the physical `control`. A pad control must specify a slot."""
        state = self.control_states.get(control)
        if state is None:
            control_kind, _, parent_name, _, _ = get_traits(control)
            key = (control.device, control.pad)
            device = self.devices.setdefault(key, DeviceInstance(*key))
            state_type = (
                ControlState if parent_name else _STATE_TYPES.get(control_kind, ControlState)
            )
            state = self.control_states[control] = state_type(self, control, device)
            state.observers += self._global_observers
        return state

    def submit_event(self, path: str, value: Any, default_pad_slot: int = 1) -> None:
        """Enqueue `value` for `path`. `default_pad_slot` applies to a pad path with no slot."""
        target = self._event_targets.get(path) if default_pad_slot == 1 else None
        if target is None:
            target = self._resolve_path(path, default_pad_slot)
            if default_pad_slot == 1:
                self._event_targets[path] = target
        try:
            self.event_queue.append((target.apply_value, target.clamp_value(value)))
        except (TypeError, ValueError):
            raise TypeError(f"{path} does not accept the value {format_value(value)}") from None

    def _resolve_path(self, path: str, default_pad_slot: int) -> EventTarget:
        """Return the event target of `path`, and connect the pad in `path` if disconnected.

        `default_pad_slot` applies if `path` has no slot.
        """
        control = expand_control(parse_path(str(path)))[0]
        if control.device in PAD_DEVICES:
            slot = control.pad or default_pad_slot
            control = control._replace(pad=slot)
            pad = self.pads.get(slot)
            if pad is None or not pad.connected:
                pad = pad or PadInfo(slot, standard=control.device is DeviceType.GAMEPAD)
                self.pads[slot] = pad._replace(connected=True)
                self.invalidate_bindings()
        return create_event_target(self, control)

    def advance_frame(self, dt: float) -> None:
        """Advance the clock by `dt` seconds, apply queued events and commit each player's frame."""
        if 0.0 < dt < _MAX_UPDATE_SECONDS:
            self.now += dt
        self.frame_index += 1
        while self._deferred_callbacks:
            callbacks, self._deferred_callbacks = self._deferred_callbacks, {}
            for callback in callbacks:
                callback()
        if self.timers:
            for timer in tuple(self.timers):
                timer()
        if self.event_queue or self.moving_states:
            self._apply_events()
        for action_set in self.action_sets:
            action_set.commit_frame()
        if self.pending_callbacks:
            subscriber_calls, self.pending_callbacks = self.pending_callbacks, []
            for callback in subscriber_calls:
                callback()

    def _apply_events(self) -> None:
        for state in self.moving_states:
            state.begin_frame()
        try:
            for handler, argument in self.event_queue:
                handler(argument)
        finally:
            # A custom processor may raise, and its event must not be applied again.
            self.event_queue.clear()
        for state in tuple(self.moving_states):
            state.end_frame()

    def schedule_before_events(self, callback: Callback) -> None:
        """Run `callback` once at the start of the next update, before the queued events."""
        self._deferred_callbacks[callback] = None

    def enqueue_callback(self, callback: Callback) -> None:
        """Run `callback` in the next update, after the events submitted so far."""
        self.event_queue.append((call, callback))

    def invalidate_bindings(self) -> None:
        self.revision += 1
        for action_set in self.action_sets:
            self.schedule_before_events(action_set.resolve_bindings)

    def get_bound_chords(self) -> frozenset[frozenset[str]]:
        """Return the physical paths of every player's bindings, including disabled maps."""
        return frozenset(
            chord for action_set in self.action_sets for chord in action_set.get_physical_chords()
        )

    def set_key_labels(self, labels: Mapping[str, str]) -> None:
        self.key_labels.update(labels)
        self.revision += 1

    def set_active_device(self, state: ControlState) -> None:
        device = state.device
        self.activating_states.add(state)
        has_owner = self.device_assigner is None or self.device_assigner.assign_device(state)
        self.clear_active_device()
        self._active_device = device
        device.is_active = has_owner
        device.was_used = True
        for action_set in self.action_sets:
            action_set.handle_device_activity(device)

    def activate_keyboard(self) -> None:
        """Make the keyboard the active device, as the press of an unbound key does."""
        state = self.get_control_state(InputControl(DeviceType.KEYBOARD, "space"))
        if not state.device.is_active:
            self.set_active_device(state)

    def clear_active_device(self) -> None:
        """Clear the active device, so that the next input calls `set_active_device` again."""
        if self._active_device is not None:
            self._active_device.is_active = False

    def add_global_observer(self, observer: ControlObserver) -> None:
        self._global_observers.append(observer)
        for state in self.control_states.values():
            state.observers.append(observer)

    def remove_global_observer(self, observer: ControlObserver) -> None:
        self._global_observers.remove(observer)
        for state in self.control_states.values():
            state.observers.remove(observer)

    def interrupt_controls(self, prefix: str = "") -> None:
        """Enqueue an interruption of the controls under `prefix`, by default of all controls.

        Raises `PathError` if `prefix` is invalid.
        """
        if not prefix:
            for slot in self.pads:
                self.pads.run_motors(slot, 0, 0, 0)
            self._enqueue_interruption(lambda _: True)
            return
        controls = find_controls_by_prefix(prefix)
        self._enqueue_interruption(
            lambda control: control in controls or control._replace(pad=0) in controls
        )

    def _enqueue_interruption(self, is_selected: Callable[[InputControl], bool]) -> None:
        def reset_selected_controls() -> None:
            states = [state for state in self.control_states.values() if is_selected(state.control)]
            # All are reset first, or a composite would pass through intermediate values.
            self.notify_interrupted([state for state in states if state.reset_state()])

        self.enqueue_callback(reset_selected_controls)

    def notify_interrupted(self, states: Iterable[ControlState]) -> None:
        for state in states:
            for observer in state.observers:
                observer.handle_control_interruption(state)

    def connect_pad(self, name: str, vendor: int, motor: Motor | None, *, standard: bool) -> int:
        self.invalidate_bindings()
        return self.pads.connect_pad(name, vendor, motor, standard=standard)

    def disconnect_pad(self, slot: int) -> None:
        self.pads.disconnect_pad(slot)
        self.revision += 1
        # The next event for that slot then resolves its path again, which reconnects the pad.
        self._event_targets.clear()
        self._enqueue_interruption(lambda control: control.pad == slot)

    def release_pad_slot(self, slot: int) -> None:
        """Make `slot` available for reuse if the pad in `slot` is disconnected."""
        if slot not in self.pads or self.pads[slot].connected:
            return
        self.disconnect_pad(slot)
        del self.pads[slot]
        for device in self.devices.values():
            if device.pad_slot == slot:
                device.is_active = device.was_used = False
        self.invalidate_bindings()
