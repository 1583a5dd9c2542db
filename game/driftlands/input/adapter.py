"""Defines `InputAdapter`, the only game code that reads inputframe actions."""

from collections.abc import Callable
from enum import Enum, auto
from operator import attrgetter

from driftlands.camera import FollowCamera
from driftlands.countdown import Countdown
from driftlands.data import InputRules
from driftlands.input import routing
from driftlands.input.aim import is_stick_aiming, resolve_aim
from driftlands.input.controls import Controls
from driftlands.snapshot import IDLE_BUTTON, InputSnapshot
from inputframe import ButtonState, DeviceType, Input, InputControl, InputPrompt, MenuInput, Vec2

STRIKE = "Player/Strike"
REVIVE = "Player/Revive"
DEMOLISH = "Player/Demolish"
INVENTORY = "Player/Inventory"
CLICK = "UI/Click"
# In the order of the snapshot's fields.
_BUTTON_ATTRIBUTES = {
    STRIKE: "strike",
    "Player/Dash": "dash",
    "Player/Interact": "interact",
    REVIVE: "revive",
    DEMOLISH: "demolish",
    INVENTORY: "inventory",
    routing.TOGGLE: "build_toggle",
    routing.MENU: "menu",
    "Build/Confirm": "confirm",
    routing.CANCEL: "build_cancel",
    "Build/PickPrev": "pick_prev",
    "Build/PickNext": "pick_next",
}
_PLAYER_ACTIONS = [action for action in _BUTTON_ATTRIBUTES if action.startswith("Player/")]
_BUILD_ACTIONS = [action for action in _BUTTON_ATTRIBUTES if action.startswith("Build/")]
_UI_ACTIONS = ["UI/Navigate", "UI/Submit", "UI/Cancel", CLICK, "UI/RightClick", "UI/MiddleClick"]
_read_buttons = attrgetter(*_BUTTON_ATTRIBUTES.values())
_NO_MOVEMENT = Vec2()
_NO_MENU_INPUT = MenuInput()
# Longer than the dash cooldown, so that dashing at every opportunity keeps a menu guarded.
_MENU_GUARD_SECONDS = 1.0
_DOUBLE_CLICK_SECONDS = 0.6

ButtonStates = tuple[ButtonState, ...]


class InputContext(Enum):
    """The receiver of input while no panel is open: the title screen or the world."""

    TITLE = auto()
    WORLD = auto()


