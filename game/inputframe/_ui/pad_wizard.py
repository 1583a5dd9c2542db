"""The wizard that maps a pad with no standard layout, by prompting for each control."""

from enum import Enum, auto

from inputframe._model.translation import translate, translate_plural
from inputframe._runtime.raw_pad import MappedControl, PadMapping, RawPad
from inputframe._ui.pad_control_names import get_position_name
from inputframe._ui.pad_gestures import PadGestureDetector
from inputframe._ui.pad_wizard_steps import BACK_TARGET, INSTRUCTIONS, SKIP_TARGET, TARGETS

_STEP_TIMEOUT_SECONDS = 10.0
_HOLD_SECONDS = 1.0
_TRIGGER_TARGETS = ("leftTrigger", "rightTrigger")


class WizardCommand(Enum):
    BACK = auto()
    SKIP = auto()
    SAVE = auto()
    QUIT = auto()
    CONTINUE = auto()
    RESTART = auto()
    DISCARD = auto()


#: The choices of the confirmation prompt for discarding the mapping.
CHOICES = (WizardCommand.CONTINUE, WizardCommand.RESTART, WizardCommand.DISCARD)


class PadWizard:
    """Builds a pad's `mapping` by prompting for each control, until `is_done`.

    `mapping` is empty if the wizard was cancelled. A step that times out is skipped. After a
    timeout, the player must confirm a result that lacks the Start button or replaces a mapping.
    `is_replacement` is whether the pad's model already has a mapping.

    The bottom button is the only control that is always mapped, so it operates the question before
    discarding: a tap selects the next choice, and a hold applies it.
    """

    def __init__(self, pad: RawPad, *, is_replacement: bool) -> None:
        self.pad = pad
        self.mapping: PadMapping = {}
        self.is_done = False
        self.step_index = 0
        #: The index in `CHOICES` while the wizard asks whether to discard, and otherwise None.
        self.choice_index: int | None = None
        #: The target that the last rejected control is mapped to, until the step changes.
        self.conflicting_target: str | None = None
        self._is_replacement = is_replacement
        self._gestures = PadGestureDetector(pad.values)
        #: The target of each trigger button whose mapping was replaced by the trigger's axis.
        self._trigger_buttons: dict[MappedControl, str] = {}
        self._step_seconds = 0.0
        self._has_timed_out = False
        #: How long the bottom button has been held, or None while no hold is in progress.
        self._hold_seconds: float | None = None
        self._hold_command = WizardCommand.QUIT
        #: The step in which the hold began, since its press also skips that step.
        self._hold_step_index = 0

    @property
    def is_confirming(self) -> bool:
        return self.step_index == len(TARGETS)

    @property
    def target(self) -> str:
        return SKIP_TARGET if self.is_confirming else TARGETS[self.step_index]

    @property
    def hold_progress(self) -> float:
        """The completed fraction of the bottom button's hold, from 0 to 1."""
        return (self._hold_seconds or 0.0) / _HOLD_SECONDS

    @property
    def remaining_time_fraction(self) -> float:
        return 1 - self._step_seconds / _STEP_TIMEOUT_SECONDS

    @property
    def instruction(self) -> str:
        if self.choice_index is not None:
            return translate_plural(
                "Discard the {count} control that you have set?",
                "Discard the {count} controls that you have set?",
                len(self.mapping),
            )
        if self.is_confirming:
            return translate("Hold the bottom button to save")
        return translate(INSTRUCTIONS[self.target])

    @property
    def hint(self) -> str:
        if self.choice_index is not None:
            return translate("Tap the bottom button for the next answer. Hold it to confirm.")
        if self.conflicting_target is not None:
            name = get_position_name(self.conflicting_target)
            return translate("That one is already used for: {control}", control=name)
        if self.is_confirming:
            return translate(
                "Controls set: {count} of {total}", count=len(self.mapping), total=len(TARGETS)
            )
        if self.target.startswith("leftStick/"):
            return translate("No stick? Skip this, and the D-pad will do its job.")
        if self.mapping:
            return translate("Not on this pad? Press the bottom button to skip.")
        if self._is_replacement:
            return translate("Wait, to keep its current set-up.")
        return translate("Wait, to play without it.")

    def list_commands(self) -> tuple[WizardCommand, ...]:
        """Return the commands that apply in the current state, in display order."""
        if self.choice_index is not None:
            return CHOICES
        if not self.mapping:
            return (WizardCommand.QUIT,)
        forward_command = WizardCommand.SAVE if self.is_confirming else WizardCommand.SKIP
        return (WizardCommand.BACK, forward_command, WizardCommand.QUIT)

    def run_command(self, command: WizardCommand) -> None:
        self._hold_seconds = self.choice_index = self.conflicting_target = None
        match command:
            case WizardCommand.BACK:
                self._return_to_step(max(self.step_index - 1, 0))
            case WizardCommand.SKIP:
                self._advance_step()
            case WizardCommand.SAVE:
                self.is_done = True
            case WizardCommand.QUIT if self.mapping:
                self.choice_index = 0
            case WizardCommand.CONTINUE:
                self._begin_step(self.step_index)
            case WizardCommand.RESTART:
                self._has_timed_out = False
                self._return_to_step(0)
            case WizardCommand.QUIT | WizardCommand.DISCARD:
                self.mapping = {}
                self.is_done = True

    def move_choice(self, offset: int) -> None:
        if self.choice_index is not None:
            self.choice_index = (self.choice_index + offset) % len(CHOICES)

    def handle_pad_event(self, control: str, value: float) -> None:
        previous_value = self.pad.values.get(control, 0.0)
        if self.is_done or value == previous_value:
            return
        if control.startswith("axis"):
            self._gestures.record_axis(control, value)
        elif previous_value >= 0.5 > value:
            self._gestures.record_release(control)
            is_holding = self._hold_seconds is not None
            if is_holding and MappedControl(control) == self.mapping.get(SKIP_TARGET):
                self._hold_seconds = None
                self.move_choice(1)
        elif previous_value < 0.5 <= value:
            self._handle_press(MappedControl(control))

    def advance_time(self, dt: float) -> None:
        if self.is_done:
            return
        self._step_seconds += dt
        for source, button in self._gestures.poll_completed_gestures(dt):
            if button is not None:
                self._remap_trigger_to_axis(MappedControl(button), source)
            elif self.mapping and not self.is_done:
                self._handle_control(source)
        if self._hold_seconds is not None:
            self._hold_seconds += dt
            if self._hold_seconds >= _HOLD_SECONDS:
                self.step_index = self._hold_step_index
                self.run_command(self._hold_command)
        elif self._step_seconds >= _STEP_TIMEOUT_SECONDS:
            self._handle_timeout()

    def _handle_timeout(self) -> None:
        if self.is_done or self.choice_index is not None:
            return
        if self.mapping and not self.is_confirming:
            self._has_timed_out = True
            self._advance_step()
        else:
            self.run_command(WizardCommand.QUIT)

    def _handle_press(self, source: MappedControl) -> None:
        if source == self.mapping.get(SKIP_TARGET):
            self._handle_bottom_button_press()
        elif "Stick/" in self.target and self._gestures.is_axis_moving:
            return  # Pushing a stick hard can also press its button.
        elif self._gestures.record_press(source.control):
            self._handle_control(source)

    def _handle_bottom_button_press(self) -> None:
        self._hold_step_index = self.step_index
        if self.choice_index is not None:
            self._hold_command = CHOICES[self.choice_index]
        elif self.is_confirming:
            self._hold_command = WizardCommand.SAVE
        else:
            self._hold_command = WizardCommand.QUIT
            self._advance_step()
        self._hold_seconds = 0.0

    def _handle_control(self, source: MappedControl) -> None:
        mapped_target = self._find_mapped_target(source)
        if mapped_target == BACK_TARGET:
            is_asking = self.choice_index is not None
            self.run_command(WizardCommand.CONTINUE if is_asking else WizardCommand.BACK)
        elif self.choice_index is not None or self.is_confirming:
            return
        elif mapped_target is not None:
            self.conflicting_target = mapped_target
            self._step_seconds = 0.0
        else:
            self._hold_seconds = None
            self.mapping[self.target] = source
            self._advance_step()

    def _find_mapped_target(self, source: MappedControl) -> str | None:
        """Return the target that already uses `source`. A stick uses both halves of its axis."""
        matches = [
            (target, (mapped.full > mapped.rest) == (source.full > source.rest))
            for target, mapped in self.mapping.items()
            if mapped.control == source.control
        ]
        for target, is_same_half in sorted(matches, key=lambda match: not match[1]):
            if is_same_half or "Stick/" in target or "Stick/" in self.target:
                return target
        return self._trigger_buttons.get(source)

    def _remap_trigger_to_axis(self, button: MappedControl, axis: MappedControl) -> None:
        """Remap a trigger from the digital `button` to the analog `axis`, if `axis` is unused."""
        is_used = any(
            mapped == axis or (mapped.control == axis.control and target not in _TRIGGER_TARGETS)
            for target, mapped in self.mapping.items()
        )
        for target in _TRIGGER_TARGETS:
            if self.mapping.get(target) == button and not is_used:
                self.mapping[target] = axis
                self._trigger_buttons[button] = target

    def _advance_step(self) -> None:
        self._begin_step(self.step_index + 1)
        if self.is_confirming:
            needs_confirmation = self._is_replacement or "start" not in self.mapping
            self.is_done = not (self._has_timed_out and needs_confirmation)

    def _return_to_step(self, index: int) -> None:
        """Prompt for the step at `index` again, and remove the mappings from that step on."""
        for target in TARGETS[index:]:
            self.mapping.pop(target, None)
        self._trigger_buttons = {
            button: target
            for button, target in self._trigger_buttons.items()
            if target in self.mapping
        }
        self._begin_step(index)

    def _begin_step(self, index: int) -> None:
        self.step_index = index
        self._step_seconds = 0.0
        self.conflicting_target = None
        self._gestures.begin_step()
