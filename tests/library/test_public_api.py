"""Tests for the exports of `inputframe`, and the errors raised for common invalid calls."""

import ast
import inspect
import pickle
import re
from pathlib import Path

import pytest

import inputframe
from inputframe import ButtonState, Headless, Input, InputFrame, bind, button, connect, vector

LIBRARY_DIRECTORY = Path(inputframe.__file__).parent


class JumpControls(InputFrame):
    jump = button("<Keyboard>/space", "<Gamepad>/buttonSouth")
    fire = button("<Keyboard>/f")
    move = vector(inputframe.WASD)


def list_class_definitions():
    trees = (ast.parse(path.read_text("utf-8")) for path in LIBRARY_DIRECTORY.rglob("*.py"))
    return [node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]


def iterate_result_annotations(value):
    """Yield the return type of `value` or, for a class, of each public method and field."""
    if inspect.isfunction(value):
        yield value.__annotations__.get("return")
    elif isinstance(value, property):
        yield from iterate_result_annotations(value.fget)
    elif inspect.isclass(value):
        for base in value.__mro__:
            annotations = vars(base).get("__annotations__", {})
            yield from (hint for name, hint in annotations.items() if not name.startswith("_"))
            for name, member in vars(base).items():
                if not name.startswith("_") and not inspect.isclass(member):
                    yield from iterate_result_annotations(getattr(member, "func", member))


def test_every_class_that_a_public_call_returns_is_exported():
    class_names = {node.name for node in list_class_definitions()}
    exports = [getattr(inputframe, name) for name in inputframe.__all__]
    annotations = [str(hint) for value in exports for hint in iterate_result_annotations(value)]
    returned_names = class_names.intersection(re.findall(r"\w+", " ".join(annotations)))
    assert {"InputPrompt", "RawControls", "ControlGlyph"} <= returned_names
    assert returned_names - {*inputframe.__all__, *inputframe.interactions.__all__} == set()


def test_dir_lists_the_lazily_imported_names():
    assert set(inputframe.__all__) <= set(dir(inputframe))


def test_every_exception_class_has_the_common_base():
    names = [node.name for node in list_class_definitions() if node.name.endswith("Error")]
    assert len(names) > 5
    assert all(issubclass(getattr(inputframe, name), inputframe.InputFrameError) for name in names)


@pytest.mark.parametrize("action", ["jump", "Player/Jump", JumpControls.jump])
def test_reset_with_an_action_resets_only_that_action(action):
    bindings = Input(JumpControls).bindings
    bindings.override("jump", "<Keyboard>/j")
    bindings.override("jump", "<Gamepad>/buttonNorth")
    bindings.override("fire", "<Keyboard>/k")

    bindings.reset(action, scheme="Gamepad")
    assert [binding.control.name for binding in bindings.of("jump")] == ["j", "buttonSouth"]
    bindings.reset(action)
    assert [bindings.find(name).control.name for name in ("jump", "fire")] == ["space", "k"]


def test_reset_suggests_the_closest_action():
    with pytest.raises(KeyError, match="did you mean 'Player/Jump'"):
        Input(JumpControls).bindings.reset("jmup")


@pytest.mark.parametrize(
    ("declare", "expected_message"),
    [
        (lambda: button(protectd=True), "action option 'protectd'; did you mean 'protected'?"),
        (lambda: bind("<Keyboard>/a", fixd=True), "binding option 'fixd'; did you mean 'fixed'?"),
        (lambda: vector(zzz=1), "action option 'zzz'; expected one of map, name,"),
    ],
)
def test_the_error_for_an_unknown_option_includes_its_name(declare, expected_message):
    with pytest.raises(TypeError, match=re.escape(expected_message)):
        declare()


def test_an_unknown_frame_attribute_suggests_the_closest_action():
    with pytest.raises(AttributeError, match="no action 'jmup'; did you mean 'jump'"):
        _ = Input(JumpControls).update(0).jmup


def test_a_button_state_round_trips_through_pickle():
    state = ButtonState(held=True, held_for=0.5, press_count=3)
    assert pickle.loads(pickle.dumps(state)) == state
    assert state.pressed


def test_headless_step_returns_the_frame():
    async def main():
        async with connect(JumpControls) as host:
            while True:
                await host.next_frame()

    with Headless(main) as game:
        game.submit("<Keyboard>/space", 1)
        assert game.step()["jump"]["pressed"]
        assert game.step(3) == game.frame()
