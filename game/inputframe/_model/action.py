"""The `Action` descriptor, which declares an action as an attribute of a frame class."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from inputframe._model.action_names import derive_action_name
from inputframe._model.controls import ControlType
from inputframe._model.definitions import ActionDefinition, BindingDefinition
from inputframe._model.states import ButtonState
from inputframe._model.vec2 import Vec2

T = TypeVar("T")

_CONTROL_TYPES = {
    ButtonState: ControlType.BUTTON,
    float: ControlType.AXIS,
    Vec2: ControlType.VECTOR,
}


class Action(Generic[T]):
    """A descriptor that declares one action of a frame class.

    On a frame, the attribute is the action's value. On the class, the attribute identifies the
    action wherever an action name is accepted, as in `controls.claim(Controls.jump)`.
    `Action("Player/Jump", ButtonState)` refers to an action in the asset file of the class.
    """

    def __init__(self, name: str, value_type: type[T]) -> None:
        self.name = name
        self.type = _CONTROL_TYPES[value_type]
        self.map = ""
        #: The declared bindings and options, or None for a reference to an asset file.
        self.definition: ActionDefinition | None = None

    def __set_name__(self, owner: type, attribute: str) -> None:
        definition = self.definition
        if definition is None:
            return
        bare_name = definition.name or derive_action_name(attribute)
        self.name = f"{self.map}/{bare_name}"
        location = f"{definition.location}: {self.name}"
        bindings = [_set_location(binding, location) for binding in definition.bindings]
        self.definition = definition._replace(
            location=location, name=bare_name, attribute=attribute, bindings=bindings
        )

    def __str__(self) -> str:
        return self.name

    if TYPE_CHECKING:
        # At run time, the value in a frame's instance dictionary shadows the class attribute.
        @overload
        def __get__(self, frame: None, owner: type) -> Self: ...
        @overload
        def __get__(self, frame: object, owner: type) -> T: ...
        def __get__(self, frame: object, owner: type) -> Self | T: ...


#: An action, as "Map/Action", as a bare name that only one map has, or as its class attribute.
ActionName = str | Action[Any]


def _set_location(binding: BindingDefinition, location: str) -> BindingDefinition:
    parts = [part._replace(location=location) for part in binding.parts]
    return binding._replace(location=location, parts=parts)
