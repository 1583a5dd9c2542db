"""Tests for rebinding through Driftlands' settings panel, in a browser."""

import pytest

pytestmark = pytest.mark.only_browser("chromium")

KEYBOARD_ROW_INDEXES = {"Dash": 5, "Bag": 8, "Pause": 10}
GAMEPAD_ROW_INDEXES = {"Dash": 3}
_READ_STORED_BINDINGS = """() => new Promise((resolve) => {
  indexedDB.open("inputframe").onsuccess = ({ target: { result: database } }) => {
    const files = database.transaction("files").objectStore("files");
    files.get("driftlands/bindings.json").onsuccess = ({ target }) => {
      database.close();
      resolve(target.result ?? "");
    };
  };
})"""


def tap_buttons(device, *buttons):
    for button in buttons:
        device.tap(button)


def start_rebind(game, row):
    """Navigate `game` by keyboard from the title screen to the label `row`, and start a rebind."""
    tap_buttons(
        game, "ArrowDown", "Enter", "Enter", *["ArrowDown"] * KEYBOARD_ROW_INDEXES[row], "Enter"
    )
    assert game.state()["screen"] == "controls"


def send_new_key(game, key):
    game.tap(key)
    game.step(2, dt=0.05)


def close_settings_and_play(game):
    tap_buttons(game, "Escape", "Escape", "ArrowUp", "Enter")
    assert game.state()["screen"] == "world"


def get_pressed_actions(frame):
    return {name for name, value in frame.items() if isinstance(value, dict) and value["pressed"]}


def wait_for_stored_binding(game, path):
    game.step_until(lambda: path in game.page.evaluate(_READ_STORED_BINDINGS))


def test_a_rebind_by_keyboard_persists_after_a_reload_and_a_browser_restart(open_game, tmp_path):
    game = open_game(profile=tmp_path)
    start_rebind(game, "Dash")
    send_new_key(game, "f")
    wait_for_stored_binding(game, "<Keyboard>/f")

    game.reload()
    game.tap("Enter")
    assert (get_pressed_actions(game.tap("f")), get_pressed_actions(game.tap("Space"))) == (
        {"dash"},
        set(),
    )

    game.page.context.close()
    game = open_game(profile=tmp_path)
    game.tap("Enter")
    assert get_pressed_actions(game.tap("f")) == {"dash"}


@pytest.mark.slow
def test_a_rebind_by_pad_from_pause_persists_after_a_reload_and_a_browser_restart(
    open_game, tmp_path
):
    game = open_game(profile=tmp_path)
    pad = game.plug_pad()
    tap_buttons(pad, "buttonSouth", "start", "dpad/down", "buttonSouth", "buttonSouth")
    tap_buttons(pad, *["dpad/down"] * GAMEPAD_ROW_INDEXES["Dash"], "buttonSouth", "buttonEast")
    game.step(2, dt=0.05)
    tap_buttons(pad, "dpad/left", "buttonSouth")  # East is also Build's Cancel: "Use for both".
    wait_for_stored_binding(game, "<Gamepad>/buttonEast")
    assert game.state()["screen"] == "controls"

    game.reload()
    game.step()
    pad.tap("buttonSouth")
    assert (
        get_pressed_actions(pad.tap("buttonEast")),
        get_pressed_actions(pad.tap("leftTrigger")),
    ) == ({"dash"}, set())

    game.page.context.close()
    pad = open_game(profile=tmp_path).plug_pad()
    pad.tap("buttonSouth")
    assert get_pressed_actions(pad.tap("buttonEast")) == {"dash"}


def test_rebinding_inventory_to_the_left_button_moves_strike_to_tab(game):
    start_rebind(game, "Bag")
    game.mouse.click(5, 5)
    game.step(3, dt=0.05)
    game.tap("Enter")
    close_settings_and_play(game)
    assert get_pressed_actions(game.tap("Tab")) == {"strike"}

    game.tap("b")
    game.mouse.click(5, 5)
    assert get_pressed_actions(game.step()) == {"confirm"}

    game.tap("b")
    game.mouse.click(5, 5)
    assert (get_pressed_actions(game.step()), game.state()["screen"]) == ({"inventory"}, "bag")


@pytest.mark.parametrize(
    ("dialog_key", "dash", "interact"), [("Enter", "e", "Space"), ("Escape", "Space", "e")]
)
def test_rebinding_dash_to_e_exchanges_with_interact_only_if_confirmed(
    game, dialog_key, dash, interact
):
    start_rebind(game, "Dash")
    send_new_key(game, "e")
    game.tap(dialog_key)
    close_settings_and_play(game)
    assert get_pressed_actions(game.tap(dash)) == {"dash"}
    assert get_pressed_actions(game.tap(interact)) == {"interact", "revive"}


@pytest.mark.slow
@pytest.mark.parametrize(("row", "key"), [("Dash", "Escape"), ("Pause", "p")])
def test_rebinding_the_menu_key_is_rejected_and_the_screen_stays_open(game, row, key):
    start_rebind(game, row)
    send_new_key(game, key)
    assert game.state()["screen"] == "controls"
    close_settings_and_play(game)
    assert (get_pressed_actions(game.tap("Space")), get_pressed_actions(game.tap("Escape"))) == (
        {"dash"},
        {"menu"},
    )


def test_the_reset_by_holding_escape_persists_after_a_reload(game):
    start_rebind(game, "Dash")
    send_new_key(game, "f")
    wait_for_stored_binding(game, "<Keyboard>/f")
    tap_buttons(game, "Escape", "Escape")

    game.keyboard.down("Escape")
    game.step(32, dt=0.1)
    game.keyboard.up("Escape")
    game.step_until(lambda: "<Keyboard>/f" not in game.page.evaluate(_READ_STORED_BINDINGS))

    game.reload()
    game.tap("Enter")
    assert get_pressed_actions(game.tap("Space")) == {"dash"}
