"""Functions that find the superset chords and higher-priority maps that suppress a binding."""

from collections.abc import Iterator

from inputframe._model.asset import ActionMap, InputAsset
from inputframe._model.controls import ControlKind, InputControl, get_primitives, get_traits
from inputframe._runtime.binding_compiler import CompiledBinding, SuppressionRule

BindingsByAction = dict[str, list[CompiledBinding]]
Modifiers = dict[str, set[InputControl]]


def attach_suppressors(asset: InputAsset, bindings_by_action: BindingsByAction) -> BindingsByAction:
    maps = {name: asset.maps[asset.actions[name].map] for name in bindings_by_action}
    index = _SuppressionRuleIndex()
    for name, bindings in bindings_by_action.items():
        for compiled in bindings:
            index.add_binding(compiled, maps[name])
    if not index.by_primitive:
        return bindings_by_action
    return {
        name: [
            compiled._replace(suppressors=tuple(index.iterate_suppressors(compiled, maps[name])))
            for compiled in bindings
        ]
        for name, bindings in bindings_by_action.items()
    }


class _SuppressionRuleIndex:
    def __init__(self) -> None:
        #: Each chord, and each consuming map once, with its required modifiers.
        self.by_primitive: dict[
            InputControl, dict[object, tuple[SuppressionRule, ActionMap, Modifiers]]
        ] = {}

    def add_binding(self, compiled: CompiledBinding, action_map: ActionMap) -> None:
        modifiers = compiled.get_modifiers()
        if not modifiers and not action_map.consumes:
            return
        chord = compiled if modifiers else None
        key = id(compiled) if modifiers else action_map.name
        for control in compiled.iterate_triggers():
            # A suppressed position would read as (0, 0), the corner of the screen.
            if get_traits(control).control_kind is not ControlKind.POSITION:
                for primitive in get_primitives(control):
                    suppressor = SuppressionRule(primitive, action_map.name, chord)
                    self.by_primitive.setdefault(primitive, {})[key] = (
                        suppressor,
                        action_map,
                        modifiers,
                    )

    def iterate_suppressors(
        self, compiled: CompiledBinding, action_map: ActionMap
    ) -> Iterator[SuppressionRule]:
        modifiers = compiled.get_modifiers()
        for part in compiled.parts:
            for primitive in sorted(get_primitives(part.control)):
                for suppressor, other_map, other_modifiers in self.by_primitive.get(
                    primitive, {}
                ).values():
                    is_higher = other_map.consumes and other_map.priority > action_map.priority
                    if is_higher or (
                        _is_modifier_superset(other_modifiers, modifiers)
                        and not part.binding.is_modifier
                    ):
                        yield suppressor


def _is_modifier_superset(superset: Modifiers, subset: Modifiers) -> bool:
    return len(superset) > len(subset) and all(
        any(controls & other_controls for other_controls in superset.values())
        for controls in subset.values()
    )
