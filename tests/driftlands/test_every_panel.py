"""Tests that operate each panel with only a gamepad, keyboard or pointer.

Items are located from recorded draw calls.
"""

import pytest

from driftlands.world.entities import SessionOutcome

from .draw_recorder import DrawRecorder

ENTER = "<Keyboard>/enter"
ESCAPE = "<Keyboard>/escape"
#: Each panel's items in order, with the screen name or text expected after activating each.
EXPECTED_RESULTS = {
    "title": {"Play": "world", "Settings": "settings"},
    "pause": {
        "Resume": "world",
        "Settings": "settings",
        "Share": "Shared.",
        "Quit to title": "confirm",
    },
    "settings": {
        "Controls": "controls",
        "Sound: on": "Sound: off",
        "Reset controls": "confirm",
        "Test my controls": "test",
        "Back": "pause",
    },
    "test": {"Test rumble": "No rumble here", "Done": "settings"},
    "bag": {"Close": "world"},
    "won": {"Another island": "world", "Title": "title"},
    "lost": {"Try again": "world", "Title": "title"},
}
PANEL_ITEMS = [(panel, label) for panel, items in EXPECTED_RESULTS.items() for label in items]


class ButtonNavigator:
    def __init__(self, harness, recorder):
        self.harness = harness
        self.recorder = recorder

    def move_focus(self):
        """Press Down, and then Right if the focus did not move."""
        previous_focus = self.recorder.get_focused_text()
        self.harness.tap_controls(self.DOWN)
        if self.recorder.get_focused_text() == previous_focus:
            self.harness.tap_controls(self.RIGHT)

    def activate_item(self, label):
        for _ in range(20):
            if self.recorder.get_focused_text() == label:
                return self.harness.tap_controls(self.SUBMIT)
            self.move_focus()
        return pytest.fail(f"{label!r} was not focused within 20 moves")


class KeyboardNavigator(ButtonNavigator):
    DOWN = "<Keyboard>/downArrow"
    RIGHT = "<Keyboard>/rightArrow"
    SUBMIT = ENTER
    CONFLICTING_PATH = "<Keyboard>/space"


class GamepadNavigator(ButtonNavigator):
    DOWN = "<Gamepad>/dpad/down"
    RIGHT = "<Gamepad>/dpad/right"
    SUBMIT = "<Gamepad>/buttonSouth"
    CONFLICTING_PATH = "<Gamepad>/leftTrigger"


class PointerNavigator:
    CONFLICTING_PATH = "<Mouse>/rightButton"

    def __init__(self, harness, recorder):
        self.harness = harness
        self.recorder = recorder

    def activate_item(self, label):
        """Move the pointer to the item `label` and press in the same frame, so that no hover
        occurs.
        """
        self.harness.submit("<Mouse>/position", self.recorder.get_texts()[label])
        self.harness.tap_controls("<Mouse>/leftButton")


@pytest.fixture
def open_panel(create_harness):
    def navigate_to_panel(panel, navigator_class):
        harness = create_harness(should_draw=False)
        harness.headless._platform.share_game = lambda: "Shared."
        recorder = DrawRecorder(harness)
        if panel != "title":
            harness.tap_controls(ENTER)
        if panel in ("won", "lost"):
            harness.world.outcome = SessionOutcome(panel)
            harness.step_frames(10, dt=0.1)
        elif panel != "title":
            harness.tap_controls("<Keyboard>/tab" if panel == "bag" else ESCAPE)
        if panel in ("settings", "test"):
            KeyboardNavigator(harness, recorder).activate_item("Settings")
        if panel == "test":
            KeyboardNavigator(harness, recorder).activate_item("Test my controls")
        assert harness.screen == panel
        return navigator_class(harness, recorder)

    return navigate_to_panel


@pytest.mark.parametrize("navigator_class", [KeyboardNavigator, GamepadNavigator])
@pytest.mark.parametrize("panel", EXPECTED_RESULTS)
def test_the_focus_traverses_the_items_in_order(open_panel, panel, navigator_class):
    navigator = open_panel(panel, navigator_class)
    focused_labels = []
    for _ in EXPECTED_RESULTS[panel]:
        focused_labels.append(navigator.recorder.get_focused_text())
        navigator.move_focus()
    assert focused_labels == list(EXPECTED_RESULTS[panel])


@pytest.mark.parametrize("navigator_class", [KeyboardNavigator, GamepadNavigator, PointerNavigator])
@pytest.mark.parametrize(("panel", "label"), PANEL_ITEMS)
def test_each_item_works_with_a_single_device(open_panel, panel, label, navigator_class):
    navigator = open_panel(panel, navigator_class)
    navigator.activate_item(label)
    harness = navigator.harness
    assert EXPECTED_RESULTS[panel][label] in {
        harness.screen,
        *navigator.recorder.get_texts(),
        *harness.headless.announced,
    }


