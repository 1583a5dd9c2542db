"""A player's preferences and their validation."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from inputframe._model.action import ActionName
from inputframe._model.asset import InputAsset
from inputframe._model.labels import PadFamily
from inputframe._model.parameterized import check_range
from inputframe._model.spelling import format_value

MAX_DEAD_ZONE = 0.9
SENSITIVITY_RANGE = (0.1, 10.0)
TOUCH_SCALE_RANGE = (0.5, 2.0)
_MAX_TOUCH_OFFSET = 100_000


class ActionPreference(NamedTuple):
    """A player's settings for one action.

    `dead_zone` overrides the dead zone of any stick bound to the action; None keeps the default. If
    `toggle` is true, one press latches the button and the next press releases the button.
    """

    dead_zone: float | None = None
    sensitivity: float = 1.0
    invert_x: bool = False
    invert_y: bool = False
    toggle: bool = False


NO_PREFERENCE = ActionPreference()


class Orientation(StrEnum):
    PORTRAIT = "portrait"
    LANDSCAPE = "landscape"


class TouchPlacement(NamedTuple):
    """A touch control's saved geometry: offsets as in `TouchButton`, and a size factor."""

    x: float
    y: float
    scale: float


def check_preference(name: str, value: object) -> None:
    """Raise `ValueError` if `value` has the wrong type or range for the preference `name`."""
    ranges = {
        "dead_zone": (0.0, MAX_DEAD_ZONE),
        "sensitivity": SENSITIVITY_RANGE,
        "rumble": (0.0, 1.0),
        "x": (-_MAX_TOUCH_OFFSET, _MAX_TOUCH_OFFSET),
        "y": (-_MAX_TOUCH_OFFSET, _MAX_TOUCH_OFFSET),
        "scale": TOUCH_SCALE_RANGE,
    }
    if name not in ranges:
        if not isinstance(value, bool):
            raise ValueError(f"{name} must be true or false, not {format_value(value)}")
    elif isinstance(value, int | float) and not isinstance(value, bool):
        check_range(name, value, *ranges[name])
    elif value is not None or name != "dead_zone":
        raise ValueError(f"{name} must be a number, not {format_value(value)}")


class PreferenceConfig:
    """One player's preferences for the asset of `get_asset`. `on_change` follows each change."""

    def __init__(self, get_asset: Callable[[], InputAsset], on_change: Callable[[], None]) -> None:
        self.get_asset = get_asset
        self.by_action: dict[str, ActionPreference] = {}
        self.glyphs: PadFamily | None = None
        self.rumble = 1.0
        #: The touch controls that the player has moved or resized, by orientation and control id.
        self.touch_placements: dict[tuple[Orientation, str], TouchPlacement] = {}
        #: Saved settings that do not apply to this asset, which the next save must preserve.
        self.unknown_settings: dict[str, Any] = {}
        #: A reset must reach the store even if it changes nothing here, since another tab may have
        #: stored a preference.
        self.reset_count = 0
        self._on_change = on_change

    def get_preference(self, action: ActionName) -> ActionPreference:
        return self.by_action.get(self.get_asset().get_action(action).name, NO_PREFERENCE)

    def set_preferences(self, action: ActionName, settings: Mapping[str, Any]) -> None:
        spec = self.get_asset().get_action(action)
        for name, value in settings.items():
            if name not in spec.preferences:
                raise ValueError(
                    f"{spec.name} does not list {format_value(name)} among its preferences"
                )
            check_preference(name, value)
        self.by_action[spec.name] = self.get_preference(action)._replace(**settings)
        self._on_change()

    def set_glyph_family(self, family: PadFamily | None) -> None:
        self.glyphs = None if family is None else PadFamily(family)
        self._on_change()

    def set_rumble_strength(self, strength: float) -> None:
        check_preference("rumble", strength)
        self.rumble = strength
        self._on_change()

    def set_touch_placement(
        self, orientation: Orientation, control_id: str, placement: TouchPlacement
    ) -> None:
        self.touch_placements[orientation, control_id] = placement
        self._on_change()

    def reset_touch_placements(self, orientation: Orientation) -> None:
        self.touch_placements = {
            key: placement
            for key, placement in self.touch_placements.items()
            if key[0] is not orientation
        }
        self._on_change()

    def reset_preferences(self) -> None:
        self.touch_placements.clear()
        self.by_action.clear()
        self.unknown_settings.clear()
        self.glyphs = None
        self.rumble = 1.0
        self.reset_count += 1
        self._on_change()
