import pytest

from inputframe import ActionMap, InputFrame, button, chord, vector


def test_an_edited_asset_applies_without_a_restart_and_an_invalid_edit_changes_nothing(
    start_headless, load_asset_text, create_unity_json
):
    def create_asset_json(jump_path):
        return create_unity_json(
            {"name": "Jump", "bindings": [jump_path]},
            {"name": "Fire", "bindings": ["<Keyboard>/f"]},
        )

    asset = load_asset_text(create_asset_json("<Keyboard>/a"))
    game, jump_controls = start_headless(start_headless.create_main(actions=asset)), []
    game.controls.bindings.override("Fire", "<Keyboard>/g")
    game.controls.on("Jump", performed=lambda event: jump_controls.append(event.control.name))
    for path, message in (
        ("<Keyboard>/spcae", "did you mean"),
        ("<Keyboard>/b", "Reloaded"),
        ("<Keyboard>/spacebar", "spacebar"),
    ):
        asset.file.write_text(create_asset_json(path))
        game._platform.hooks.on_file_changed(asset.file)
        for key in "ab":
            game.submit(f"<Keyboard>/{key}", 1)
            game.submit(f"<Keyboard>/{key}", 0)
        game.step()
        assert message in " ".join(game.texts)
    assert (jump_controls, game.controls.prompt("Fire").text) == (["a", "b"], "G")


class LiveEditControls(InputFrame, maps=[ActionMap("Menu", priority=1, consumes=True)]):
    jump = button("<Keyboard>/s", "<Keyboard>/o", "<Gamepad>/rightTrigger")
    save = button(chord("<Keyboard>/ctrl", "<Keyboard>/s"))
    move = vector("<Gamepad>/leftStick")
    ok = button("<Keyboard>/o", map="Menu")


@pytest.mark.parametrize(
    ("control_values", "change_state", "message"),
    [
        ({"<Keyboard>/s": 1}, lambda controls: None, "works"),
        ({"<Keyboard>/k": 1}, lambda controls: None, "bound to nothing"),
        ({"<Keyboard>/s": 1}, lambda controls: controls.disable("Player"), "its map is off"),
        ({"<Keyboard>/s": 1}, lambda controls: controls.claim("jump"), "claimed"),
        ({"<Keyboard>/s": 1}, lambda controls: controls.end_hold("jump"), "masked"),
        ({"<Keyboard>/leftCtrl": 1, "<Keyboard>/s": 1}, lambda controls: None, "a longer chord"),
        ({"<Keyboard>/o": 1}, lambda controls: None, "the map Menu consumes it"),
        ({"<Gamepad>/rightTrigger": 0.3}, lambda controls: None, "short of its press point"),
        ({"<Gamepad>/leftStick": (0.1, 0)}, lambda controls: None, "inside the dead zone"),
    ],
)
def test_the_debugger_reports_why_a_press_had_no_effect(
    start_headless, control_values, change_state, message
):
    game = start_headless(start_headless.create_main(actions=LiveEditControls))
    for event in control_values.items():
        game.submit(*event)
    game.step()
    change_state(game.controls)
    assert game.texts == []
    game.submit("<Keyboard>/f8", 1)
    game.step()
    assert any(message in text for text in game.texts)