@pytest.mark.parametrize("navigator_class", [KeyboardNavigator, GamepadNavigator, PointerNavigator])
@pytest.mark.parametrize(
    ("panel", "label", "outcome"),
    [
        ("pause", "Quit to title", "title"),
        ("settings", "Reset controls", "Controls are back to their defaults."),
    ],
)
def test_a_destructive_item_runs_only_after_confirmation(
    open_panel, panel, label, outcome, navigator_class
):
    navigator = open_panel(panel, navigator_class)
    harness = navigator.harness
    for answer in ("Cancel", label):
        assert outcome not in {harness.screen, *harness.headless.announced}
        navigator.activate_item(label)
        harness.step_frames(40)
        navigator.activate_item(answer)
    assert outcome in {harness.screen, *harness.headless.announced}


@pytest.mark.parametrize("click_count", [2, 3, 4])
def test_repeated_clicks_on_settings_reset_nothing(open_panel, click_count):
    navigator = open_panel("pause", PointerNavigator)
    bindings = navigator.harness.controls.bindings
    bindings.override("Dash", "<Keyboard>/f")
    navigator.activate_item("Settings")
    for _ in range(click_count - 1):
        navigator.harness.step_frames(6)
        navigator.harness.tap_controls("<Mouse>/leftButton")
    assert bindings.find("Dash", scheme="KeyboardMouse").path == "<Keyboard>/f"


@pytest.mark.parametrize("panel", ["title", "pause", "settings", "won", "lost"])
def test_pointer_movement_focuses_the_hovered_item(open_panel, panel):
    navigator = open_panel(panel, PointerNavigator)
    for label in reversed(EXPECTED_RESULTS[panel]):
        navigator.harness.submit("<Mouse>/position", navigator.recorder.get_texts()[label])
        navigator.harness.step_frames()
        assert navigator.recorder.get_focused_text() == label


def test_a_click_activates_the_hovered_item_and_not_the_focused_item(open_panel):
    navigator = open_panel("pause", PointerNavigator)
    navigator.harness.submit("<Mouse>/position", navigator.recorder.get_texts()["Settings"])
    navigator.harness.step_frames()
    navigator.harness.tap_controls(KeyboardNavigator.DOWN)
    navigator.activate_item("Settings")
    assert navigator.harness.screen == "settings"


@pytest.mark.parametrize(
    ("navigator_class", "first_rows", "tab"),
    [
        (
            KeyboardNavigator,
            ["Move up", "Move down", "Move left", "Move right"],
            "Keyboard & mouse",
        ),
        (GamepadNavigator, ["Move", "Aim"], "Gamepad"),
    ],
)
def test_the_controls_screen_shows_its_focus_on_each_row_in_order(
    open_panel, navigator_class, first_rows, tab
):
    navigator = open_panel("settings", navigator_class)
    focused_labels = []
    navigator.activate_item("Controls")
    remaining_rows = [
        "Strike",
        "Dash",
        "Interact / Revive (hold)",
        "Demolish",
        "Bag",
        "Build mode",
        "Pause",
    ]
    remaining_rows += ["Confirm", "Cancel", "Previous structure", "Next structure", "Done", tab]
    for _ in first_rows + remaining_rows:
        focused_labels.append(navigator.recorder.get_focused_text())
        navigator.move_focus()
    assert focused_labels == first_rows + remaining_rows


@pytest.mark.parametrize("navigator_class", [KeyboardNavigator, GamepadNavigator, PointerNavigator])
def test_a_single_device_can_exchange_two_bindings_and_close_the_screen(
    open_panel, navigator_class
):
    navigator = open_panel("settings", navigator_class)
    harness = navigator.harness
    navigator.activate_item("Controls")
    navigator.activate_item("Strike")
    harness.tap_controls(navigator_class.CONFLICTING_PATH)
    harness.step_frames(6)
    assert navigator.recorder.get_focused_text() == "Exchange"
    navigator.activate_item("Exchange")
    navigator.activate_item("Done")
    assert navigator_class.CONFLICTING_PATH in {
        str(binding.control) for binding in harness.controls.bindings.of("Strike")
    }
    assert harness.screen == "settings"


def test_the_hud_and_the_controls_screen_use_the_same_names_for_the_bag_and_pause(running_game):
    hud_texts = {text.strip() for text in running_game.headless.texts}
    rows = {row.binding.action: row.label for row in running_game.controls.bindings.rows("Gamepad")}
    assert {rows["Player/Inventory"], rows["Player/Menu"]} <= hud_texts


@pytest.mark.parametrize(
    ("path", "screen"),
    [
        ("<Keyboard>/escape", "settings"),
        ("<Gamepad>/start", "settings"),
        ("<Gamepad>/east", "test"),
    ],
)
def test_menu_closes_the_debugger_and_a_single_cancel_does_not(open_panel, path, screen):
    harness = open_panel("test", KeyboardNavigator).harness
    harness.tap_controls(path)
    assert harness.screen == screen
