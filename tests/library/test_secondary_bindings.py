"""Tests for secondary bindings, and for their column and the player buttons on the screen."""

import pytest

from inputframe import (
    ARROWS,
    WASD,
    AssetError,
    ControlsScreen,
    Input,
    InputFrame,
    Players,
    RebindError,
    axis,
    button,
    connect,
    opposites,
    vector,
)
from inputframe._ui.controls_model import FocusArea
from inputframe._ui.menu_controls import MenuControls

KEYBOARD_MENU = {"submit": "<Keyboard>/enter"} | {
    half: f"<Keyboard>/{half}Arrow" for half in ("up", "down", "left", "right")
}
PAD_MENU = {"submit": "<Gamepad>2/south"} | {
    half: f"<Gamepad>2/dpad/{half}" for half in ("up", "down", "left", "right")
}


class Controls(InputFrame):
    jump = button("<Keyboard>/space", "<Gamepad>/buttonSouth", secondary=True)
    use = button("<Keyboard>/e", "<Gamepad>/buttonWest")
    revive = button("<Keyboard>/e", "<Gamepad>/buttonWest", linked_to="Use", secondary=True)
    fire = button("<Keyboard>/f")
    move = vector(WASD, ARROWS)


def get_secondary(controls, label, scheme="KeyboardMouse"):
    return next(row.secondary for row in controls.bindings.rows(scheme) if row.label == label)


def test_rows_have_a_secondary_binding_only_where_the_game_provides_one():
    rows = Input(Controls).bindings.rows()
    assert [row.secondary and row.secondary.path for row in rows[:4]] == [
        "",
        "",
        None,
        "<Keyboard>/upArrow",
    ]


def test_a_secondary_binding_is_added_saved_and_cleared(create_input):
    source, controls = Input(Controls), create_input(Controls)
    source.bindings.override(get_secondary(source, "Use / Revive"), "<Keyboard>/k")
    controls.load_bindings(source.save_bindings())
    frames = [controls.tap_control(key).step_frame() for key in "ek"]
    assert [(frame.use.pressed, frame.revive.pressed) for frame in frames] == [(True, True)] * 2
    controls.bindings.override(get_secondary(controls, "Use / Revive"), None)
    assert not controls.tap_control("k").step_frame().use.pressed


def test_the_last_control_of_an_action_cannot_be_cleared():
    controls = Input(Controls)
    controls.bindings.override(get_secondary(controls, "Jump"), "<Keyboard>/k")
    controls.bindings.override("jump", None, scheme="KeyboardMouse")
    assert controls.prompt("jump").text == "K"
    with pytest.raises(RebindError, match="Jump would have no control"):
        controls.bindings.override(get_secondary(controls, "Jump"), None)


def test_opposite_directions_never_share_a_control():
    controls = Input(Controls)
    controls.bindings.override("move", "<Keyboard>/d", part="left")
    assert controls.prompt("move").text == "W D S A"
    controls.bindings.override("fire", "<Keyboard>/d")
    with pytest.raises(RebindError, match="Move right would have no control"):
        controls.bindings.override("fire", "<Keyboard>/a", resolution="exchange")


def test_an_asset_file_declares_the_options(load_asset_text, create_unity_json):
    action = {"name": "Jump", "bindings": ["<Keyboard>/w"], "secondary": True, "needsHold": True}
    controls = Input(load_asset_text(create_unity_json(action)))
    with pytest.raises(RebindError, match="cannot be held"):
        controls.bindings.override(get_secondary(controls, "Jump"), "<Mouse>/scroll/up")


@pytest.mark.parametrize(
    ("keys", "options", "expected_labels"),
    [
        ("ad", {}, ["Lean left", "Lean right"]),
        ("qe", {}, ["Lean: decrease", "Lean: increase"]),
        ("ad", {"side_labels": ("Port", "Starboard")}, ["Port", "Starboard"]),
    ],
)
def test_the_sides_of_an_axis_have_labels(create_input, keys, options, expected_labels):
    controls = create_input(lean=axis(opposites(*(f"<Keyboard>/{key}" for key in keys)), **options))
    assert [row.label for row in controls.bindings.rows()] == expected_labels


def test_side_labels_must_be_two_strings(create_input):
    with pytest.raises(AssetError, match="must be two strings"):
        create_input(lean=axis("<Gamepad>/leftStick/x", side_labels="ab"))


class ScreenDriver:
    """Runs the controls screen for a keyboard player and a player on pad 2."""

    def __init__(self, start_headless):
        async def main():
            async with connect(Controls) as host:
                self.players = Players(host.controls)
                self.players.add(pad=2)
                self.screen = ControlsScreen(host)
                with host.controls.lend(MenuControls) as menu:
                    while True:
                        await host.next_frame()
                        self.screen.update(menu.frame.to_menu_input())
                        self.screen.draw()

        self.game = start_headless(main)

    def tap_controls(self, *paths):
        for path in paths:
            for value in (1, 0):
                self.game.submit(path, value)
                self.game.step(3, dt=0.1)

    def click_target(self, area, index, column=0):
        layout = self.screen._compute_layout()
        box = dict(layout.iterate_targets())[area, index, column]
        self.game.submit("<Mouse>/position", box.center * layout.scale)
        self.tap_controls("<Mouse>/leftButton")

    def get_pad_secondaries(self):
        return [get_secondary(player, "Jump", "Gamepad").path for player in self.players]


@pytest.fixture
def driver(start_headless):
    return ScreenDriver(start_headless)


@pytest.mark.parametrize("menu", [KEYBOARD_MENU, PAD_MENU], ids=["keyboard", "pad"])
def test_buttons_select_a_player_then_set_and_clear_a_secondary_binding(driver, menu):
    driver.tap_controls(*map(menu.get, ["up", "up", "right"]))
    assert driver.screen.describe_focus() == "Player 2"
    driver.tap_controls(*map(menu.get, ["down", "down", "right", "submit"]))
    driver.tap_controls("<Gamepad>1/east", "<Gamepad>2/north")
    assert driver.get_pad_secondaries() == ["", "<Gamepad>/buttonNorth"]
    driver.tap_controls(*map(menu.get, ["submit", "right", "submit"]))
    assert driver.get_pad_secondaries() == ["", ""]


def test_the_pointer_selects_a_player_then_sets_and_clears_a_secondary_binding(driver):
    driver.click_target(FocusArea.PLAYER, 1)
    driver.click_target(FocusArea.ITEM, 0, 1)
    driver.tap_controls("<Gamepad>2/north")
    assert driver.get_pad_secondaries() == ["", "<Gamepad>/buttonNorth"]
    driver.click_target(FocusArea.ITEM, 0, 1)
    driver.click_target(FocusArea.DIALOG_BUTTON, 1)
    assert driver.get_pad_secondaries() == ["", ""]


@pytest.mark.parametrize(
    ("key", "expected_message"),
    [
        ("f", "F is already used for Fire. Fire would have no control. Nothing changed."),
        ("space", "Nothing changed."),
    ],
)
def test_an_empty_secondary_offers_no_exchange_that_cannot_apply(driver, key, expected_message):
    driver.click_target(FocusArea.ITEM, 0, 1)
    driver.tap_controls(f"<Keyboard>/{key}")
    assert driver.game.announced[-1] == f"{expected_message} Jump, secondary: Not set"
