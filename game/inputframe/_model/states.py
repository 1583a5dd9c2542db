"""Classes for the state of an action in a frame, and for the events that subscribers receive."""

from enum import StrEnum
from typing import Any, Literal, NamedTuple, NoReturn, Self

from inputframe._model.controls import InputControl
from inputframe._model.fast_tuples import create_tuple

PhaseEventName = Literal["started", "performed", "canceled"]
#: The fields in `to_data`. Stored replays have checksums of them, so this list cannot grow.
BUTTON_FIELDS = ("pressed", "held", "released", "held_for", "interrupted")


class ActionPhase(StrEnum):
    """The phase of an action at the end of a frame."""

    DISABLED = "disabled"
    WAITING = "waiting"
    STARTED = "started"
    PERFORMED = "performed"


class ActionStatus(NamedTuple):
    """An action's `phase`, and whether the action started, performed or was canceled this frame.

    `progress` runs from 0 to 1 during a timed interaction, and `buffered` is true while a `Buffer`
    stores a press. If an interaction performed in this frame, `interaction` is the interaction's
    name and `value` is the action's value at that time, which differs from the value in the frame
    after a very short tap.
    """

    phase: ActionPhase = ActionPhase.WAITING
    started: bool = False
    performed: bool = False
    canceled: bool = False
    progress: float = 0.0
    buffered: bool = False
    interaction: str | None = None
    value: Any = None


WAITING = ActionStatus()


class ActionEvent(NamedTuple):
    """The event passed to a subscriber. `value` is a `Vec2` for a vector action, else a float."""

    action: str
    moment: PhaseEventName
    value: Any
    control: InputControl | None
    interaction: str | None


class _ButtonFields(NamedTuple):
    pressed: bool
    held: bool
    released: bool
    held_for: float
    interrupted: bool
    status: ActionStatus
    press_count: int


class ButtonState(_ButtonFields):
    """The immutable state of a button in one frame. `ButtonState()` is a button at rest.

    `pressed` and `released` are true for one frame each, and `held` is true while the button is
    down. `held_for` is the time in seconds since the frame of the press. A hold that ends without a
    release sets `interrupted` instead of `released`. `press_count` is the number of presses in this
    frame, such as 3 for three wheel notches, and is at least 1 exactly when `pressed` is true.
    """

    __slots__ = ()

    def __new__(
        cls,
        pressed: bool = False,
        held: bool = False,
        released: bool = False,
        held_for: float = 0.0,
        interrupted: bool = False,
        status: ActionStatus = WAITING,
        press_count: int = 0,
    ) -> Self:
        if pressed and not press_count:
            press_count = 1
        fields = (press_count > 0, held, released, held_for, interrupted, status, press_count)
        return create_tuple(cls, fields)

    def __repr__(self) -> str:
        names = (*BUTTON_FIELDS, "press_count") if self.press_count > 1 else BUTTON_FIELDS
        fields = (f"{name}={value}" for name in names if (value := getattr(self, name)))
        return f"ButtonState({', '.join(fields)})"

    def __bool__(self) -> NoReturn:
        raise TypeError("a ButtonState has no truth value: use .pressed, .held or .released")

    @property
    def started(self) -> bool:
        """Whether an interaction started in this frame."""
        return self.status.started

    @property
    def performed(self) -> bool:
        """Whether an interaction performed in this frame; `pressed` if the action has none."""
        return self.status.performed

    @property
    def canceled(self) -> bool:
        """Whether an interaction ended or failed in this frame."""
        return self.status.canceled

    @property
    def progress(self) -> float:
        """The progress of a `Hold` or another timed interaction, from 0 to 1."""
        return self.status.progress

    @property
    def buffered(self) -> bool:
        """Whether a `Buffer` stores a press that `Input.take` can consume."""
        return self.status.buffered


BUTTON_AT_REST = ButtonState()
BUTTON_DISABLED = ButtonState(status=ActionStatus(ActionPhase.DISABLED))
