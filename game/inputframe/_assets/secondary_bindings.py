"""Finds the primary and secondary bindings of an action, and adds empty secondary bindings."""

from collections.abc import Iterable

from inputframe._model.asset import (
    TRIGGER_PART,
    ActionSpec,
    CompositeBinding,
    CompositeKind,
    ControlScheme,
    InputBinding,
)
from inputframe._model.controls import ControlKind, expand_control, get_traits


def pair_bindings(
    action: ActionSpec, scheme: ControlScheme
) -> list[tuple[InputBinding, InputBinding | None]]:
    """Return each part of the first editable entry of `action` in `scheme`, with its alternative.

    The alternative is the next editable binding that has the same effect, if there is one.
    """
    entries = [
        [part for part in entry.parts if scheme.includes_binding(part) and _is_editable(part)]
        for entry in action.entries
    ]
    alternatives: dict[str, list[InputBinding]] = {}
    for index, parts in enumerate(filter(None, entries)):
        for binding in parts:
            role = "" if binding.part == TRIGGER_PART else binding.part
            # The trigger of another chord would be misleading without its modifiers.
            is_chord_part = binding.is_modifier or binding.part == TRIGGER_PART
            if index == 0 or (role in alternatives and not is_chord_part):
                alternatives.setdefault(role, []).append(binding)
    return [(primary, next(iter(others), None)) for primary, *others in alternatives.values()]


def add_secondary_bindings(action: ActionSpec, schemes: Iterable[ControlScheme]) -> ActionSpec:
    """Return `action` with an empty binding for each primary binding that has no alternative."""
    entries = list(action.entries)
    for scheme in schemes:
        for primary, secondary in pair_bindings(action, scheme):
            if secondary or primary.is_modifier:
                continue
            index = next(index for index, entry in enumerate(entries) if primary in entry.parts)
            entry = entries[index]
            empty_binding = primary._replace(
                id=":".join(filter(None, (action.name, scheme.name, primary.part, "secondary"))),
                path="",
                control=None,
                schemes=(scheme.name,),
            )
            if isinstance(entry, CompositeBinding) and entry.shape.kind is not CompositeKind.CHORD:
                entries[index] = entry._replace(parts=(*entry.parts, empty_binding))
            else:
                entries.append(
                    empty_binding._replace(
                        part="", processors=entry.processors, interactions=entry.interactions
                    )
                )
    return action._replace(entries=tuple(entries))


def _is_editable(binding: InputBinding) -> bool:
    """Return False if `binding` is fixed, has an unsupported path or reads pointer movement."""
    if binding.fixed:
        return False
    if binding.control is None:
        return not binding.path
    control_kind = get_traits(expand_control(binding.control)[0]).control_kind
    return control_kind not in (ControlKind.POSITION, ControlKind.MOTION)
