"""`BindingValidator`, which validates the bindings and composites of an action."""

from collections import Counter
from collections.abc import Mapping, Sequence

from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._assets.expressions import COMPOSITES, ExpressionParser
from inputframe._assets.placeholders import CONFLICTING_INTERACTIONS, merge_part_interactions
from inputframe._model.asset import (
    TRIGGER_PART,
    CompositeBinding,
    CompositeKind,
    CompositeParameters,
    InputBinding,
)
from inputframe._model.controls import (
    HALVES,
    PAD_DEVICES,
    ControlKind,
    ControlType,
    DeviceType,
    InputControl,
    get_traits,
)
from inputframe._model.definitions import ActionDefinition, BindingDefinition
from inputframe._model.paths import PathError, parse_path
from inputframe._model.spelling import format_value, suggest_name
from inputframe.processors import Clamp, Invert, Processor

_PART_NAMES: dict[CompositeKind, Sequence[str]] = {
    CompositeKind.AXIS: ("negative", "positive"),
    CompositeKind.VECTOR: tuple(HALVES),
    CompositeKind.CHORD: (TRIGGER_PART, "modifier", "modifier1", "modifier2"),
}
_OUTPUT_TYPES = {CompositeKind.AXIS: ControlType.AXIS, CompositeKind.VECTOR: ControlType.VECTOR}


def is_compatible(control: InputControl, expected_type: ControlType) -> bool:
    """Return whether `control` can produce a value of `expected_type`."""
    traits = get_traits(control)
    if expected_type is ControlType.BUTTON:
        return traits.control_kind is not ControlKind.POSITION
    return (traits.type is ControlType.VECTOR) == (expected_type is ControlType.VECTOR)


def get_expected_type(action_type: ControlType, part: str) -> ControlType:
    return action_type if part in ("", TRIGGER_PART) else ControlType.BUTTON


