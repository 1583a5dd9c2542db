"""Tests for entering text with a pad's on-screen keyboard."""

import json

import pytest

from inputframe import MemoryStore, play_replay
from inputframe._replay.codec import decode_replay

RAW_BUTTONS = ("buttonSouth", "buttonWest", "start")
RAW_MAPPING = {name: [f"button{index}", 0, 1] for index, name in enumerate(RAW_BUTTONS, 1)} | {
    "dpad/right": ["axis1", 0, 1],
    "dpad/left": ["axis1", 0, -1],
    "dpad/down": ["axis2", 0, 1],
}


@pytest.fixture(params=["awaiting", "running"])
def create_main(request, start_headless):
    """Return a factory of games that ask for a name on Interact, and expose their other input."""

    def create_main(answers, initial="", limit=200):
        state = {"dashes": 0, "menus": 0, "x": 0.0}

        async def handle_frame(host, frame):
            host.expose(state=lambda: state)
            state["dashes"] += frame.dash.pressed
            state["menus"] += frame.menu.pressed
            state["x"] += frame.move.x
            if frame.interact.pressed:
                task = host.ask_text("Name", initial, limit)
                task.add_done_callback(
                    lambda task: task.cancelled() or answers.append(task.result())
                )
                if request.param == "awaiting":
                    await task

        return start_headless.create_main(handle_frame)

    return create_main


@pytest.fixture
def open_field(start_headless, create_main):
    def open_field(*arguments, opening_path="<Gamepad>/buttonWest", **options):
        answers = []
        game = start_headless(create_main(answers, *arguments), **options)
        game.answers = answers
        if opening_path.startswith("<Joystick>"):
            game._platform.router.connect_pad("Odd Pad", 0x79, standard=False)
        tap_paths(game, opening_path)
        return game

    return open_field


def tap_paths(game, *paths):
    for path in paths:
        for value in (1, 0):
            game.submit(path, value)
            game.step()


def tap_buttons(game, names):
    tap_paths(game, *(f"<Gamepad>/{name}" for name in names.split()))


@pytest.mark.parametrize(
    ("buttons", "expected"),
    [
        ("south dpad/right south dpad/up south", "ab2"),
        ("leftTrigger south south", "Aa"),
        ("leftTrigger leftTrigger south south leftTrigger south", "AAa"),
        ("south north south south west", "a a"),
        ("dpad/left south", "j"),
        ("rightTrigger south leftTrigger south", "êÊ"),
        ("rightTrigger rightTrigger dpad/up south rightTrigger south", "?1"),
        ("south dpad/right leftShoulder south rightShoulder south", "bab"),
    ],
)
def test_pad_types_and_start_accepts(open_field, buttons, expected):
    game = open_field()
    tap_buttons(game, f"{buttons} start")
    assert game.answers == [expected]


def test_dpad_and_bottom_button_reach_every_command(open_field):
    game = open_field("xy")
    tap_buttons(game, "dpad/down dpad/down dpad/down south")  # Shift
    tap_buttons(game, "dpad/left south dpad/left south")  # Delete, Space
    tap_buttons(game, "dpad/up south dpad/down dpad/down dpad/right south")  # A letter, OK
    assert game.answers == ["x Z"]


@pytest.mark.parametrize("buttons", ["east", "dpad/up dpad/up dpad/right south"])
def test_pad_cancels(open_field, buttons):
    game = open_field("Ada")
    tap_buttons(game, buttons)
    assert game.answers == [None]


def test_pad_stops_typing_at_the_limit(open_field):
    game = open_field("x", 2)
    tap_buttons(game, "south south north start")
    assert game.answers == ["xa"]


def test_held_delete_repeats(open_field):
    game = open_field("abcdef")
    game.submit("<Gamepad>/buttonWest", 1)
    game.step(34)
    tap_buttons(game, "start")
    assert game.answers == ["abc"]


def test_first_press_only_shows_the_keyboard_if_a_key_opened_the_field(open_field):
    game = open_field(opening_path="<Keyboard>/e")
    tap_buttons(game, "south south start")
    assert game.answers == ["a"]


def test_typing_reaches_neither_actions_nor_the_replay(open_field, create_main):
    game = open_field()
    game.submit("<Gamepad>/leftStick", (1, 0))
    game.submit("<Gamepad>/leftStick", (0, 0))
    tap_buttons(game, "south dpad/down south start")
    assert (game.answers, game.state()) == (["bl"], {"dashes": 0, "menus": 0, "x": 0})
    # The replay has the opening button, and the release of the closing one.
    assert decode_replay(game.replay()).paths[1:] == ["<Gamepad>/buttonWest", "<Gamepad>/start"]

    tap_buttons(game, "south")
    replayed_answers = []
    result = play_replay(create_main(replayed_answers), game.replay())
    assert (result.mismatch, result.state["dashes"]) == (None, 1)
    assert replayed_answers == ["(typed text)"]


def test_stick_that_is_held_at_the_close_moves_at_once_and_replays(open_field, create_main):
    game = open_field()
    game.submit("<Gamepad>/leftStick", (1, 0))
    tap_buttons(game, "start")
    assert game.controls.frame.move == (1, 0)
    result = play_replay(create_main([]), game.replay())
    assert (result.mismatch, result.state) == (None, game.state())


def test_mapped_stickless_pad_types_with_single_steps_and_replays(open_field, create_main):
    store = MemoryStore(
        {"pads.json": json.dumps({"version": 1, "pads": {"0079:Odd Pad": RAW_MAPPING}})}
    )
    game = open_field(opening_path="<Joystick>1/button2", store=store)
    tap_paths(game, "<Joystick>1/axis1", "<Joystick>1/button1")
    game.submit("<Joystick>1/axis1", 1)
    tap_paths(game, "<Joystick>1/button3", "<Joystick>1/axis2", "<Joystick>1/button1")
    assert (game.answers, game.state()["dashes"]) == (["b"], 1)
    result = play_replay(create_main([]), game.replay())
    assert (result.mismatch, result.state) == (None, game.state())


def test_unmapped_pad_types_with_its_hat_and_first_button(open_field):
    game = open_field(opening_path="<Keyboard>/e")
    game._platform.router.connect_pad("Odd Pad", 0x79, standard=False)
    names = ["button1", "button1", "hat/up", "hat/up", "hat/left", "button1"]
    tap_paths(game, *(f"<Joystick>1/{name}" for name in names))
    assert (game.answers, game.texts) == (["a"], [])


def test_focus_loss_stops_a_repeating_delete(open_field):
    game = open_field("abcdef")
    game.submit("<Gamepad>/buttonWest", 1)
    game.blur()
    game.step(60)
    tap_buttons(game, "start")
    assert game.answers == ["abcde"]
