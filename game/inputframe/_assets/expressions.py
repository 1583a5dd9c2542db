"""Parsers for the `name(key=value, ...)` syntax of processors, interactions and composites."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from inspect import signature
from math import inf, isnan, nextafter
from typing import Any

from inputframe import interactions, processors
from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._assets.placeholders import (
    InvalidInteractionPlaceholder,
    InvalidProcessorPlaceholder,
    UnknownProcessor,
)
from inputframe._model.asset import (
    AxisPrecedence,
    CompositeKind,
    CompositeParameters,
    DirectionMode,
    ModifiersOrder,
)
from inputframe._model.definitions import PipelineSpec
from inputframe._model.parameterized import check_range
from inputframe._model.spelling import BOOLEAN_SPELLINGS, format_value, normalize_name

#: Maps a name in an asset file to the factory that receives its parameters.
Factories = Mapping[str, Callable[..., Any]]

MAX_EXPRESSION_LENGTH = 1000
_TERM = re.compile(r"[\s,;]*([^(),;]+)(?:\(([^()]*)\))?\s*(?:[,;][\s,;]*|$)")
_PRESS_POINT = re.compile(r"press_?point\s*=([^,;]*)", re.IGNORECASE)
_PARAMETER_ALIASES = {"invertx": "x", "inverty": "y", "tapduration": "taptime"}

PROCESSORS: Factories = {
    "stickDeadzone": processors.StickDeadzone,
    "deadzone": processors.StickDeadzone,
    "axisDeadzone": processors.AxisDeadzone,
    "invert": processors.Invert,
    "invertVector2": processors.Invert,
    "scale": processors.Scale,
    "scaleVector2": processors.Scale,
    "clamp": processors.Clamp,
    "normalize": processors.Normalize,
    "normalizeVector2": processors.NormalizeVector2,
    "curve": processors.Curve,
}
INTERACTIONS: Factories = {
    "press": interactions.Press,
    "hold": interactions.Hold,
    "tap": interactions.Tap,
    "slowTap": interactions.SlowTap,
    "multiTap": interactions.MultiTap,
    "repeat": interactions.Repeat,
    "toggle": interactions.Toggle,
    "combo": interactions.Combo,
    "buffer": interactions.Buffer,
}
#: Unity names within two edits of a supported name, which must not be reported as typos.
_UNSUPPORTED_NAMES = ("invertvector3", "scalevector3", "normalizevector3", "3dvector", "vector3")


def _create_axis_parameters(
    min_value: float = -1.0,
    max_value: float = 1.0,
    which_side_wins: AxisPrecedence = AxisPrecedence.NEITHER,
) -> CompositeParameters:
    low, high = check_range("minValue", min_value), check_range("maxValue", max_value)
    return CompositeParameters(
        CompositeKind.AXIS, min_value=low, max_value=high, winning_side=which_side_wins
    )


def _create_unity_vector_parameters(
    mode: DirectionMode = DirectionMode.DIGITAL_NORMALIZED, normalize: bool = True
) -> CompositeParameters:
    if mode is DirectionMode.DIGITAL_NORMALIZED and not normalize:
        mode = DirectionMode.DIGITAL
    return CompositeParameters(CompositeKind.VECTOR, mode)


def _create_vector_parameters(mode: DirectionMode = DirectionMode.ANALOG) -> CompositeParameters:
    return CompositeParameters(CompositeKind.VECTOR, mode)


def _create_chord_parameters(
    modifiers_order: ModifiersOrder = ModifiersOrder.DEFAULT,
    override_modifiers_need_to_be_pressed_first: bool = False,
) -> CompositeParameters:
    if override_modifiers_need_to_be_pressed_first and modifiers_order is ModifiersOrder.DEFAULT:
        modifiers_order = ModifiersOrder.UNORDERED
    return CompositeParameters(CompositeKind.CHORD, order=modifiers_order)


def _create_two_modifier_chord(
    modifiers_order: ModifiersOrder = ModifiersOrder.DEFAULT,
    override_modifiers_need_to_be_pressed_first: bool = False,
) -> CompositeParameters:
    parameters = _create_chord_parameters(
        modifiers_order, override_modifiers_need_to_be_pressed_first
    )
    return parameters._replace(modifier_count=2)


COMPOSITES: Factories = {
    "1DAxis": _create_axis_parameters,
    "axis1D": _create_axis_parameters,
    "axis": _create_axis_parameters,
    "2DVector": _create_unity_vector_parameters,
    "dpad": _create_unity_vector_parameters,
    "vector2": _create_vector_parameters,
    "OneModifier": _create_chord_parameters,
    "TwoModifiers": _create_two_modifier_chord,
    "ButtonWithOneModifier": _create_chord_parameters,
    "ButtonWithTwoModifiers": _create_two_modifier_chord,
    "buttonWithModifiers": _create_chord_parameters,
    "shortcut": _create_chord_parameters,
}


class ExpressionParser:
    """Parses terms of one `category`. An invalid term is reported, and omitted or replaced."""

    #: The warning prefixes for an unknown name, and for an unknown or out-of-range parameter.
    unknown_fallback = invalid_fallback = "inert"

    def __init__(
        self, category: str, factories: Factories, diagnostics: DiagnosticCollector
    ) -> None:
        self._category = category
        self._names = list(factories)
        self._factories = {normalize_name(name): factory for name, factory in factories.items()}
        self._diagnostics = diagnostics
        self._cache: dict[str, tuple[Any, ...]] = {"": ()}

    def parse_terms(self, spec: PipelineSpec, location: str) -> tuple[Any, ...]:
        if isinstance(spec, str):
            return self._parse_text(spec.strip(), location)
        if isinstance(spec, type):
            return (spec(),)
        if callable(spec):
            return (spec,)
        if not isinstance(spec, list | tuple):
            message = f"invalid {self._category} {format_value(spec)}"
            self._diagnostics.add_error(location, f"{message}; expected a str, callable or list")
            return ()
        return tuple(term for item in spec for term in self.parse_terms(item, location))

    def _parse_text(self, text: str, location: str) -> tuple[Any, ...]:
        if text in self._cache:
            return self._cache[text]
        diagnostics = self._diagnostics
        if len(text) > MAX_EXPRESSION_LENGTH:
            diagnostics.add_error(
                location, f"a list of {self._category}s is over {MAX_EXPRESSION_LENGTH} characters"
            )
            return ()
        diagnostic_count = len(diagnostics.errors) + len(diagnostics.warnings)
        terms = []
        position = 0
        while text[position:].strip(",; \t\n"):
            match = _TERM.match(text, position)
            if match is None:
                diagnostics.add_error(
                    location, f"cannot read {format_value(text)}: write name(key=value, ...)"
                )
                break
            position = match.end()
            if (term := self._create_term(match[1].strip(), match[2] or "", location)) is not None:
                terms.append(term)
        if diagnostic_count == len(diagnostics.errors) + len(diagnostics.warnings):
            self._cache[text] = tuple(terms)
        return tuple(terms)

    def _create_term(self, name: str, arguments: str, location: str) -> Any:
        diagnostics = self._diagnostics
        # Unity also accepts the full class name, such as HoldInteraction.
        factory = self._factories.get(normalize_name(name)) or self._factories.get(
            normalize_name(name).removesuffix(self._category)
        )
        if factory is None:
            known_names = () if normalize_name(name) in _UNSUPPORTED_NAMES else self._names
            diagnostics.report_unknown_name(
                location, self._category, name, known_names, self.unknown_fallback
            )
            return self._create_placeholder(name, arguments, is_known=False)
        parameters = signature(factory).parameters if arguments.strip() else {}
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
            pairs = (pair.partition("=") for pair in re.split("[,;]", arguments) if pair.strip())
            return factory(**{key.strip(): text.strip() for key, _, text in pairs})
        parameters_by_key = {normalize_name(parameter): parameter for parameter in parameters}
        keyword_arguments = {}
        has_unknown_parameter = False
        try:
            for argument in filter(str.strip, re.split("[,;]", arguments)):
                key, _, text = (token.strip() for token in argument.partition("="))
                parameter = parameters_by_key.get(normalize_name(key)) or parameters_by_key.get(
                    _PARAMETER_ALIASES.get(normalize_name(key), "")
                )
                if parameter is None:
                    known_names = list(map(_convert_to_camel_case, parameters))
                    diagnostics.report_unknown_name(
                        location, f"{name} parameter", key, known_names, self.invalid_fallback
                    )
                    has_unknown_parameter = True
                else:
                    keyword_arguments[parameter] = _parse_argument(
                        key, text, parameters[parameter].default
                    )
        except ValueError as error:
            diagnostics.add_error(location, f"{name}: {error}")
            return None
        try:
            term = factory(**keyword_arguments)
        except (TypeError, ValueError) as error:
            # Unity's editor accepts any number, and real games ship with out-of-range values.
            diagnostics.add_error_or_warning(location, f"{name}: {error}", self.invalid_fallback)
        else:
            if not has_unknown_parameter:
                return term
        return self._create_placeholder(name, arguments, is_known=True)

    def _create_placeholder(self, name: str, arguments: str, *, is_known: bool) -> object:
        return None


class _ProcessorParser(ExpressionParser):
    unknown_fallback = "never presses, and a plain axis or vector reads without it"

    def _create_placeholder(self, name: str, arguments: str, *, is_known: bool) -> object:
        return InvalidProcessorPlaceholder(name) if is_known else UnknownProcessor(name)


class _InteractionParser(ExpressionParser):
    unknown_fallback = invalid_fallback = "never performs"

    def _create_placeholder(self, name: str, arguments: str, *, is_known: bool) -> object:
        match = _PRESS_POINT.search(arguments)
        try:
            press_point = float(match[1]) if match else 0.0
        except ValueError:
            press_point = inf
        return InvalidInteractionPlaceholder(name, press_point if press_point > 0 else None)


def _convert_to_camel_case(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)


def _parse_argument(key: str, text: str, default: object) -> object:
    """Return `text`, the value of argument `key`, parsed as the type of `default`.

    The type is float if `default` is None or absent.
    """
    if isinstance(default, str):
        return text
    choices: Mapping[str, object] = (
        {"": True, **BOOLEAN_SPELLINGS} if isinstance(default, bool) else {}
    )
    if isinstance(default, Enum):
        choices = {
            normalize_name(str(spelling)): member
            for member in type(default)
            for spelling in (member.name, member.value)
        }
    if choices:
        if normalize_name(text) not in choices:
            allowed_values = ", ".join(filter(None, choices))
            raise ValueError(f"{key} must be one of {allowed_values}, not {format_value(text)}")
        return choices[normalize_name(text)]
    try:
        value = float(text)
    except ValueError:
        value = float("nan")
    if isnan(value) or (isinstance(default, int) and not value.is_integer()):
        expected = "a whole number" if isinstance(default, int) else "a number"
        raise ValueError(f"{key} must be {expected}, not {format_value(text)}")
    return int(value) if isinstance(default, int) else value


def _wrap_dead_zone(dead_zone_type: type[processors.StickDeadzone]) -> Callable[..., Any]:
    """Return a `dead_zone_type` factory that treats `max <= min` as a threshold, as Unity does."""
    default = dead_zone_type()

    def create_dead_zone(min: float = default.min, max: float = default.max) -> Any:
        return dead_zone_type(min, nextafter(min, inf) if 0 < max <= min < 1 else max)

    return create_dead_zone


_UNITY_PROCESSORS: Factories = {
    **PROCESSORS,
    "stickDeadzone": _wrap_dead_zone(processors.StickDeadzone),
    "axisDeadzone": _wrap_dead_zone(processors.AxisDeadzone),
}


def parse_pipelines(
    diagnostics: DiagnosticCollector,
    location: str,
    processors: PipelineSpec | None,
    interactions: PipelineSpec | None,
) -> dict[str, tuple[Any, ...]]:
    """Parse `processors` and `interactions`, and return a dict of `InputBinding` fields.

    An argument that is None is omitted from the dict. Errors are added to `diagnostics` at
    `location`, and raised as `AssetError`.
    """
    fields = {}
    if processors is not None:
        fields["processors"] = create_processor_parser(diagnostics).parse_terms(
            processors, location
        )
    if interactions is not None:
        fields["interactions"] = create_interaction_parser(diagnostics).parse_terms(
            interactions, location
        )
    diagnostics.raise_errors()
    return fields


def create_processor_parser(
    diagnostics: DiagnosticCollector, custom_factories: Factories | None = None
) -> ExpressionParser:
    built_in = _UNITY_PROCESSORS if diagnostics.is_lenient else PROCESSORS
    return _ProcessorParser("processor", {**built_in, **(custom_factories or {})}, diagnostics)


def create_interaction_parser(
    diagnostics: DiagnosticCollector, custom_factories: Factories | None = None
) -> ExpressionParser:
    return _InteractionParser(
        "interaction", {**INTERACTIONS, **(custom_factories or {})}, diagnostics
    )
