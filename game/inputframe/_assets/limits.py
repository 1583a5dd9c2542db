"""Size limits for assets, and the functions that enforce the limits."""

from collections import Counter
from collections.abc import Iterable, Sequence

from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._model.asset import ActionMap, ActionSpec
from inputframe._model.controls import InputControl, expand_control, get_primitives
from inputframe._model.definitions import AssetDefinition

MAX_ACTIONS = 5000
MAX_BINDINGS = 20_000
MAX_OVERLAPS = 100_000


def check_size(definition: AssetDefinition, diagnostics: DiagnosticCollector) -> None:
    actions = [action for action_map in definition.maps for action in action_map.actions]
    binding_count = sum(len(entry.parts) or 1 for action in actions for entry in action.bindings)
    max_count = max(len(actions), len(definition.maps), len(definition.schemes))
    if max_count > MAX_ACTIONS or binding_count > MAX_BINDINGS:
        diagnostics.raise_fatal_error(
            "", f"over the limit of {MAX_ACTIONS} actions and {MAX_BINDINGS} bindings"
        )


def check_compilation_cost(
    maps: Iterable[ActionMap], actions: Sequence[ActionSpec], diagnostics: DiagnosticCollector
) -> None:
    """Abort through `diagnostics` if `actions` exceed `MAX_BINDINGS` or `MAX_OVERLAPS`.

    Groups of keys, chords and the consuming `maps` multiply the cost of compiling bindings.
    """
    bindings = (binding for action in actions for binding in action.iterate_bindings())
    controls = (binding.control for binding in bindings if binding.control)
    if sum(len(expand_control(control)) for control in controls) > MAX_BINDINGS:
        cause = "a group such as anyKey counts once per key"
        diagnostics.raise_fatal_error("", f"over the limit of {MAX_BINDINGS} bindings: {cause}")
    consuming_maps = {action_map.name for action_map in maps if action_map.consumes}
    if _count_overlaps(consuming_maps, actions) > MAX_OVERLAPS:
        pairs = "a binding and a chord or consuming map with the same control"
        diagnostics.raise_fatal_error("", f"over the limit of {MAX_OVERLAPS} pairs of {pairs}")


def _count_overlaps(consuming_maps: set[str], actions: Sequence[ActionSpec]) -> int:
    binding_counts: Counter[InputControl] = Counter()
    suppressor_ids: dict[InputControl, set[str]] = {}
    for action in actions:
        for entry in action.entries:
            is_chord = any(part.is_modifier for part in entry.parts)
            for part in entry.parts:
                primitives = get_primitives(part.control._replace(pad=0)) if part.control else ()
                binding_counts.update(primitives)
                if not part.is_modifier and (is_chord or action.map in consuming_maps):
                    for primitive in primitives:
                        suppressor_ids.setdefault(primitive, set()).add(
                            entry.id if is_chord else action.map
                        )
    return sum(binding_counts[primitive] * len(ids) for primitive, ids in suppressor_ids.items())
