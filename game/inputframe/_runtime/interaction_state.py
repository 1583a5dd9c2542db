"""`InteractionState`, the runtime state of one interaction instance."""

from copy import copy
from typing import Any, Protocol

from inputframe._model.interaction_context import Interaction, InteractionContext
from inputframe._model.states import PhaseEventName
from inputframe._runtime.input_system import InputSystem


class InteractionOwner(Protocol):
    """The members of `ActionState` that an interaction uses."""

    system: InputSystem
    rest_value: Any
    is_enabled: bool

    def emit_phase_event(
        self, moment: PhaseEventName, value: Any, interaction_name: str | None
    ) -> None: ...
    def mark_dirty(self) -> None: ...


class InteractionState(InteractionContext):
    """Runs a private copy of `interaction`. A default interaction is unnamed and has no timer."""

    def __init__(
        self, action: InteractionOwner, interaction: Interaction, *, is_default: bool
    ) -> None:
        name: str = getattr(interaction, "__name__", type(interaction).__name__)
        super().__init__(None if is_default else name[:1].lower() + name[1:], action.rest_value)
        self.interaction = copy(interaction)
        self._action = action
        self._prototype = interaction
        self._is_default = is_default

    def run_interaction(self) -> None:
        """Call the interaction with `pressed`, `released` and `changed` all false."""
        self.pressed = self.released = self.changed = False
        self.interaction(self)
        self._action.mark_dirty()

    def advance_combo(self, step_name: str) -> None:
        if self._action.is_enabled:
            self.step = step_name
            self.run_interaction()
            self.step = None

    def reset_interaction(self) -> None:
        self.held = False
        self.value = self._action.rest_value
        self.cancel()
        self.interaction = copy(self._prototype)

    def _get_time(self) -> float:
        return self._action.system.now

    def _emit_phase_event(self, moment: PhaseEventName) -> None:
        self._action.emit_phase_event(moment, self.value, self.name)

    def _set_running(self, is_running: bool) -> None:
        timers = self._action.system.timers
        if not is_running:
            timers.pop(self.run_interaction, None)
            self._action.mark_dirty()
        elif not self._is_default:
            timers[self.run_interaction] = None
