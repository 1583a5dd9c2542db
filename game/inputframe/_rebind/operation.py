"""The state machine of one interactive rebind."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from inputframe._assets.binding_validator import get_expected_type
from inputframe._bindings.overlaps import BindingOverlap, find_overlaps
from inputframe._bindings.rules import BindingChange, RebindError, Refusal, Resolution
from inputframe._model.asset import InputBinding
from inputframe._model.controls import (
    InputControl,
    expand_control,
)
from inputframe._model.interaction_context import TIME_EPSILON
from inputframe._model.paths import parse_path
from inputframe._rebind.control_listener import ControlListener
from inputframe._rebind.messages import RebindMessages
from inputframe._runtime.control_state import ControlState

if TYPE_CHECKING:
    from inputframe._runtime.player_actions import PlayerActions

CANCEL_CONTROLS = ("<Keyboard>/escape", "<Gamepad>/start")
LISTEN_SECONDS = 10.0


class RebindState(StrEnum):
    """The state of a `Rebind`. `DONE`, `CANCELLED` and `REFUSED` are final."""

    LISTENING = "listening"
    CONFLICT = "conflict"
    OVERLAP = "overlap"
    DONE = "done"
    CANCELLED = "cancelled"
    REFUSED = "refused"


class Rebind:
    """An interactive rebind, created by `Input.rebind` and advanced by `Input.update`.

    In the state `CONFLICT`, `conflicts` has the bindings that use `control`, actions are enabled
    again, and the caller must call `resolve` or `cancel`. In `OVERLAP`, which requires
    `confirm_overlaps`, `overlaps` has the bindings of other maps that would share a control, and
    the caller must call `confirm` or `cancel`. In `DONE`, `moves` lists the changes. In `REFUSED`,
    `refusal` has the error. `await rebind` returns when the state is no longer `LISTENING`.
    """

    def __init__(
        self,
        player: PlayerActions[Any],
        binding: InputBinding,
        scheme: str | None,
        cancel_on: Iterable[str],
        timeout: float,
        *,
        confirm_overlaps: bool = False,
    ) -> None:
        system, config = player.system, player.config
        self._owns_device = player.owns_device
        self.binding = config.get_effective_binding(binding)
        self.state = RebindState.LISTENING
        self.control: InputControl | None = None
        self.conflicts: list[InputBinding] = []
        self.overlaps: list[BindingOverlap] = []
        #: In the state `CONFLICT`, why an exchange would be refused, or else None.
        self.exchange_refusal: RebindError | None = None
        #: The overlaps that `consequence` names in the state `CONFLICT`.
        self._exchange_overlaps: list[BindingOverlap] = []
        self._confirms_overlaps = confirm_overlaps
        self._messages = RebindMessages(player, self.binding)
        self._resolution: Resolution | None = None
        self.moves: list[BindingChange] = []
        self.refusal: RebindError | None = None
        asset = config.asset
        default = asset.bindings[binding.id]
        self._system = system
        self._config = config
        self._schemes = (
            [asset.get_scheme(scheme)]
            if scheme
            else [
                candidate
                for candidate in asset.schemes.values()
                if candidate.includes_binding(default)
            ]
        )
        expected_type = get_expected_type(asset.actions[binding.action].type, binding.part)
        cancel_controls = {
            member for path in cancel_on for member in expand_control(parse_path(path))
        }
        self._listener = ControlListener(
            system, expected_type, self._is_eligible, cancel_controls, self._handle_cancel_control
        )
        self._deadline = system.now + timeout
        self._stop_callbacks: list[Callable[[], None]] = []
        try:
            config.rules.check_binding_editable(binding)
        except RebindError as error:
            self.state = RebindState.REFUSED
            self.refusal = error
            return
        if system.cancel_capture is not None:
            system.cancel_capture()
        system.cancel_capture = self.cancel
        system.invalidate_bindings()
        system.enqueue_callback(self._start_listening)

    @property
    def remaining_seconds(self) -> float:
        """The time in seconds until the `LISTENING` state times out."""
        return max(self._deadline - self._system.now, 0.0)

    @property
    def is_finished(self) -> bool:
        """Whether `state` is final."""
        return self.state in (RebindState.DONE, RebindState.CANCELLED, RebindState.REFUSED)

    @property
    def message(self) -> str:
        """A sentence about the current state, in the player's language."""
        return self._describe_state()[0]

    @property
    def consequence(self) -> str:
        """What an exchange or a confirmation would do, in the player's language, or else ""."""
        return self._describe_state()[1]

    def _describe_state(self) -> tuple[str, str]:
        messages = self._messages
        if self.state is RebindState.LISTENING:
            return messages.format_request(), ""
        if self.state is RebindState.CONFLICT:
            return messages.format_conflict(
                self.control, self.conflicts, self._exchange_overlaps, self.exchange_refusal
            )
        if self.state is RebindState.OVERLAP:
            return messages.format_overlaps(self.overlaps)
        if self.refusal:
            return messages.format_refusal(self.refusal), ""
        return messages.format_changes(self.moves), ""

    def cancel(self) -> None:
        """Cancel the rebind without changing any binding. Do nothing if `state` is final."""
        if not self.is_finished:
            self._set_state(RebindState.CANCELLED)

    def resolve(self, resolution: Resolution) -> None:
        """Apply `resolution` to the conflict. The state becomes `DONE`, `OVERLAP` or `REFUSED`."""
        self._check_state(RebindState.CONFLICT, "resolve")
        self._resolution = Resolution(resolution)
        self._apply_control()

    def confirm(self) -> None:
        """Apply the change in spite of `overlaps`."""
        self._check_state(RebindState.OVERLAP, "confirm")
        self._confirms_overlaps = False
        self._apply_control()

    def _check_state(self, expected: RebindState, method_name: str) -> None:
        if self.state is not expected:
            raise RuntimeError(
                f"{method_name}() requires the state {expected}, but the state is {self.state}"
            )

    def __await__(self) -> Generator[Any, None, Rebind]:
        import asyncio

        if self.state is RebindState.LISTENING:
            stop_event = asyncio.Event()
            self._stop_callbacks.append(stop_event.set)
            try:
                yield from stop_event.wait().__await__()
            except asyncio.CancelledError:
                self.cancel()
                raise
        return self

    def _start_listening(self) -> None:
        if self.state is RebindState.LISTENING:
            self._listener.start_listening()
            self._system.timers[self._handle_timer] = None

    def _is_eligible(self, state: ControlState) -> bool:
        control = state.control._replace(pad=0)
        is_in_scheme = not self._schemes or any(
            scheme.includes_control(control) for scheme in self._schemes
        )
        return is_in_scheme and self._owns_device(state.device)

    def _handle_timer(self) -> None:
        self._listener.sample_raw_axes()
        now = self._system.now + TIME_EPSILON
        settle_time = self._listener.settle_time
        if settle_time is None:
            if now >= self._deadline:
                self.cancel()
        elif now >= settle_time:
            self.control = self._listener.select_control()
            asset = self._config.asset
            siblings = asset.actions[self.binding.action].iterate_bindings()
            defaults = (
                sibling.control for sibling in siblings if sibling.schemes == self.binding.schemes
            )
            if default := asset.bindings[self.binding.id].control or next(
                filter(None, defaults), None
            ):
                pad_slot = default.pad if default.device is self.control.device else 0
                self.control = self.control._replace(pad=pad_slot)
            self._apply_control()

    def _handle_cancel_control(self, control: InputControl) -> None:
        """Cancel the rebind, or enter `REFUSED` if a protected action reserves `control`."""
        try:
            if any(scheme.includes_control(control) for scheme in self._schemes):
                self._config.rules.check_control(self.binding, control)
        except RebindError as error:
            if error.reason is Refusal.RESERVED:
                self.control = control
                self.refusal = error
        self._set_state(RebindState.REFUSED if self.refusal else RebindState.CANCELLED)

    def _apply_control(self) -> None:
        config, resolution = self._config, self._resolution
        binding, control = self.binding, self.control
        rules, overrides = config.rules, config.overrides
        try:
            moves = rules.plan_changes(overrides, binding, control, resolution or Resolution.SHARE)
        except RebindError as error:
            self.refusal = error
            self._set_state(RebindState.REFUSED)
            return
        if resolution is None and moves:
            self.conflicts = config.find_conflicts(binding, control)
            if binding.control is None and any(map(self._has_same_effect, self.conflicts)):
                self.conflicts = []
                self._set_state(RebindState.DONE)
                return
            if self.conflicts:
                self._exchange_overlaps = self._find_exchange_overlaps()
                self._set_state(RebindState.CONFLICT)
                return
        self.overlaps = find_overlaps(config.asset, rules, overrides, moves)
        is_announced = self.overlaps == self._exchange_overlaps
        if self.overlaps and self._confirms_overlaps and not is_announced:
            self._set_state(RebindState.OVERLAP)
            return
        self.moves = moves
        config.apply_changes(moves)
        self._set_state(RebindState.DONE)

    def _has_same_effect(self, other: InputBinding) -> bool:
        binding = self.binding
        is_same_row = (other.action, other.part) == (binding.action, binding.part)
        return is_same_row and not self._config.rules.is_for_other_player(binding, other)

    def _find_exchange_overlaps(self) -> list[BindingOverlap]:
        config = self._config
        rules, overrides = config.rules, config.overrides
        try:
            moves = rules.plan_changes(overrides, self.binding, self.control, Resolution.EXCHANGE)
        except RebindError as error:
            self.exchange_refusal = error
            return []
        return find_overlaps(config.asset, rules, overrides, moves)

    def _set_state(self, state: RebindState) -> None:
        was_listening = self.state is RebindState.LISTENING
        self.state = state
        if was_listening:
            system = self._system
            system.cancel_capture = None
            system.timers.pop(self._handle_timer, None)
            self._listener.stop_listening()
            system.invalidate_bindings()
            for callback in self._stop_callbacks:
                callback()
