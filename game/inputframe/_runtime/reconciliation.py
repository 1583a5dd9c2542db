"""Functions that replace an action's compiled bindings and preserve unchanged bindings' state."""

from collections.abc import Container, Iterable

from inputframe._model.asset import ActionKind, ActionSpec
from inputframe._model.controls import ControlType
from inputframe._model.interaction_context import Interaction
from inputframe._runtime.action_state import ActionState
from inputframe._runtime.binding_compiler import CompiledBinding
from inputframe._runtime.binding_state import BindingState, EdgeReceiver
from inputframe._runtime.interaction_group import InteractionGroup, ToggleLatch

Interactions = tuple[Interaction, ...]


def reconcile_bindings(
    action: ActionState, compiled_bindings: list[CompiledBinding], active_maps: Container[str]
) -> None:
    interaction_lists = _list_group_interactions(action.spec, compiled_bindings)
    # A binding's edges so far were counted either by a group or by the action itself.
    is_reusable = bool(interaction_lists) == bool(action.groups)
    matches = _match_bindings(compiled_bindings, action.bindings if is_reusable else [])
    unchanged = {binding for binding in matches if binding}
    if action.is_enabled:
        for binding in action.bindings:
            if binding not in unchanged:
                binding.stop_observing()

    _replace_groups(action, interaction_lists)
    receivers = (binding.receiver for binding in unchanged)
    latches = {latch.receiver: latch for latch in receivers if isinstance(latch, ToggleLatch)}
    action.compiled_bindings = compiled_bindings
    action.bindings = []
    for compiled, match in zip(compiled_bindings, matches, strict=True):
        binding = match or BindingState(action.system, active_maps, compiled, action.spec.type)
        group = _find_group(action.groups, compiled.interactions)
        receiver: EdgeReceiver = group or action
        if compiled.is_toggle:
            receiver = latches.setdefault(receiver, ToggleLatch(receiver))
        binding.receiver = receiver
        action.bindings.append(binding)
        if group:
            group.bindings.append(binding)

    if action.is_enabled:
        for binding in action.bindings:
            if binding not in unchanged:
                binding.start_observing(requires_new_press=action.is_button)
    action.mark_dirty()


def _list_group_interactions(
    spec: ActionSpec, compiled_bindings: list[CompiledBinding]
) -> list[Interactions]:
    """Return the interaction list of each group that `spec` needs for `compiled_bindings`.

    A button with no interactions needs no group.
    """
    # A combo has interactions and no binding.
    lists = [compiled.interactions for compiled in compiled_bindings] or [spec.interactions]
    is_button = spec.type is ControlType.BUTTON and spec.kind is ActionKind.BUTTON
    return [] if is_button and not any(lists) else lists


def _match_bindings(
    compiled_bindings: list[CompiledBinding], bindings: list[BindingState]
) -> list[BindingState | None]:
    """Return, for each of `compiled_bindings`, the matching state in `bindings`, or None."""

    def get_match_key(compiled: CompiledBinding) -> object:
        return tuple((part.binding.id, part.control) for part in compiled.parts)

    bindings_by_key = {get_match_key(binding.compiled): binding for binding in bindings}
    matches = []
    for compiled in compiled_bindings:
        binding = bindings_by_key.pop(get_match_key(compiled), None)
        matches.append(binding if binding and binding.compiled == compiled else None)
    return matches


def _replace_groups(action: ActionState, interaction_lists: list[Interactions]) -> None:
    groups: list[InteractionGroup] = []
    for interactions in interaction_lists:
        if _find_group(groups, interactions) is None:
            existing_group = _find_group(action.groups, interactions)
            group = existing_group or InteractionGroup(action, interactions)
            group.bindings = []
            groups.append(group)
    for group in action.groups:
        if group not in groups:
            group.reset_interactions()
    action.groups = groups
    if not groups:
        action.discard_phase_events()


def _find_group(
    groups: Iterable[InteractionGroup], interactions: Interactions
) -> InteractionGroup | None:
    return next((group for group in groups if group.interactions == interactions), None)
