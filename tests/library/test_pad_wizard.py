"""Tests for correcting and leaving the pad wizard, and for pads without sticks."""

import json

import pytest

from inputframe import InputFrame, MemoryStore, MenuInput, button, play_replay, vector

SOUTH, EAST, WEST, NORTH = 1, 2, 3, 4
DPAD_AXES = {
    "up": ("axis2", -1),
    "down": ("axis2", 1),
    "left": ("axis1", -1),
    "right": ("axis1", 1),
}


class NavigationControls(InputFrame):
    move = vector("<Gamepad>/leftStick")
    navigate = vector("<Gamepad>/dpad", "<Gamepad>/leftStick", interactions="repeat")


class WizardDriver:
    """Connects a raw pad to `game`, and opens the wizard with it."""

    def __init__(self, game):
        self.game = game
        self.slot = game._platform.router.connect_pad("Odd Pad", 0x79, standard=False)
        self.tap_buttons(SOUTH)

    def set_control(self, name, value, frames=15):
        self.game.submit(f"<Joystick>{self.slot}/{name}", value)
        self.game.step(frames)

    def tap_buttons(self, *numbers, frames=2):
        for number in numbers:
            self.set_control(f"button{number}", 1, frames)
            self.set_control(f"button{number}", 0)

    def hold_bottom_button(self):
        self.tap_buttons(SOUTH, frames=65)

    def move_axis(self, name, value):
        self.set_control(name, value)
        self.set_control(name, 0)

    def map_buttons_and_dpad(self):
        self.tap_buttons(SOUTH, EAST, WEST, NORTH)
        for axis in DPAD_AXES.values():
            self.move_axis(*axis)

    @property
    def text(self):
        return " ".join(self.game.texts)


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def pad(start_headless, store):
    return WizardDriver(start_headless(store=store))


def read_mapping(store):
    return json.loads(store.texts["pads.json"])["pads"]["0079:Odd Pad"]


def test_right_button_returns_to_the_previous_step_and_frees_its_control(pad, store):
    pad.tap_buttons(SOUTH, EAST, NORTH, EAST)
    assert "Press the left face button" in pad.text
    pad.tap_buttons(WEST, NORTH, *[SOUTH] * 16)
    mapping = read_mapping(store)
    assert (mapping["buttonWest"][0], mapping["buttonNorth"][0]) == ("button3", "button4")


def test_back_returns_to_a_skipped_step(pad):
    pad.tap_buttons(SOUTH, EAST, SOUTH, EAST)
    assert "Press the left face button" in pad.text


def test_used_button_is_refused_with_the_name_of_its_target(pad):
    pad.tap_buttons(SOUTH, EAST, WEST, WEST)
    message = "That one is already used for: Left button"
    assert (message in pad.text, pad.game.announced[-1]) == (True, message)
    assert "Press the top face button" in pad.text
    pad.tap_buttons(NORTH)
    assert "already used" not in pad.text


def test_other_half_of_a_stick_axis_is_refused(pad):
    pad.map_buttons_and_dpad()
    pad.move_axis("axis3", 1)
    pad.move_axis("axis3", -1)
    assert "already used for: Left stick" in pad.text
    assert "Push the left stick down" in pad.text


def test_holding_the_bottom_button_asks_and_continuing_resumes_the_same_step(pad):
    pad.tap_buttons(SOUTH, EAST)
    pad.hold_bottom_button()
    assert "Discard the 2 controls that you have set?" in pad.text
    pad.hold_bottom_button()
    assert "Press the left face button" in pad.text


def test_bottom_button_alone_starts_again(pad):
    pad.tap_buttons(SOUTH)
    pad.hold_bottom_button()
    pad.tap_buttons(SOUTH)
    pad.hold_bottom_button()
    assert "Press the bottom face button" in pad.text


def test_bottom_button_alone_discards(pad, store):
    pad.tap_buttons(SOUTH, EAST)
    pad.hold_bottom_button()
    pad.tap_buttons(SOUTH, SOUTH)
    pad.hold_bottom_button()
    assert ("no change" in pad.game.announced[-1], store.texts) == (True, {})


def test_timeouts_never_discard_a_mapped_control(pad):
    pad.tap_buttons(SOUTH, EAST)
    pad.game.step(3000, dt=0.1)
    assert "Discard the 2 controls" in pad.text
    pad.tap_buttons(EAST)
    assert "Hold the bottom button to save" in pad.text


def test_escape_asks_and_a_second_escape_continues(pad):
    pad.tap_buttons(SOUTH)
    for expected in ("Discard the 1 control that", "Press the right face button"):
        for value in (1, 0):
            pad.game.submit("<Keyboard>/escape", value)
            pad.game.step()
        assert expected in pad.text


