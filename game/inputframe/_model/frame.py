"""`InputFrame`, the immutable snapshot of all action values, and functions that create frames."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, NoReturn, TypeVar, overload

from inputframe._model.action import Action, ActionName
from inputframe._model.asset import ActionMap, ControlScheme, InputAsset
from inputframe._model.plain_data import convert_to_plain_data
from inputframe._model.spelling import suggest_name
from inputframe._model.states import ActionStatus
from inputframe._model.vec2 import Vec2

T = TypeVar("T")
F = TypeVar("F", bound="InputFrame")


#: The key of the asset in a frame's dictionary. No action's attribute starts with an underscore.
ASSET_KEY = "__asset__"


class ValueMetadata(NamedTuple):
    """The metadata of an axis or vector action, stored in a frame under the action's full name."""

    status: ActionStatus
    #: The factor by which a composite was shortened to length 1.
    normalization_factor: float = 1.0
    is_relative: bool = False


class AssetOptions(NamedTuple):
    """The keyword arguments in the class definition of an `InputFrame` subclass."""

    file: str | PathLike[str] | None = None
    maps: Sequence[ActionMap] = ()
    schemes: Sequence[ControlScheme] = ()


class InputFrame:
    """The immutable value of every action in one frame. A subclass declares the actions.

    The class keywords `maps` and `schemes` configure the action maps and control schemes. The
    keyword `asset` names the file that the subclass's `Action` attributes refer to.
    """

    # `frame_index` is outside the dictionary, so that consecutive idle frames can share one.
    __slots__ = ("__dict__", "frame_index")

    #: 0 before the first update, and incremented by each.
    frame_index: int
    #: The scheme of the active device, for prompts.
    scheme: str

    # Dunder names, so that they cannot collide with a game's action attributes.
    __asset__: InputAsset
    __asset_options__: ClassVar[AssetOptions] = AssetOptions()

    def __init_subclass__(
        cls,
        *,
        asset: str | PathLike[str] | None = None,
        maps: Sequence[ActionMap] = (),
        schemes: Sequence[ControlScheme] = (),
    ) -> None:
        inherited = cls.__asset_options__
        cls.__asset_options__ = AssetOptions(
            asset or inherited.file, maps or inherited.maps, schemes or inherited.schemes
        )

    if not TYPE_CHECKING:  # A type checker would accept every attribute name.

        def __getattr__(self, name):
            asset = self.__dict__.get(ASSET_KEY)
            attributes = [action.attribute for action in asset.actions.values()] if asset else []
            hint = "" if name.startswith("_") else suggest_name(name, attributes)
            raise AttributeError(f"{type(self).__name__} has no action {name!r}{hint}")

    @overload
    def __getitem__(self, action: Action[T]) -> T: ...
    @overload
    def __getitem__(self, action: str) -> Any: ...
    def __getitem__(self, action: ActionName) -> Any:
        """Return the value of `action`. Raises `KeyError` if `action` is unknown."""
        return self.__dict__[self.__asset__.get_action(action).attribute]

    def __contains__(self, action: ActionName) -> bool:
        return self.__asset__.find_action(action) is not None

    def get(self, action: ActionName) -> Any:
        """Return the value of `action`, or None if there is no such action."""
        spec = self.__asset__.find_action(action)
        return spec and self.__dict__[spec.attribute]

    def status(self, action: ActionName) -> ActionStatus:
        """Return the `ActionStatus` of `action`: the phase and this frame's phase events."""
        spec = self.__asset__.get_action(action)
        values = self.__dict__
        status: ActionStatus = (values.get(spec.name) or values[spec.attribute]).status
        return status

    def per_axis(self, action: str | Action[Vec2]) -> Vec2:
        """Return the vector of `action`, without length normalization."""
        spec = self.__asset__.get_action(action)
        value = self.__dict__[spec.attribute]
        if not isinstance(value, Vec2):
            raise TypeError(f"{spec.name} has the control type {spec.type}, not vector")
        factor = self.__dict__[spec.name].normalization_factor
        if factor == 1:
            return value
        # Rounding removes the floating-point error of dividing and multiplying by the length.
        return Vec2(*(round(axis * factor, 12) for axis in value))

    def to_data(self) -> dict[str, Any]:
        """Return the frame as JSON-serializable data, keyed by attribute name."""
        attributes = (action.attribute for action in self.__asset__.actions.values())
        names = ("frame_index", "scheme", *attributes)
        return {name: convert_to_plain_data(getattr(self, name)) for name in names}

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name!r}: a frame is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"cannot delete {name!r}: a frame is immutable")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, InputFrame):
            return NotImplemented
        has_same_values = {**self.__dict__, ASSET_KEY: None} == {**other.__dict__, ASSET_KEY: None}
        return has_same_values and self.frame_index == other.frame_index

    def __hash__(self) -> int:
        return self.frame_index

    def __reduce__(self) -> tuple[Any, ...]:
        return create_frame, (type(self), self.__dict__, self.frame_index)

    def __repr__(self) -> str:
        data = self.to_data().items()
        active = [f"{name}={value}" for name, value in data if _has_nonzero_value(value)]
        return f"<{' '.join((type(self).__name__, *active))}>"


def _has_nonzero_value(data: Any) -> bool:
    if isinstance(data, dict):
        return any(data.values())
    return any(data) if isinstance(data, list) else bool(data)


def get_declared_actions(frame_type: type[InputFrame]) -> dict[str, Action[Any]]:
    """Return the `Action` attributes of `frame_type` and its bases, by attribute name."""
    return {
        name: value
        for base in reversed(frame_type.__mro__)
        for name, value in vars(base).items()
        if isinstance(value, Action)
    }


def create_frame(frame_type: type[F], values: dict[str, Any], frame_index: int) -> F:
    """Return a `frame_type` instance with `frame_index`, whose `__dict__` is `values`.

    The caller must not mutate `values` afterwards.
    """
    frame = object.__new__(frame_type)
    object.__setattr__(frame, "__dict__", values)
    object.__setattr__(frame, "frame_index", frame_index)
    return frame
