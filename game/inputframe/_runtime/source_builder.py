"""`SourceBuilder`, which builds the value sources of a compiled binding."""

from collections.abc import Callable, Container, Sequence
from typing import Any

from inputframe._assets.binding_validator import get_expected_type
from inputframe._model.asset import (
    TRIGGER_PART,
    CompositeKind,
    CompositeParameters,
    DirectionMode,
    InputBinding,
    ModifiersOrder,
)
from inputframe._model.controls import (
    AXIS_HALVES,
    HALVES,
    ControlKind,
    ControlType,
    InputControl,
    get_part,
    get_primitives,
    get_traits,
)
from inputframe._model.parameterized import ParameterEqualityMixin
from inputframe._model.vec2 import ZERO
from inputframe._runtime.binding_compiler import CompiledBinding, CompiledPart, SuppressionRule
from inputframe._runtime.control_state import RELEASE_POINT, RELEASE_RATIO, ControlState
from inputframe._runtime.input_system import InputSystem
from inputframe._runtime.value_sources import (
    AxisComposite,
    ChordComposite,
    ComponentSource,
    HalfAxisSource,
    MagnitudeSource,
    MaxMagnitudeSource,
    ProcessedSource,
    SuppressionGate,
    ValueSource,
    VectorComposite,
    wrap_custom_processor,
)
from inputframe.processors import Processor


def get_rest_value(control_type: ControlType) -> Any:
    return ZERO if control_type is ControlType.VECTOR else 0.0