@pytest.mark.parametrize(
    ("point", "expected"), [((640, 590), "Press the left face"), ((20, 20), "Press the right face")]
)
def test_click_applies_only_to_the_button_under_the_pointer(pad, point, expected):
    pad.tap_buttons(SOUTH)
    pad.game.submit("<Mouse>/position", point)
    pad.game.submit("<Mouse>/leftButton", 1)
    pad.game.step()
    assert expected in pad.text


def test_replay_of_a_corrected_set_up_reaches_the_same_state(start_headless):
    def create_main():
        return start_headless.create_main(
            lambda host, frame: host.expose(state=lambda: [frame.frame_index, frame.move])
        )

    pad = WizardDriver(start_headless(create_main()))
    pad.map_buttons_and_dpad()
    pad.tap_buttons(SOUTH, EAST, *[SOUTH] * 12)
    pad.set_control("axis1", 1)
    result = play_replay(create_main(), pad.game.replay())
    assert (result.mismatch, result.state[1]) == (None, [1, 0])


@pytest.fixture
def stickless_pad(start_headless):
    pad = WizardDriver(start_headless(start_headless.create_main(actions=NavigationControls)))
    pad.map_buttons_and_dpad()
    pad.tap_buttons(*[SOUTH] * 12)
    return pad


def test_dpad_of_a_stickless_pad_drives_the_left_stick(stickless_pad):
    controls = stickless_pad.game.controls
    stickless_pad.set_control("axis1", -1)
    assert (controls.frame.move, controls.raw.read("<Gamepad>/dpad")) == ((-1, 0), (-1, 0))
    stickless_pad.set_control("axis2", 1)
    assert controls.frame.move == pytest.approx((-0.707, 0.707), abs=0.001)
    stickless_pad.set_control("axis1", 0)
    stickless_pad.set_control("axis2", 0)
    assert controls.frame.move == (0, 0)


@pytest.mark.parametrize(("frame_count", "expected_count"), [(10, 1), (34, 3)])
def test_stickless_pad_makes_no_double_step_in_a_menu(stickless_pad, frame_count, expected_count):
    game, events, steps = stickless_pad.game, [], []
    game.controls.on("navigate", performed=events.append)
    game.submit("<Joystick>1/axis2", 1)
    for _ in range(frame_count):
        game.step()
        steps.append(MenuInput.get_navigation_step(game.controls.frame.status("navigate")))
    assert (list(filter(None, steps)), len(events)) == ([(0, 1)] * expected_count, expected_count)


def test_dpad_leaves_a_mapped_left_stick_at_rest(pad):
    pad.map_buttons_and_dpad()
    pad.move_axis("axis3", 1)
    pad.move_axis("axis4", 1)
    pad.tap_buttons(*[SOUTH] * 10)
    pad.set_control("axis1", 1)
    controls = pad.game.controls
    assert (controls.raw.read("<Gamepad>/dpad"), controls.frame.move) == ((1, 0), (0, 0))


class BuildingControls(InputFrame):
    move = vector("<Gamepad>/leftStick")
    build = button("<Gamepad>/dpad/up", map="Tools")


@pytest.fixture
def building_pad(start_headless):
    """A pad with no sticks, whose Select is button 9, in a game that also binds the D-pad."""
    pad = WizardDriver(start_headless(start_headless.create_main(actions=BuildingControls)))
    pad.map_buttons_and_dpad()
    pad.tap_buttons(*[SOUTH] * 8, 9, *[SOUTH] * 3)
    return pad


def read_dpad_up(pad):
    pad.set_control("axis2", -1)
    frame = pad.game.controls.frame
    pad.set_control("axis2", 0)
    assert (pad.game.controls.frame.move, pad.game.controls.frame.build.held) == ((0, 0), False)
    return frame.move, frame.build.held


def test_stickless_pad_moves_without_triggering_the_action_of_the_dpad(building_pad):
    assert read_dpad_up(building_pad) == ((0, -1), False)


def test_stickless_pad_triggers_the_action_of_the_dpad_while_select_is_held(building_pad):
    assert "Hold Select" in building_pad.text
    building_pad.set_control("button9", 1)
    assert read_dpad_up(building_pad) == ((0, 0), True)


def test_stickless_pad_triggers_the_action_of_the_dpad_while_the_stick_has_none(building_pad):
    building_pad.game.controls.disable("Player")
    building_pad.game.step()
    assert read_dpad_up(building_pad) == ((0, 0), True)
