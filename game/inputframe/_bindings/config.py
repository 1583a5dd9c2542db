"""`BindingConfig`, which applies the game's and the player's overrides to an asset's bindings."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from inputframe._bindings.conflicts import Overrides
from inputframe._bindings.preferences import PreferenceConfig
from inputframe._bindings.retained_bindings import create_retained_bindings, get_removed_action
from inputframe._bindings.rules import BindingChange, RebindRules, Resolution
from inputframe._model.action import ActionName
from inputframe._model.asset import (
    TRIGGER_PART,
    ActionSpec,
    CompositeBinding,
    InputAsset,
    InputBinding,
)
from inputframe._model.controls import InputControl

Entry = TypeVar("Entry", InputBinding, CompositeBinding)
#: The wildcard in a table of resets, which matches every key of the file.
ALL_KEYS = "*"


class PipelineOverride(NamedTuple):
    """A saved override of processors or interactions, as source `texts` and as parsed objects."""

    texts: dict[str, str]
    fields: dict[str, Any]


class BindingConfig:
    """One player's overrides and preferences for `asset`, without device state.

    The first player's config is the `root` of the other players' `profiles`. It also has the
    overrides of all who share the keyboard, since each key can serve only one of them.
    """

    def __init__(self, asset: InputAsset, root: BindingConfig | None = None) -> None:
        self.root: BindingConfig = root or self
        self.profiles: dict[int, BindingConfig] = {}
        #: Messages for the player about changes that no operation of theirs has reported.
        self.pending_notices: list[str] = []
        self.asset = asset
        self.rules = RebindRules(asset)
        self.overrides: Overrides = {}
        self.pipeline_overrides: dict[str, PipelineOverride] = {}
        self.preferences = PreferenceConfig(lambda: self.asset, self.notify_observers)
        #: Saved entries that do not apply to this asset, which the next save must preserve.
        self.unknown_bindings: list[dict[str, Any]] = []
        #: Extra bindings by action name: of on-screen controls, and of removed overrides.
        self.on_screen_bindings: dict[str, list[InputBinding]] = {}
        self.retained_bindings: dict[str, list[InputBinding]] = {}
        #: The revision at which each key was last reset. A reset must reach the store even if it
        #: changes nothing here, since another tab may have stored a value for that key.
        self.binding_resets: dict[str, int] = {}
        self.observers: list[Callable[[], object]] = root.observers if root else []
        #: Only the root's is incremented, for a change of any profile.
        self.revision = 0
        self.game_overrides: dict[str, dict[str, Any]] = root.game_overrides if root else {}

    def get_profile(self, index: int) -> BindingConfig:
        """Return the config of the player at `index`, and create it on first use."""
        if index and index not in self.profiles:
            self.profiles[index] = BindingConfig(self.asset, self)
        return self.profiles.get(index, self)

    def notify_observers(self) -> None:
        self.root.revision += 1
        for observer in self.observers:
            observer()

    def mark_bindings_reset(self, binding_ids: Iterable[str]) -> None:
        self.binding_resets.update(dict.fromkeys(binding_ids, self.root.revision))

    def get_effective_binding(self, binding: InputBinding) -> InputBinding:
        """Return `binding` with the control, processor and interaction overrides applied."""
        binding = self.apply_pipelines(self.asset.bindings.get(binding.id, binding))
        if binding.id not in self.overrides:
            return binding
        control = self.overrides[binding.id]
        return binding._replace(control=control, path=str(control or ""))

    def apply_pipelines(self, entry: Entry) -> Entry:
        """Return `entry` with the game's and the player's processor and interaction overrides."""
        override = self.pipeline_overrides.get(entry.id)
        fields = {**self.game_overrides.get(entry.id, {}), **(override.fields if override else {})}
        return entry._replace(**fields) if fields else entry

    def list_bindings(self, action: ActionName, scheme: str | None = None) -> list[InputBinding]:
        defaults = self._filter_by_scheme(self.asset.get_action(action).iterate_bindings(), scheme)
        return [self.get_effective_binding(binding) for binding in defaults]

    def find_candidates(
        self, action: ActionName, scheme: str | None, part: str | None
    ) -> list[InputBinding]:
        """Return the bindings of `action` that match `scheme` and `part`, with fixed bindings last.

        Raises `KeyError` if no binding matches.
        """
        parts = ("", TRIGGER_PART) if part is None else (part.casefold(),)
        bindings = self.list_bindings(action, scheme)
        candidates = [binding for binding in bindings if binding.part in parts]
        if not candidates:
            scope = f" in {scheme}" if scheme else ""
            part_names = dict.fromkeys(repr(binding.part) for binding in bindings if binding.part)
            hint = f": pass part= one of {', '.join(part_names)}" if part_names else ""
            raise KeyError(f"{self.asset.get_action(action).name} has no such binding{scope}{hint}")
        return sorted(candidates, key=lambda binding: binding.fixed)

    def select_binding(
        self, candidates: Iterable[InputBinding], control: InputControl | None
    ) -> InputBinding:
        """Return the best match for `control` in `candidates`.

        Editable bindings are preferred, then bindings whose scheme includes `control`.
        """
        return min(
            candidates,
            key=lambda binding: (binding.fixed, not self._is_control_in_scheme(binding, control)),
        )

    def _is_control_in_scheme(self, binding: InputBinding, control: InputControl | None) -> bool:
        default = self.asset.bindings[binding.id]
        schemes = self.asset.schemes.values()
        return control is None or any(
            scheme.includes_binding(default) and scheme.includes_control(control)
            for scheme in schemes
        )

    def find_conflicts(
        self, binding: InputBinding, control: InputControl | None
    ) -> list[InputBinding]:
        conflicts = self.rules.find_conflicts(self.overrides, binding, control)
        return [self.get_effective_binding(conflict) for conflict in conflicts]

    def override_binding(
        self, binding: InputBinding, control: InputControl | None, resolution: Resolution
    ) -> list[InputBinding]:
        """Set `binding` to `control`, apply `resolution`, and return the conflicting bindings.

        Raises `RebindError` if the change is rejected.
        """
        conflicts = self.find_conflicts(binding, control)
        self.apply_changes(self.rules.plan_changes(self.overrides, binding, control, resolution))
        return conflicts

    def apply_changes(self, changes: Sequence[BindingChange]) -> None:
        self._remove_retained_bindings(change.binding for change in changes)
        new_controls = {change.binding.id: change.new for change in changes}
        self.set_overrides({**self.overrides, **new_controls})

    def set_overrides(self, overrides: Overrides) -> None:
        defaults = self.asset.bindings
        self.overrides = {
            binding_id: control
            for binding_id, control in overrides.items()
            if control != defaults[binding_id].control
        }
        self._remove_unknown_bindings(overrides)
        self.retained_bindings = create_retained_bindings(
            self.asset, self.rules, self.overrides, self.unknown_bindings
        )
        self.notify_observers()

    def reset_all_bindings(self) -> None:
        self.pipeline_overrides = {}
        self.unknown_bindings = []
        self.set_overrides({})
        self.mark_bindings_reset([ALL_KEYS])

    def reset_player_bindings(self, own_scheme: str | None) -> None:
        """Reset the bindings of the player with `own_scheme`, but not of others at the keyboard."""
        other_schemes = self.rules.player_schemes - {own_scheme}
        if own_scheme in self.rules.player_schemes:
            self.reset_actions(list(self.asset.actions.values()), own_scheme)
        elif other_schemes:
            for scheme in self.asset.schemes:
                if scheme not in other_schemes:
                    self.reset_actions(list(self.asset.actions.values()), scheme)
        else:
            self.reset_all_bindings()

    def reset_binding(self, binding: InputBinding) -> None:
        self._reset_entries([binding], self._get_linked_ids([binding]))

    def reset_actions(self, actions: Sequence[ActionSpec], scheme: str | None) -> None:
        """Reset the bindings of `actions` in `scheme`, and the composites of those bindings."""
        bindings = (binding for action in actions for binding in action.iterate_bindings())
        targets = self._filter_by_scheme(bindings, scheme)
        binding_ids = self._get_linked_ids(targets)
        composite_ids = {
            entry.id
            for action in self.asset.actions.values()
            for entry in action.entries
            if any(part.id in binding_ids for part in entry.parts)
        }
        self._reset_entries(targets, binding_ids | composite_ids)

    def _reset_entries(self, bindings: Sequence[InputBinding], entry_ids: set[str]) -> None:
        overrides = self.overrides
        for binding in bindings:
            if binding.id in overrides:
                overrides = self.rules.remove_override(overrides, binding)
        for entry_id in entry_ids:
            self.pipeline_overrides.pop(entry_id, None)
        self._remove_unknown_bindings(entry_ids)
        self._remove_retained_bindings(bindings)
        self.set_overrides(self.rules.drop_invalid_overrides(overrides)[0])
        self.mark_bindings_reset(entry_ids)

    def _get_linked_ids(self, bindings: Iterable[InputBinding]) -> set[str]:
        get_linked_bindings = self.rules.get_linked_bindings
        return {linked.id for binding in bindings for linked in get_linked_bindings(binding)}

    def _filter_by_scheme(
        self, bindings: Iterable[InputBinding], scheme: str | None
    ) -> list[InputBinding]:
        return list(
            bindings
            if scheme is None
            else filter(self.asset.get_scheme(scheme).includes_binding, bindings)
        )

    def _remove_unknown_bindings(self, entry_ids: Container[str]) -> None:
        self.unknown_bindings = [
            entry for entry in self.unknown_bindings if entry["id"] not in entry_ids
        ]

    def _remove_retained_bindings(self, changed_bindings: Iterable[InputBinding]) -> None:
        """Delete the overrides of removed bindings for the actions of `changed_bindings`."""
        action_names = {binding.action for binding in changed_bindings}
        self.unknown_bindings = [
            entry
            for entry in self.unknown_bindings
            if get_removed_action(self.asset, entry) not in action_names
        ]

    def override_entry_fields(
        self, action: ActionName, scheme: str | None, fields: dict[str, Any]
    ) -> None:
        """Replace `fields` of each entry of `action` that has a binding in `scheme`."""
        binding_ids = {binding.id for binding in self.list_bindings(action, scheme)}
        for entry in self.asset.get_action(action).entries:
            if any(part.id in binding_ids for part in entry.parts):
                self.game_overrides.setdefault(entry.id, {}).update(fields)
        self.notify_observers()