class BindingValidator:
    def __init__(
        self,
        diagnostics: DiagnosticCollector,
        processor_parser: ExpressionParser,
        interaction_parser: ExpressionParser,
        schemes_by_group: Mapping[str, str],
    ) -> None:
        self._diagnostics = diagnostics
        self._processor_parser = processor_parser
        self._interaction_parser = interaction_parser
        self._composite_parser = ExpressionParser("composite", COMPOSITES, diagnostics)
        self._schemes_by_group = schemes_by_group
        self._used_ids: set[str] = set()
        self._id_prefix_counts: Counter[str] = Counter()

    def validate_bindings(
        self, name: str, action: ActionDefinition, processors: tuple[Processor, ...]
    ) -> tuple[ControlType, tuple[InputBinding | CompositeBinding, ...]]:
        """Return the control type and validated entries of `action`.

        `name` is the action's name, and `processors` are the action-level processors.
        """
        composite_parameters = [
            self._parse_composite_parameters(definition, action) for definition in action.bindings
        ]
        action_type = self._infer_control_type(action, composite_parameters)
        entries = tuple(
            self._build_binding(
                name,
                definition,
                action_type,
                is_inert=self._warn_if_unsupported(definition, action),
            )
            if parameters is None
            else self._build_composite(name, definition, parameters, action_type)
            for definition, parameters in zip(action.bindings, composite_parameters, strict=True)
        )
        if not self._diagnostics.is_lenient:
            return action_type, entries
        has_axis_composite = any(
            parameters and parameters.kind is CompositeKind.AXIS
            for parameters in composite_parameters
        )
        return action_type, tuple(
            self._invert_y_axis(entry, definition)
            if has_axis_composite or _has_asymmetric_clamp(entry, processors)
            else entry
            for entry, definition in zip(entries, action.bindings, strict=True)
        )

    def _invert_y_axis(
        self, entry: InputBinding | CompositeBinding, definition: BindingDefinition
    ) -> InputBinding | CompositeBinding:
        """Return `entry`, inverted if `entry` binds a `/y` axis in a Y-up composite or clamp.

        `definition` is the unvalidated source of `entry`.
        """
        control = entry.control if isinstance(entry, InputBinding) else None
        if (
            control
            and control.name.endswith("/y")
            and get_traits(control).control_kind is not ControlKind.POSITION
        ):
            self._diagnostics.add_warning(
                definition.location, "reads up as positive, as its composite or clamp expects"
            )
            return entry._replace(processors=(Invert(), *entry.processors))
        return entry

    def _warn_if_unsupported(self, definition: BindingDefinition, action: ActionDefinition) -> bool:
        if action.foreign_type:
            self._diagnostics.add_warning(
                definition.location, f"inert: a {action.foreign_type} is not supported"
            )
        return bool(action.foreign_type)

    def _parse_composite_parameters(
        self, definition: BindingDefinition, action: ActionDefinition
    ) -> CompositeParameters | None:
        if not definition.composite:
            return None
        is_unsupported = self._warn_if_unsupported(definition, action)
        if not is_unsupported and (
            parsed := self._composite_parser.parse_terms(definition.composite, definition.location)
        ):
            parameters: CompositeParameters = parsed[0]
            return parameters
        return CompositeParameters(CompositeKind.FOREIGN)

    def _infer_control_type(
        self, action: ActionDefinition, composite_parameters: Sequence[CompositeParameters | None]
    ) -> ControlType:
        candidate_types = {
            _OUTPUT_TYPES[parameters.kind]
            for parameters in composite_parameters
            if parameters and parameters.kind in _OUTPUT_TYPES
        }
        if action.type is ControlType.BUTTON and candidate_types == {ControlType.AXIS}:
            # Unity's editor offers this, and games read the action as a float.
            message = "an axis composite does not fit the control type button"
            self._diagnostics.add_error_or_warning(action.location, message, "reads as an axis")
            return ControlType.AXIS
        value_parts: list[BindingDefinition] = []
        for definition, parameters in zip(action.bindings, composite_parameters, strict=True):
            if parameters is None:
                value_parts.append(definition)
            elif parameters.kind is CompositeKind.CHORD:
                value_parts += (
                    part for part in definition.parts if "modifier" not in part.part.lower()
                )
        parsed_parts = [
            (part, control)
            for part in value_parts
            if (control := self._parse_control(part, should_report=False))
        ]
        control_types = {get_traits(control).type for _, control in parsed_parts}
        is_button = (action.type or action.kind).value == "button"
        is_scaled = any("scale" in str(part.processors).lower() for part, _ in parsed_parts)
        if (
            self._diagnostics.is_lenient
            and is_button
            and is_scaled
            and control_types == {ControlType.AXIS}
        ):
            # Such axes might never reach a press point, and games read them as floats.
            self._diagnostics.add_warning(
                action.location, "reads as an axis: it has only scaled axes"
            )
            return ControlType.AXIS
        if action.type is not None:
            return action.type
        if not is_button:
            candidate_types |= control_types
        for control_type in (ControlType.VECTOR, ControlType.AXIS):
            if control_type in candidate_types:
                return control_type
        return ControlType.BUTTON

    def _build_composite(
        self,
        action_name: str,
        definition: BindingDefinition,
        parameters: CompositeParameters,
        action_type: ControlType,
    ) -> CompositeBinding:
        diagnostics = self._diagnostics
        if _OUTPUT_TYPES.get(parameters.kind, action_type) is not action_type:
            diagnostics.add_error(
                definition.location,
                f"the composite {format_value(definition.composite)} does not fit the control type "
                f"{action_type}",
            )
        part_definitions = self._read_parts(definition, parameters)
        if not self._check_parts(definition, parameters, part_definitions):
            parameters = CompositeParameters(CompositeKind.FOREIGN)
        is_inert = parameters.kind is CompositeKind.FOREIGN
        parts = [
            self._build_binding(action_name, part, action_type, is_inert=is_inert)
            for part in part_definitions
        ]
        composite = CompositeBinding(
            self._assign_id(
                action_name, definition._replace(part="whole"), parts[0].control if parts else None
            ),
            parameters,
            tuple(parts),
            self._processor_parser.parse_terms(definition.processors, definition.location),
            self._interaction_parser.parse_terms(definition.interactions, definition.location),
        )
        self._check_part_interactions(composite, definition.location)
        return composite

    def _read_parts(
        self, definition: BindingDefinition, parameters: CompositeParameters
    ) -> list[BindingDefinition]:
        """Return the parts of `definition` that `parameters` allows, with normalized names."""
        known_names = _PART_NAMES.get(parameters.kind, ())
        parts: list[BindingDefinition] = []
        for part in definition.parts:
            name = part.part.casefold()
            name = TRIGGER_PART if name == "button" else name
            if known_names and name not in known_names:
                self._diagnostics.report_unknown_name(
                    part.location, "part", part.part, known_names, "inert"
                )
                continue
            if name == "modifier" and not self._diagnostics.is_lenient:
                # A repeated modifier is also required in Vixen, but is an alternative in Unity.
                modifiers = [other for other in parts if other.part.startswith("modifier")]
                if modifiers:
                    name += str(len(modifiers))
            groups = part.groups or definition.groups
            is_fixed = part.fixed or definition.fixed
            parts.append(part._replace(part=name, groups=groups, fixed=is_fixed))
        return parts

    def _check_parts(
        self,
        definition: BindingDefinition,
        parameters: CompositeParameters,
        parts: list[BindingDefinition],
    ) -> bool:
        """Report the parts that the composite `definition` requires but `parts` lacks.

        Return False if `parameters` describes a chord and a part is missing or unknown.
        """
        is_chord = parameters.kind is CompositeKind.CHORD
        names = {part.part for part in parts}
        part_stems = {name.rstrip("0123456789") for name in names}
        messages = [
            f"the composite has no {name!r} part"
            for name in _PART_NAMES.get(parameters.kind, ())
            if name not in part_stems and not name[-1].isdigit()
        ]
        if is_chord and not messages:
            if len(names - {TRIGGER_PART}) < parameters.modifier_count:
                messages.append(f"the composite needs {parameters.modifier_count} modifier parts")
            elif len(parts) < len(definition.parts):
                messages.append("the chord has an unknown part")
        for message in messages:
            self._diagnostics.add_error_or_warning(
                definition.location, message, "inert" if is_chord else "incomplete"
            )
        return not (is_chord and messages)

    def _check_part_interactions(self, composite: CompositeBinding, location: str) -> None:
        diagnostics = self._diagnostics
        merged = merge_part_interactions(part.interactions for part in composite.parts)
        if not merged or merged == composite.interactions:
            return
        if composite.interactions:
            diagnostics.add_warning(
                location, "ignored: its parts' interactions, since it has its own"
            )
        elif merged is CONFLICTING_INTERACTIONS:
            message = "its parts have different interactions; put one list on the composite"
            diagnostics.add_error_or_warning(location, message, "never performs")
        else:
            diagnostics.add_warning(location, "a part's interactions apply to the whole composite")

    def _build_binding(
        self,
        action_name: str,
        definition: BindingDefinition,
        action_type: ControlType,
        *,
        is_inert: bool,
    ) -> InputBinding:
        control = None if is_inert else self._parse_control(definition, should_report=True)
        expected_type = get_expected_type(action_type, definition.part)
        if control and not is_compatible(control, expected_type):
            message = (
                f"{format_value(definition.path)} does not fit the control type {expected_type}"
            )
            is_usable = expected_type is ControlType.AXIS
            self._diagnostics.add_error_or_warning(
                definition.location, message, "reads as an axis" if is_usable else "inert"
            )
            control = control if is_usable else None
        schemes = self._resolve_schemes(definition)
        return InputBinding(
            self._assign_id(action_name, definition, control),
            action_name,
            str(control or definition.path),
            control,
            definition.part,
            schemes,
            self._processor_parser.parse_terms(definition.processors, definition.location),
            self._interaction_parser.parse_terms(definition.interactions, definition.location),
            definition.fixed,
            is_orphaned=not schemes and any(map(str.strip, definition.groups)),
        )

    def _parse_control(
        self, definition: BindingDefinition, *, should_report: bool
    ) -> InputControl | None:
        if not definition.path.strip():
            if should_report:
                self._diagnostics.add_error_or_warning(
                    definition.location, "the path is empty", "inert"
                )
            return None
        try:
            return parse_path(definition.path)
        except PathError as error:
            self._diagnostics.record_unknown_name(definition.location, definition.path)
            if should_report:
                self._diagnostics.add_error_or_warning(
                    definition.location,
                    str(error),
                    "inert",
                    is_typo=error.is_typo,
                    name=definition.path,
                )
            return None

    def _resolve_schemes(self, definition: BindingDefinition) -> tuple[str, ...]:
        schemes = []
        for group in filter(None, map(str.strip, definition.groups)):
            if scheme := self._schemes_by_group.get(group.casefold()):
                schemes.append(scheme)
            else:
                hint = (
                    ""
                    if self._diagnostics.is_lenient
                    else suggest_name(group, self._schemes_by_group.values())
                )
                message = f"unknown scheme {format_value(group)}{hint}"
                self._diagnostics.add_error_or_warning(
                    definition.location, message, "runs without it"
                )
        return tuple(dict.fromkeys(schemes))

    def _assign_id(
        self, action_name: str, definition: BindingDefinition, control: InputControl | None
    ) -> str:
        """Return `definition.id` if that id is unique, or else a derived `PREFIX:RANK:DEFAULT` id.

        `PREFIX` starts with `action_name`, and `DEFAULT` identifies `control`. Loading matches by
        rank or by default control, so a saved override stays valid after a default changes or a
        binding is added.
        """
        if definition.id and definition.id not in self._used_ids:
            self._used_ids.add(definition.id)
            return definition.id
        device = control.device if control else None
        if device in PAD_DEVICES:
            family = "pad"
        elif device is DeviceType.TOUCHSCREEN:
            family = "touch"
        else:
            family = "key"
        segments = (action_name, family, definition.part, "fixed" if definition.fixed else "")
        prefix = ":".join(filter(None, segments))
        self._id_prefix_counts[prefix] += 1
        return f"{prefix}:{self._id_prefix_counts[prefix]}:{control.name if control else ''}"


def _has_asymmetric_clamp(
    entry: InputBinding | CompositeBinding, action_processors: tuple[Processor, ...]
) -> bool:
    return any(
        isinstance(processor, Clamp) and processor.min != -processor.max
        for processor in (*entry.processors, *action_processors)
    )
