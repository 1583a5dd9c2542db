"""Names one part of a composite action for the player, such as "Move left"."""

from inputframe._model.translation import mark_translatable, translate

_TEMPLATES = {
    "up": mark_translatable("{action} up"),
    "down": mark_translatable("{action} down"),
    "left": mark_translatable("{action} left"),
    "right": mark_translatable("{action} right"),
    "negative": mark_translatable("{action}: decrease"),
    "positive": mark_translatable("{action}: increase"),
    "modifier": mark_translatable("{action} modifier"),
}


def format_part_label(action_label: str, part: str) -> str:
    """Return the translated label of `part`, or `action_label` if that part has no name."""
    return translate(_TEMPLATES[part], action=action_label) if part in _TEMPLATES else action_label
