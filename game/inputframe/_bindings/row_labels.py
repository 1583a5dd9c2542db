"""Names a binding for the player, such as "Jump" or "Steer left"."""

from collections.abc import Sequence

from inputframe._model.asset import ActionSpec, InputBinding
from inputframe._model.controls import HALVES, get_traits
from inputframe._model.part_labels import format_part_label
from inputframe._model.translation import translate

_AXIS_PARTS = ("negative", "positive")
_DIRECTIONS_BY_KEY = {
    **dict(zip("wsad", HALVES, strict=True)),
    **{f"{direction}Arrow": direction for direction in HALVES},
}


def format_row_label(actions: Sequence[ActionSpec], binding: InputBinding) -> str:
    """Return the translated label of `binding`, which drives all of the linked `actions`."""
    label = " / ".join(translate(action.label) for action in actions)
    part = binding.part.rstrip("0123456789")
    if part in _AXIS_PARTS:
        if actions[0].side_labels:
            return translate(actions[0].side_labels[_AXIS_PARTS.index(part)])
        part = _find_axis_directions(actions[0]).get(part, part)
    return format_part_label(label, part)


def _find_axis_directions(action: ActionSpec) -> dict[str, str]:
    """Return the direction of each side of the axis `action`, if its default controls imply one."""
    for entry in action.entries:
        directions = {
            binding.part: _DIRECTIONS_BY_KEY.get(control.name) or get_traits(control).part
            for binding in reversed(entry.parts)
            if (control := binding.control)
        }
        if set(directions.values()) in ({"left", "right"}, {"up", "down"}):
            return directions
    return {}