class InputAdapter:
    """Converts each input frame to `current_snapshot`, for the world, and `menu`, for panels."""

    def __init__(self, controls: Input[Controls], rules: InputRules) -> None:
        self.current_snapshot = InputSnapshot()
        self.menu = _NO_MENU_INPUT
        #: Whether `move` is clamped per axis and not by length, as throttle and rudder require.
        self.is_steering = False
        #: Hit test for build mode. A click that passes it only sets `hud_click_position`.
        self.is_on_hud: Callable[[Vec2], bool] = lambda point: False
        self.hud_click_position: Vec2 | None = None
        #: Whether `menu` omits this player's button presses. See `guard_menu`.
        self.is_menu_guarded = False
        self._gameplay_countdown = Countdown(_MENU_GUARD_SECONDS)
        # The control that last cancelled build mode, which is masked until the countdown ends.
        self._cancel_control: InputControl | None = None
        self._cancel_countdown = Countdown(_DOUBLE_CLICK_SECONDS)
        self._controls = controls
        self._is_at_title = False
        self._is_captured = False
        self._is_building = False
        self._is_pointer_active = False
        self._pointer_position = Vec2()
        # The world position last tapped in build mode. It replaces the pointer position.
        self._tap_position: Vec2 | None = None
        # The last button states that contained no press, and the snapshot fields computed for them.
        self._cached_buttons: ButtonStates = ()
        self._button_fields: tuple[ButtonState | bool, ...] = ()
        self.set_rules(rules)
        controls.disable("Build", "UI")

    @property
    def has_world_input(self) -> bool:
        """Whether input goes to the world, as opposed to the title screen or a panel."""
        return not (self._is_captured or self._is_at_title)

    @property
    def is_using_touch(self) -> bool:
        """Whether the active device is a touchscreen."""
        return self._controls.device is DeviceType.TOUCHSCREEN

    @property
    def has_buttons(self) -> bool:
        """Whether the active device is a keyboard, a mouse or a gamepad."""
        return self._controls.device not in (None, DeviceType.TOUCHSCREEN)

    def set_rules(self, rules: InputRules) -> None:
        """Apply the dead zones and the trigger press point in `rules`."""
        self._rules = rules
        bindings = self._controls.bindings
        dead_zone_processor = f"stickDeadzone(min={rules.move_stick_deadzone})"
        press_interaction = f"press(pressPoint={rules.trigger_press_point})"
        bindings.configure("Player/Move", scheme="Gamepad", processors=dead_zone_processor)
        bindings.configure(STRIKE, scheme="Gamepad", interactions=press_interaction)

    def advance_time(self, dt: float) -> None:
        """Advance the timers that filter repeated presses by `dt` seconds."""
        self._gameplay_countdown.advance_time(dt)
        self._cancel_countdown.advance_time(dt)
        self.is_menu_guarded &= self._gameplay_countdown.is_running

    def update_snapshot(self, player_position: Vec2, camera: FollowCamera) -> InputSnapshot:
        """Return this frame's snapshot, with the aim computed from `player_position` and `camera`.

        Call this method once per frame, before the world and the panels are updated.
        """
        frame = self._controls.frame
        buttons = _read_buttons(frame)
        self.hud_click_position = None
        if self._is_building and frame.click.pressed:
            buttons = self._handle_click(frame.point, buttons, camera)
        if buttons != self._cached_buttons:
            self._button_fields = self._filter_buttons(buttons)
        if self._is_captured or self._is_at_title:
            self._update_menu(frame)
        if frame.aim_pointer != self._pointer_position:
            self._pointer_position = frame.aim_pointer
            self._is_pointer_active = True
            self._tap_position = None
        aim = self.current_snapshot.aim
        pointer = None
        move = _NO_MOVEMENT
        if not self._is_at_title:
            stick = frame.aim_stick
            if (self._is_pointer_active or self._tap_position) and is_stick_aiming(
                stick, self._rules
            ):
                self._is_pointer_active = False
                self._tap_position = None
            elif self._tap_position is not None:
                pointer = self._tap_position
            elif self._is_pointer_active:
                pointer = camera.convert_to_world(self._pointer_position)
            aim = resolve_aim(aim, pointer, player_position, stick, self._rules)
            move = frame.per_axis("Player/Move") if self.is_steering else frame.move
        leading_fields = (frame.frame_index, frame.scheme, move, aim, pointer is not None, pointer)
        # This runs every frame, and `tuple.__new__` costs a third as much as `Snapshot(...)`.
        self.current_snapshot = tuple.__new__(InputSnapshot, leading_fields + self._button_fields)
        return self.current_snapshot

    def set_context(self, context: InputContext) -> None:
        """Set the input context to `context`, exit build mode and end all held actions."""
        self._is_at_title = context is InputContext.TITLE
        self._reset_input_focus()

    def set_captured(self, is_captured: bool) -> None:
        """Set whether the top panel captures input. `is_captured` applies from the next frame."""
        self._is_captured = is_captured
        self._reset_input_focus()

    def guard_menu(self) -> None:
        """Omit presses from `menu` until this player has stopped pressing gameplay buttons.

        Call this method after opening a panel that this player did not request, because Dash and
        Strike share controls with Submit and Click. The Menu action is never omitted.
        """
        self.is_menu_guarded = self._gameplay_countdown.is_running

    def update_revive_hold(self, *, is_reviving: bool, has_ended: bool) -> None:
        """End the Revive hold if `has_ended`, or if in toggle mode while `is_reviving` is false."""
        is_idle_hold = self.current_snapshot.revive.held and not is_reviving
        if has_ended or (is_idle_hold and self.is_toggle_enabled(REVIVE)):
            self._controls.end_hold(REVIVE)

    def play_rumble(self, strong: float, weak: float, seconds: float) -> None:
        """Run this player's gamepad motors at `strong` and `weak` (0 to 1) for `seconds`."""
        self._controls.rumble(strong, weak, seconds)

    def is_toggle_enabled(self, action: str) -> bool:
        """Return whether the toggle preference of `action` is enabled."""
        return self._controls.bindings.get_preference(action).toggle

    def is_control_bound(self, path: str) -> bool:
        """Return whether a Player or Build button action is bound to the control at `path`."""
        return path in map(str, self._get_bound_controls(list(_BUTTON_ATTRIBUTES)))

    def is_action_masked(self, action: str) -> bool:
        """Return whether build mode currently gives the prompted control of `action` to Build."""
        if not self._is_building or action not in _PLAYER_ACTIONS or action == routing.MENU:
            return False
        build_controls = {
            control._replace(pad=0) for control in self._get_bound_controls(_BUILD_ACTIONS)
        }
        glyphs = self.get_prompt(action).glyphs
        return any(glyph.control._replace(pad=0) in build_controls for glyph in glyphs)

    def get_prompt(self, action: str) -> InputPrompt:
        """Return the prompt for `action` on the active device."""
        return self._controls.prompt(action)

    def _update_menu(self, frame: Controls) -> None:
        self.menu = _create_menu_input(frame)
        if self.is_menu_guarded:
            if self.menu.click:  # A tap where a touch button was presses no gameplay action.
                self._gameplay_countdown.restart()
            self.menu = _NO_MENU_INPUT._replace(cancel=frame.menu.pressed)

    def _reset_input_focus(self) -> None:
        """Exit build mode and end all held actions, before the input receiver changes."""
        controls = self._controls
        self._set_build_mode(False)
        self._cached_buttons = ()
        self.menu = _NO_MENU_INPUT
        self.is_menu_guarded = False
        for action in _PLAYER_ACTIONS:
            controls.end_hold(action)
        if self._is_captured or self._is_at_title:
            controls.enable("UI")
            controls.end_hold("UI/Navigate")

    def _set_build_mode(self, is_building: bool) -> None:
        self._is_building = is_building
        self._tap_position = None
        # The UI map provides the clicks and taps that select a structure.
        if is_building:
            self._controls.enable("Build", "UI")
        else:
            self._controls.disable("Build", "UI")

    def _handle_click(
        self, point: Vec2, buttons: ButtonStates, camera: FollowCamera
    ) -> ButtonStates:
        """Handle a click at the window position `point`, and return the updated `buttons`.

        A click on the HUD is claimed, and masks the other actions bound to the clicked control. A
        tap outside the HUD sets the aim target, converted to world coordinates by `camera`.
        """
        controls = self._controls
        if not self.is_on_hud(point):
            self._tap_position = camera.convert_to_world(point) if self.is_using_touch else None
            return buttons
        self.hud_click_position = point
        clicked_control = controls.control_of(CLICK)
        controls.claim(CLICK)
        return tuple(
            IDLE_BUTTON if controls.control_of(action) == clicked_control else state
            for action, state in zip(_BUTTON_ATTRIBUTES, buttons, strict=True)
        )

    def _filter_buttons(self, buttons: ButtonStates) -> tuple[ButtonState | bool, ...]:
        """Apply masking and build mode routing to `buttons`.

        Return the values of the `InputSnapshot` fields from `strike` through `ui_captured`.
        """
        states = dict(zip(_BUTTON_ATTRIBUTES, buttons, strict=True))
        presses = {
            action: self._controls.control_of(action)
            for action, state in states.items()
            if state.pressed
        }
        self._cached_buttons = () if presses else buttons
        if any(str(control).startswith("<Mouse>") for control in presses.values()):
            self._is_pointer_active = True
        if presses.keys() - {routing.MENU} and (self.has_world_input or self.is_menu_guarded):
            self._gameplay_countdown.restart()
        if self._is_captured or self._is_at_title:
            self._mask_gameplay_actions(states)
        else:
            self._mask_repeated_cancel(states, presses)
            self._route_presses(states, presses)
        return (*states.values(), self._is_building, self._is_captured)

    def _mask_gameplay_actions(self, states: dict[str, ButtonState]) -> None:
        is_ui_control = self._controls.control_of(INVENTORY) in self._get_bound_controls(
            _UI_ACTIONS
        )
        allows_inventory = not (self._is_at_title or is_ui_control)
        for action, state in states.items():
            if action != routing.MENU and not (action == INVENTORY and allows_inventory):
                states[action] = ButtonState(interrupted=state.interrupted)

    def _mask_repeated_cancel(
        self, states: dict[str, ButtonState], presses: dict[str, InputControl | None]
    ) -> None:
        """Mask a Demolish press in `states` that repeats the press that cancelled build mode."""
        if routing.CANCEL in presses:
            self._cancel_control = presses[routing.CANCEL]
            self._cancel_countdown.restart()
        elif (
            self._cancel_countdown.is_running
            and DEMOLISH in presses
            and presses[DEMOLISH] == self._cancel_control
        ):
            states[DEMOLISH] = IDLE_BUTTON
            self._controls.claim(DEMOLISH)
            self._cancel_countdown.restart()

    def _route_presses(
        self, states: dict[str, ButtonState], presses: dict[str, InputControl | None]
    ) -> None:
        was_building = self._is_building
        if presses:
            result = routing.route_presses(
                was_building,
                presses,
                self._get_bound_controls(_BUILD_ACTIONS) if was_building else (),
            )
            for action in sorted(result.masked_actions):
                states[action] = IDLE_BUTTON
                if result.has_exited:
                    self._controls.claim(action)
                else:
                    # `claim` would suppress the whole control, and end the Confirm hold too.
                    self._controls.end_hold(action)
            if result.is_building != was_building:
                self._set_build_mode(result.is_building)
            if result.is_building and not was_building:
                self._controls.end_hold(DEMOLISH)
                self._controls.end_hold(REVIVE)
        if not (was_building and self._is_building):
            for action in _BUILD_ACTIONS:
                if not (action == routing.CANCEL and action in presses):
                    states[action] = IDLE_BUTTON

    def _get_bound_controls(self, actions: list[str]) -> set[InputControl]:
        return {
            control for action in actions for control in self._controls.get_bound_controls(action)
        }


def _create_menu_input(frame: Controls) -> MenuInput:
    return MenuInput(
        step=MenuInput.get_navigation_step(frame.status("UI/Navigate")),
        submit=frame.submit.pressed,
        cancel=frame.ui_cancel.pressed or frame.menu.pressed,
        point=frame.point,
        click=frame.click.pressed,
        scroll=frame.scroll_wheel.y,
    )
