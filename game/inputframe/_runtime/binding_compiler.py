"""Functions that compile each action's effective bindings to plain data for one device pairing.

Unchanged bindings compile to equal values, so a rebind or a new pad does not interrupt the actions
that are held through other bindings.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from inputframe._assets.placeholders import (
    InvalidInteractionPlaceholder,
    UnknownProcessor,
    merge_part_interactions,
)
from inputframe._bindings.config import BindingConfig
from inputframe._bindings.preferences import ActionPreference, PreferenceConfig
from inputframe._model.asset import (
    TRIGGER_PART,
    ActionKind,
    ActionSpec,
    CompositeBinding,
    CompositeKind,
    CompositeParameters,
    InputBinding,
    ModifiersOrder,
)
from inputframe._model.controls import (
    PAD_DEVICES,
    ControlKind,
    ControlType,
    DeviceType,
    InputControl,
    expand_control,
    get_physical_controls,
    get_traits,
)
from inputframe._runtime.control_state import PRESS_POINT
from inputframe.interactions import Interaction, Press, PressBehavior, Toggle
from inputframe.processors import Processor, Scale, StickDeadzone


class DevicePairing(NamedTuple):
    """The devices and the scheme that are assigned to one player."""

    pad_slots: tuple[int, ...] = (1,)
    has_keyboard: bool = True  # the keyboard, the mouse and the touchscreen
    scheme: str | None = None
    ignored_devices: frozenset[DeviceType] = frozenset()


class CompiledPart(NamedTuple):
    binding: InputBinding  # with its effective path
    control: InputControl  # not a group, and with a resolved pad slot
    processors: tuple[Processor, ...]


class SuppressionRule(NamedTuple):
    """A rule that suppresses `primitive` while `map` is enabled and `chord`, if given, is held."""

    primitive: InputControl
    map: str
    chord: "CompiledBinding | None" = None


class CompiledBinding(NamedTuple):
    parameters: CompositeParameters | None
    parts: tuple[CompiledPart, ...]
    processors: tuple[Processor, ...]
    interactions: tuple[Interaction, ...]
    press_point: float
    is_toggle: bool
    suppressors: tuple[SuppressionRule, ...] = ()

    def get_modifiers(self) -> dict[str, set[InputControl]]:
        """Return the alternative controls of each modifier of a chord, by part name."""
        modifiers: dict[str, set[InputControl]] = {}
        for part in self.parts:
            if part.binding.is_modifier:
                modifiers.setdefault(part.binding.part, set()).add(part.control)
        return modifiers

    def iterate_physical_chords(self) -> Iterator[frozenset[str]]:
        """Yield each set of physical control paths that can trigger this binding."""
        for modifiers in product(*self.get_modifiers().values()):
            for trigger in self.iterate_triggers():
                for control in get_physical_controls(trigger):
                    yield frozenset(map(str, (*modifiers, control)))

    def iterate_triggers(self) -> Iterator[InputControl]:
        return (part.control for part in self.parts if not part.binding.is_modifier)


def compile_bindings(
    config: BindingConfig, preferences: PreferenceConfig, pairing: DevicePairing
) -> dict[str, list[CompiledBinding]]:
    return {
        action.name: [
            compiled
            for entry in (
                *action.entries,
                *config.retained_bindings.get(action.name, ()),
                *config.on_screen_bindings.get(action.name, ()),
            )
            for compiled in _compile_entry(
                config, preferences.get_preference(action.name), pairing, action, entry
            )
        ]
        for action in config.asset.actions.values()
    }


def _compile_entry(
    config: BindingConfig,
    preference: ActionPreference,
    pairing: DevicePairing,
    action: ActionSpec,
    entry: InputBinding | CompositeBinding,
) -> Iterator[CompiledBinding]:
    """Yield the compiled bindings for `entry` of `action`, with the overrides in `config`.

    There is one compiled binding per pad in `pairing` and per control group member.
    """
    composite = entry if isinstance(entry, CompositeBinding) else None
    bindings = [config.get_effective_binding(binding) for binding in entry.parts]
    effective_entry = config.apply_pipelines(composite) if composite else bindings[0]
    entry_interactions = effective_entry.interactions or merge_part_interactions(
        binding.interactions for binding in bindings
    )
    interactions = (*entry_interactions, *action.interactions)
    composite_processors = effective_entry.processors if composite else ()
    shared_processors = (*composite_processors, *action.processors)
    is_button = action.type is ControlType.BUTTON or action.kind is ActionKind.BUTTON
    if not is_button and not interactions:
        shared_processors = _remove_unknown_processors(shared_processors)
        bindings = [
            binding
            if binding.is_modifier
            else binding._replace(processors=_remove_unknown_processors(binding.processors))
            for binding in bindings
        ]
    parameters = composite and _resolve_modifier_order(composite.shape, action, bindings)
    if parameters and parameters.kind is CompositeKind.FOREIGN:
        return
    has_toggle = any(isinstance(interaction, Toggle) for interaction in interactions)
    is_toggle = preference.toggle or has_toggle
    active_members = [
        (binding, member)
        for binding in bindings
        if _is_in_scheme(config, pairing, binding)
        for member in _expand_binding(binding)
    ]
    uses_player_pad = any(
        member.device in PAD_DEVICES and not member.pad for _, member in active_members
    )
    seen_groups: list[list[CompiledPart]] = []
    pad_slots = pairing.pad_slots if uses_player_pad and pairing.pad_slots else (0,)
    for pad_slot in pad_slots:
        parts = [
            CompiledPart(
                binding,
                control,
                _build_part_processors(config, binding, control, shared_processors, preference),
            )
            for binding, member in active_members
            if (control := _resolve_device(member, pairing, pad_slot))
        ]
        groups = [parts] if composite else [[part] for part in parts]
        for group in groups:
            if (
                group
                and group not in seen_groups
                and (not parameters or _has_required_parts(parameters, bindings, group))
            ):
                seen_groups.append(group)
                yield CompiledBinding(
                    parameters,
                    tuple(group),
                    _build_shared_processors(shared_processors, group, preference),
                    _remove_redundant_interactions(interactions, action),
                    _get_press_point(interactions),
                    is_toggle,
                )


def _remove_unknown_processors(processors: tuple[Processor, ...]) -> tuple[Processor, ...]:
    return tuple(
        processor for processor in processors if not isinstance(processor, UnknownProcessor)
    )


def _expand_binding(binding: InputBinding) -> tuple[InputControl, ...]:
    return expand_control(binding.control) if binding.control else ()


def _is_in_scheme(config: BindingConfig, pairing: DevicePairing, binding: InputBinding) -> bool:
    asset = config.asset
    if pairing.scheme is None or binding.id not in asset.bindings:
        return True
    if asset.declares_schemes and not binding.schemes:
        if not binding.is_orphaned:
            return True
        # The deleted scheme was renamed, if exactly one scheme has the binding's device.
        matches = [
            name for name, scheme in asset.schemes.items() if scheme.includes_binding(binding)
        ]
        return matches == [pairing.scheme]
    return asset.schemes[pairing.scheme].includes_binding(binding)


def _resolve_device(
    control: InputControl, pairing: DevicePairing, pad_slot: int
) -> InputControl | None:
    """Return `control` with the default slot `pad_slot`, or None if `pairing` lacks the device."""
    if control.device not in PAD_DEVICES:
        return (
            control
            if pairing.has_keyboard and control.device not in pairing.ignored_devices
            else None
        )
    if control.pad:
        return control
    return control._replace(pad=pad_slot) if pad_slot else None


def _has_required_parts(
    parameters: CompositeParameters, bindings: Sequence[InputBinding], parts: Sequence[CompiledPart]
) -> bool:
    """Return False if `parameters` describes a chord and `parts` lacks a part of `bindings`.

    A chord with an unbound part must not trigger.
    """
    required_parts = {TRIGGER_PART, *(binding.part for binding in bindings)}
    return parameters.kind is not CompositeKind.CHORD or required_parts == {
        part.binding.part for part in parts
    }


def _resolve_modifier_order(
    parameters: CompositeParameters, action: ActionSpec, bindings: Sequence[InputBinding]
) -> CompositeParameters:
    if parameters.kind is not CompositeKind.CHORD or parameters.order is not ModifiersOrder.DEFAULT:
        return parameters
    # A pad's buttons arrive in one poll, so their press order is unknown.
    has_keyboard_modifiers = all(
        member.device is DeviceType.KEYBOARD
        for binding in bindings
        if binding.is_modifier
        for member in _expand_binding(binding)
    )
    is_ordered = has_keyboard_modifiers and action.type is ControlType.BUTTON
    return parameters._replace(
        order=ModifiersOrder.ORDERED if is_ordered else ModifiersOrder.UNORDERED
    )


def _is_stick_or_axis(control: InputControl) -> bool:
    return get_traits(control).control_kind in (ControlKind.STICK, ControlKind.AXIS)


def _build_part_processors(
    config: BindingConfig,
    binding: InputBinding,
    control: InputControl,
    shared_processors: tuple[Processor, ...],
    preference: ActionPreference,
) -> tuple[Processor, ...]:
    """Return the processors of `binding`, with a dead zone if `control` is a stick or an axis.

    A dead zone in `preference` takes precedence. The default dead zone is omitted if
    `shared_processors` has a dead zone or `config.asset.has_raw_sticks` is true.
    """
    processors = binding.processors
    if not _is_stick_or_axis(control):
        return processors
    dead_zone = next(
        (
            processor
            for processor in (*processors, *shared_processors)
            if isinstance(processor, StickDeadzone)
        ),
        None,
    )
    if preference.dead_zone is not None:
        dead_zone = dead_zone or StickDeadzone()
        upper_bound = dead_zone.max if dead_zone.max > preference.dead_zone else 1.0
        return (type(dead_zone)(preference.dead_zone, upper_bound), *_remove_dead_zones(processors))
    return (
        processors if dead_zone or config.asset.has_raw_sticks else (StickDeadzone(), *processors)
    )


def _build_shared_processors(
    processors: tuple[Processor, ...], parts: Sequence[CompiledPart], preference: ActionPreference
) -> tuple[Processor, ...]:
    if preference.dead_zone is not None and any(_is_stick_or_axis(part.control) for part in parts):
        processors = _remove_dead_zones(processors)
    x = -1.0 if preference.invert_x else 1.0
    y = -1.0 if preference.invert_y else 1.0
    scale = Scale(preference.sensitivity, x, y)
    is_position = any(
        get_traits(part.control).control_kind is ControlKind.POSITION for part in parts
    )
    return processors if is_position or scale == Scale() else (*processors, scale)


def _remove_dead_zones(processors: tuple[Processor, ...]) -> tuple[Processor, ...]:
    return tuple(processor for processor in processors if not isinstance(processor, StickDeadzone))


def _get_press_point(interactions: Sequence[Interaction]) -> float:
    usable = [
        interaction
        for interaction in interactions
        if not isinstance(interaction, InvalidInteractionPlaceholder)
    ]
    press_points = (
        getattr(interaction, "press_point", None) for interaction in usable or interactions
    )
    return next(filter(None, press_points), PRESS_POINT)


def _remove_redundant_interactions(
    interactions: Sequence[Interaction], action: ActionSpec
) -> tuple[Interaction, ...]:
    """Return the `interactions` of `action`, omitting those that the compiled binding replaces.

    An interaction is omitted if the fields `is_toggle` and `press_point` fully represent it.
    """
    remaining = tuple(
        interaction for interaction in interactions if not isinstance(interaction, Toggle)
    )
    is_press_only = all(
        type(interaction) is Press and interaction.behavior is PressBehavior.PRESS_ONLY
        for interaction in remaining
    )
    return () if is_press_only and action.kind is ActionKind.BUTTON else remaining
