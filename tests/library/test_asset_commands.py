import runpy
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from inputframe import AssetError
from inputframe._model.frame import get_declared_actions
from inputframe_web.cli import app


@pytest.fixture
def write_asset(tmp_path, create_unity_json):
    def write_asset(*actions):
        (tmp_path / "My Game.inputactions").write_text(create_unity_json(*actions))
        return tmp_path / "My Game.inputactions"

    return write_asset


def run_cli(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def test_check_lists_bindings_inert_ones_and_conflicts(write_asset):
    jump = {"name": "Jump", "bindings": ["<Keyboard>/space", "<XRController>/grip"]}
    result = run_cli(
        "check", write_asset(jump, {"name": "[b]Fire\x1b", "bindings": ["<keyboard>/SPACE"]})
    )
    assert result.exit_code == 0
    assert "Player/Jump/binding 2: inert: unknown device 'XRController'" in result.output
    assert r"<Keyboard>/space is bound to both Player/Jump and Player/[b]Fire\x1b" in result.output


def test_check_fails_on_an_unknown_interaction_unless_it_is_declared_custom(write_asset):
    file = write_asset(
        {"name": "Jump", "interactions": "Hold2(n=3)", "bindings": ["<Keyboard>/space"]}
    )
    result = run_cli("check", file)
    assert (result.exit_code, "did you mean 'hold'" in result.output) == (1, True)
    assert run_cli("check", file, "--own", "Hold2").exit_code == 0


def test_generated_code_escapes_arbitrary_action_names(write_asset, create_input):
    names = [
        "class",
        "Look Up",
        "LookUp",
        "look_up",
        "1st",
        '"""; import os #',
        "a\\\nb",
        "прыжок",
        "\uff46ire",
        "fire",
        "Status",
        "float",
        "None",
        "🎮",
        "Action",
        "__init__",
    ]
    actions = [
        {
            "name": name,
            "type": "Value",
            "expectedControlType": "Axis",
            "bindings": [f"<Keyboard>/f{index + 1}"],
        }
        for index, name in enumerate(names)
    ]
    file = write_asset(*actions)
    assert run_cli("generate", file).exit_code == 0
    generated = runpy.run_path(file.with_name("my_game_controls.py"))["MyGameControls"]
    controls = create_input(generated)
    for index, name in enumerate(names):
        frame = controls.press_controls(f"f{index + 1}").step_frame()
        assert [
            str(getattr(generated, attribute))
            for attribute in get_declared_actions(generated)
            if getattr(frame, attribute)
        ] == [f"Player/{name}"]
        controls.release_controls(f"f{index + 1}")


def test_a_stale_class_fails_the_check_and_does_not_load(write_asset, create_input):
    file = write_asset({"name": "Jump"})
    run_cli("generate", file)
    module = file.with_name("my_game_controls.py")
    module.write_bytes(module.read_bytes().replace(b"\n", b"\r\n"))
    assert run_cli("generate", file, "--check").exit_code == 0
    write_asset({"name": "Leap"})
    assert "is stale" in str(run_cli("generate", file, "--check").exception)
    with pytest.raises(AssetError, match="run `inputframe generate` again"):
        create_input(runpy.run_path(module)["MyGameControls"])


def test_generate_never_overwrites_a_file_that_it_did_not_write(write_asset, tmp_path):
    (tmp_path / "main.py").write_text("precious")
    assert (
        run_cli("generate", write_asset({"name": "Jump"}), "--out", tmp_path / "main.py").exit_code
        == 1
    )
    assert (tmp_path / "main.py").read_text() == "precious"


TYPED_USAGE_SOURCE = """
from inputframe import WASD, Input, InputFrame, button, vector
from my_game_controls import MyGameControls

class DeclaredControls(InputFrame):
    jump = button("<Keyboard>/space")
    move = vector(WASD)

one, two = Input(DeclaredControls).update(0.1), Input(MyGameControls).update(0.1)
fine: float = (one.move * 2).x + two[MyGameControls.move].y + one.jump.held_for + two.jump.held
one.jmup
two.jmup
one.move.pressed
two.move.pressed
"""


def test_mypy_rejects_a_misspelled_action_and_a_vector_used_as_a_button(write_asset, tmp_path):
    run_cli(
        "generate",
        write_asset(
            {"name": "Jump"}, {"name": "Move", "type": "Value", "expectedControlType": "Vector2"}
        ),
    )
    (tmp_path / "use.py").write_text(TYPED_USAGE_SOURCE)
    command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "use.py"]
    output = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=False
    ).stdout
    assert [line.split(":")[1] for line in output.splitlines() if "attr-defined" in line] == [
        "11",
        "12",
        "13",
        "14",
    ]
    assert output.count("error") == 4