class SourceBuilder:
    """Builds value sources, and records the control states that the sources read."""

    def __init__(
        self,
        system: InputSystem,
        active_maps: Container[str] = (),
        suppressors: Sequence[SuppressionRule] = (),
    ) -> None:
        self._system = system
        self._active_maps = active_maps
        self._suppressors = suppressors
        self._current_trigger: InputBinding | None = None
        self._is_button_action = False
        self._release_point = RELEASE_POINT
        #: Every control state that can change the value.
        self.control_states: dict[ControlState, None] = {}
        #: The binding of each control state that supplies the value, which excludes modifiers.
        self.trigger_bindings: dict[ControlState, InputBinding] = {}
        self.gates: list[SuppressionGate] = []
        self.vector_composites: list[VectorComposite] = []

    def build_binding_source(
        self, compiled: CompiledBinding, action_type: ControlType
    ) -> ValueSource:
        self._is_button_action = action_type is ControlType.BUTTON
        self._release_point = min(compiled.press_point * RELEASE_RATIO, RELEASE_POINT)
        rest_value = get_rest_value(action_type)
        sources_by_part: dict[str, list[ValueSource]] = {}
        for part in compiled.parts:
            sources_by_part.setdefault(part.binding.part, []).append(
                self._build_part_source(part, action_type)
            )

        def pop_part_source(name: str, rest_value: Any = 0.0) -> ValueSource:
            sources = sources_by_part.pop(name, [])
            return sources[0] if len(sources) == 1 else MaxMagnitudeSource(sources, rest_value)

        source: ValueSource
        if compiled.parameters is None:
            source = pop_part_source("")
        elif compiled.parameters.kind is CompositeKind.AXIS:
            source = AxisComposite(
                pop_part_source("negative"), pop_part_source("positive"), compiled.parameters
            )
        elif compiled.parameters.kind is CompositeKind.VECTOR:
            source = self._create_vector_composite(
                [pop_part_source(half) for half in HALVES], compiled.parameters.mode
            )
        else:
            trigger = pop_part_source(TRIGGER_PART, rest_value)
            is_ordered = compiled.parameters.order is ModifiersOrder.ORDERED
            source = ChordComposite(
                [pop_part_source(name) for name in tuple(sources_by_part)],
                trigger,
                rest_value,
                is_ordered=is_ordered,
            )
        return _apply_processors(source, compiled.processors, rest_value)

    def build_control_source(self, control: InputControl) -> ValueSource:
        """Return a source of the native value type of `control`, which must not be a group."""
        traits = get_traits(control)
        control_kind, part = traits.control_kind, traits.part
        is_button = traits.type is ControlType.BUTTON
        base = control._replace(name=traits.parent_name or control.name)
        if control_kind is ControlKind.DPAD and not is_button:
            return self._build_button_composite(base, part)
        source: ValueSource
        if not part or (control_kind in (ControlKind.DPAD, ControlKind.WHEEL) and is_button):
            source = self._register_control_state(control)
        elif control_kind is ControlKind.AXIS:
            source = HalfAxisSource(
                self._register_control_state(base), 1.0 if part == "positive" else -1.0
            )
        elif part in HALVES:
            axis_index, sign = HALVES[part]
            source = HalfAxisSource(
                ComponentSource(self._register_control_state(base), axis_index), sign
            )
        else:
            source = ComponentSource(self._register_control_state(base), "xy".index(part))
        return self._apply_suppressors(source, control)

    def _build_part_source(self, part: CompiledPart, action_type: ControlType) -> ValueSource:
        self._current_trigger = None if part.binding.is_modifier else part.binding
        control = part.control
        expected_type = get_expected_type(action_type, part.binding.part)
        traits = get_traits(control)
        control_type = traits.type
        is_wheel = traits.control_kind is ControlKind.WHEEL
        if is_wheel and control_type is ControlType.VECTOR and expected_type is ControlType.AXIS:
            control = get_part(control, "y")
            control_type = ControlType.AXIS
        if is_wheel and control_type is not ControlType.BUTTON and self._is_button_action:
            # A button counts whole notches. Otherwise a trackpad would press it in every frame.
            base = control._replace(name=traits.parent_name or control.name)
            source = self._build_button_composite(base, traits.part)
        else:
            source = self.build_control_source(control)
        source = _apply_processors(source, part.processors, get_rest_value(control_type))
        if control_type is ControlType.VECTOR and expected_type is not ControlType.VECTOR:
            return MagnitudeSource(source)
        return source

    def _build_button_composite(self, base: InputControl, axis: str) -> ValueSource:
        buttons = [
            self.build_control_source(get_part(base, half))
            for half in AXIS_HALVES.get(axis, HALVES)
        ]
        if axis:
            return AxisComposite(buttons[0], buttons[1], CompositeParameters(CompositeKind.AXIS))
        return self._create_vector_composite(buttons, DirectionMode.ANALOG)

    def _create_vector_composite(
        self, parts: Sequence[ValueSource], mode: DirectionMode
    ) -> ValueSource:
        self.vector_composites.append(VectorComposite(parts, mode))
        return self.vector_composites[-1]

    def _register_control_state(self, control: InputControl) -> ControlState:
        state = self._system.get_control_state(control)
        self.control_states[state] = None
        if self._current_trigger is not None:
            self.trigger_bindings[state] = self._current_trigger
        return state

    def _apply_suppressors(self, source: ValueSource, control: InputControl) -> ValueSource:
        primitives = get_primitives(control) if self._suppressors else ()
        suppressors = [
            suppressor
            for suppressor in self._suppressors
            if suppressor.primitive in primitives and _can_suppress(suppressor, control)
        ]
        if not suppressors:
            return source
        traits = get_traits(control)
        control_kind, control_type = traits.control_kind, traits.type
        # Suppression lasts until release for a button action, or for a key in a longer chord.
        # Any other control resumes as soon as its suppressors are inactive.
        is_key = control_type is ControlType.BUTTON and control_kind is not ControlKind.STICK
        should_latch = self._is_button_action or (
            is_key and any(suppressor.chord for suppressor in suppressors)
        )
        release_threshold = (
            self._release_point if should_latch and control_kind is not ControlKind.MOTION else None
        )
        predicates = [self._create_predicate(suppressor) for suppressor in suppressors]
        self.gates.append(
            SuppressionGate(source, predicates, get_rest_value(control_type), release_threshold)
        )
        return self.gates[-1]

    def _create_predicate(self, suppressor: SuppressionRule) -> Callable[[], bool]:
        active_maps = self._active_maps
        if suppressor.chord is None:
            return lambda: suppressor.map in active_maps
        builder = SourceBuilder(self._system)
        unprocessed_parts = tuple(part._replace(processors=()) for part in suppressor.chord.parts)
        is_vector = any(
            get_traits(trigger).type is ControlType.VECTOR
            for trigger in suppressor.chord.iterate_triggers()
        )
        control_type = ControlType.VECTOR if is_vector else ControlType.AXIS
        chord = builder.build_binding_source(
            suppressor.chord._replace(parts=unprocessed_parts, processors=()), control_type
        )
        self.control_states.update(builder.control_states)
        return lambda: bool(chord.value) and suppressor.map in active_maps


def _can_suppress(suppressor: SuppressionRule, control: InputControl) -> bool:
    """Return False if `suppressor` is a chord whose trigger covers only part of `control`."""
    return suppressor.chord is None or any(
        get_primitives(control) <= get_primitives(trigger)
        for trigger in suppressor.chord.iterate_triggers()
    )


def _apply_processors(
    source: ValueSource, processors: Sequence[Processor], rest_value: Any
) -> ValueSource:
    wrapped_processors = [
        processor
        if isinstance(processor, ParameterEqualityMixin)
        else wrap_custom_processor(processor, rest_value)
        for processor in processors
    ]
    return ProcessedSource(source, wrapped_processors, rest_value) if wrapped_processors else source
