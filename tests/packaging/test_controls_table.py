"""Tests for `[tool.inputframe.controls]`, its draft, and the controls of a game without it."""

import os
import re
import tomllib
from pathlib import Path

import pygame
import pytest

from inputframe._platforms.remapping.key_codes import KEYCODES_BY_PATH
from inputframe_web.commands.controls import draft_controls
from inputframe_web.errors import BuildError
from inputframe_web.source.game import read_game
from inputframe_web.source.game_controls import resolve_controls
from inputframe_web.source.key_names import CONSTANTS_BY_PATH, find_key_path, is_unsupported_key

DOCS = (Path(__file__).parents[2] / "docs/pygame-controls.md").read_text("utf-8")
HEADER = "[tool.inputframe.controls]\n"
JUMP_SOURCE = "if keys[K_SPACE]: player.jump()\n"


@pytest.fixture
def write_game(create_game):
    def write_game(source=JUMP_SOURCE, settings=None, **modules):
        files = {f"{name}.py": text for name, text in modules.items()}
        if settings is not None:
            files["pyproject.toml"] = settings
        return create_game({"main.py": f"import pygame\n{source}", **files})

    return write_game


def draft_table(directory):
    text = draft_controls(directory, None, should_write=False)
    return tomllib.loads(text)["tool"]["inputframe"]["controls"]


def resolve_layout(directory):
    return resolve_controls(read_game(directory, None))


def list_pad_paths(layout):
    return [
        [path.removeprefix("<Gamepad>") for path in action.gamepad] for action in layout.actions
    ]


def test_every_pygame_constant_has_its_keycode_or_is_unsupported():
    for name in (name for name in dir(pygame) if name.startswith("K_")):
        if not is_unsupported_key(name):
            assert KEYCODES_BY_PATH.get(find_key_path(name)) == getattr(pygame, name), name
    assert all(hasattr(pygame, constant) for constant in CONSTANTS_BY_PATH.values())


@pytest.mark.parametrize(
    "source",
    [
        "if event.key == pygame.K_x: jump()",
        "if keys[K_x]: self.jump = True",
        "if event.key == ord('x'): jump()",
        "if keyboard.x: jump()",
        "if key == keys.X: jump()",
        "match event.key:\n case pygame.K_x: jump()",
        "ALL = [pygame.K_x]\nKEYS = {'jump': pygame.K_x}",
    ],
)
def test_each_way_to_read_a_key_is_drafted(write_game, source):
    assert draft_table(write_game(source)) == {"jump": {"key": "K_x", "gamepad": "buttonSouth"}}


def test_only_imported_modules_are_searched(write_game):
    directory = write_game("import player", player=JUMP_SOURCE, editor="if keys[K_s]: save()")
    assert list(draft_table(directory)) == ["jump"]


def test_keys_that_duplicate_directions_join_the_movement(write_game):
    source = "if keys[K_z] or keys[K_DOWN]: y += 1\nif keys[K_a] or keys[K_UP]: y -= 1\n"
    table = draft_table(write_game(source + JUMP_SOURCE))
    assert list(table) == ["move", "jump"]
    assert (table["move"]["up"], table["move"]["down"]) == (["K_UP", "K_a"], ["K_DOWN", "K_z"])


def test_independent_arrows_and_wasd_are_two_movements(write_game):
    table = draft_table(write_game("p = keys[K_w] - keys[K_s]\nq = keys[K_UP] - keys[K_DOWN]"))
    assert [entry["gamepad"] for entry in table.values()] == ["leftStick", "dpad"]


@pytest.mark.parametrize(
    ("effect", "expected"),
    [("sys.exit()", []), ("running = False", []), ("return", []), ("pause()", ["/start"])],
)
def test_a_key_that_quits_gets_no_pad_button(write_game, effect, expected):
    source = (
        "def main():\n for event in pygame.event.get():\n  if event.type == QUIT: return\n"
        f"  if event.key == K_ESCAPE: {effect}\n{JUMP_SOURCE}"
    )
    assert list_pad_paths(resolve_layout(write_game(source))) == [["/buttonSouth"], expected]


def test_a_game_that_reads_pads_gets_only_touch_controls(write_game):
    layout = resolve_layout(write_game(JUMP_SOURCE + "pygame.joystick.Joystick(0)"))
    assert (list_pad_paths(layout), layout.actions[0].touch) == ([[]], "button")
    assert layout.menu == ["<Keyboard>/f1"]


def test_a_game_that_reads_fingers_gets_only_pad_bindings(write_game):
    layout = resolve_layout(write_game(JUMP_SOURCE + "pygame.FINGERDOWN"))
    assert (list_pad_paths(layout), layout.actions[0].touch) == ([["/buttonSouth"]], "")


def test_the_menu_key_is_one_that_the_game_does_not_read(write_game):
    assert resolve_layout(write_game("keys[K_F1]")).menu == ["<Keyboard>/f2"]


@pytest.mark.parametrize(
    ("source", "settings"), [(JUMP_SOURCE, "[tool.inputframe]\ncontrols = false"), ("", None)]
)
def test_a_game_that_opts_out_or_reads_nothing_has_no_controls(write_game, source, settings):
    layout = resolve_layout(write_game(source, settings))
    assert (layout.actions, layout.menu) == ([], [])


def test_each_player_gets_their_own_pad_and_only_the_first_gets_touch(write_game):
    settings = HEADER + 'one = { key = "K_a", player = 1 }\ntwo = { key = "K_b", player = 2 }'
    layout = resolve_layout(write_game(settings=settings))
    assert list_pad_paths(layout) == [["1/buttonSouth"], ["2/buttonSouth"]]
    assert [action.touch for action in layout.actions] == ["button", ""]


def test_a_pointer_that_is_listed_first_leaves_the_left_stick_to_the_movement(write_game):
    settings = HEADER + 'aim = { mouse = "position" }\nmove = { left = "K_a" }'
    layout = resolve_layout(write_game(settings=settings))
    assert list_pad_paths(layout) == [["/leftStick/left", "/dpad/left"]]
    assert layout.pointer == ["<Gamepad>/rightStick"]


def test_the_table_in_the_docs_is_valid(write_game):
    layout = resolve_layout(write_game(settings=re.search(r"```toml\n(.*?)```", DOCS, re.S)[1]))
    labels = [action.format_label() for action in layout.actions]
    assert labels == ["Move left", "Move right", "Jump", "Throw", "Pause", "Select"]
    assert len(layout.create_asset().actions) == 10


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('"a/b" = "K_a"', "must not contain '/'"),
        ('_ = "K_a"', "must not be empty"),
        ('jump = "K_SPCE"', r"jump.key: .*K_SPCE.* not one of pygame's keys.*K_SPACE"),
        ('zoom = "K_PLUS"', r"zoom.key: .*K_PLUS.* no key of its own"),
        ("jump = 32", "jump.key: expected a string or a list of strings, not 32"),
        ('jump = { keys = "K_a" }', r"jump: unknown key .keys.*key"),
        ('jump = "K_a, K_b"', "jump.key: expected a list like"),
        ('jump = { key = "K_a", gamepad = "<Gamepad>2/start" }', "jump.gamepad: .*set `player`"),
        ('aim = { mouse = ["position", "left"] }', "aim.mouse: .*use two entries"),
        ("jump = {}", "jump: expected a `key`"),
        ('jump = { key = "K_a", left = "K_b" }', "only one of the three"),
        ("move = { left = [] }", "move.left: expected at least one key"),
        ('fire = { mouse = "wheel" }', "fire.mouse: expected one of left, right"),
        ('jump = { key = "K_a", label = 1 }', "jump.label: expected a string, not 1"),
        ('jump = { key = "K_a", player = 5 }', "jump.player: .* from 1 to 4, not 5"),
        ('jump = { key = "K_a", touch = 1 }', "jump.touch: expected true, false or"),
        ('jump = { key = "K_a", gamepad = "buttonSoth" }', "jump.gamepad: .*buttonSouth"),
        ('jump = { key = "K_a", gamepad = "leftStick" }', 'a control like "buttonSouth"'),
        ('move = { left = "K_a", gamepad = "start" }', 'a control like "leftStick"'),
        ('jump = { key = "K_a", gamepad = "select" }', "select opens the controls screen"),
        ('move = { left = "K_a" }\nmove_left = "K_b"', "move_left: its name is that of"),
        ("\n".join(f'a{index} = "K_a"' for index in range(121)), "121 actions are over the limit"),
    ],
    ids=lambda value: value[:40],
)
def test_an_invalid_entry_is_reported_with_its_file_and_key(write_game, entry, expected):
    with pytest.raises(
        BuildError, match=rf"pyproject.toml: \[tool.inputframe.controls\] .*{expected}"
    ):
        resolve_layout(write_game(settings=HEADER + entry))


@pytest.mark.parametrize(
    ("source", "settings", "expected"),
    [
        ("", '[tool.inputframe]\ncontrols = "off"', "must be a table or false"),
        ("from inputframe import connect", HEADER + 'jump = "K_a"', "this game uses inputframe's"),
    ],
)
def test_a_misplaced_setting_is_reported(write_game, source, settings, expected):
    with pytest.raises(BuildError, match=expected):
        resolve_layout(write_game(source, settings))


@pytest.mark.parametrize(
    "settings", [None, b"[project]\r\nname = 'a'", b"\xef\xbb\xbf# \xc3\xa9\n"]
)
def test_a_written_draft_keeps_the_layout_and_is_never_replaced(write_game, settings):
    directory = write_game(JUMP_SOURCE + "if keys[K_p]: print('é\\n')", settings)
    expected = list_pad_paths(resolve_layout(directory))
    draft_controls(directory, None, should_write=True)

    assert (directory / "pyproject.toml").read_bytes().startswith((settings or b"").rstrip())
    assert list_pad_paths(resolve_layout(directory)) == expected
    with pytest.raises(BuildError, match="already has `controls`"):
        draft_controls(directory, None, should_write=True)


@pytest.mark.parametrize(
    ("source", "settings", "expected"),
    [
        ("", "", "name no key such as K_SPACE"),
        ("from inputframe import connect", "", "declares its own actions"),
        (JUMP_SOURCE, '[tool]\ninputframe = { id = "a" }', "Run without --write"),
    ],
)
def test_a_refused_draft_leaves_the_settings_unchanged(write_game, source, settings, expected):
    directory = write_game(source, settings)
    with pytest.raises(BuildError, match=expected):
        draft_controls(directory, None, should_write=True)
    assert (directory / "pyproject.toml").read_text() == settings


def test_letter_case_neither_duplicates_a_control_nor_hides_the_pointer(write_game):
    table = 'a = { key = ["K_a", "K_A"], gamepad = ["A", "buttonSouth"] }\nb.mouse = "Position"'
    layout = resolve_layout(write_game(settings=HEADER + table))

    assert layout.actions[0][1:3] == (["<Keyboard>/a"], ["<Gamepad>/buttonSouth"])
    assert layout.pointer == ["<Gamepad>/leftStick"]


def test_an_invalid_escape_in_the_source_causes_no_warning(write_game, recwarn):
    assert list(draft_table(write_game(JUMP_SOURCE + 'path = "art\\ship.png"'))) == ["jump"]
    assert recwarn.list == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_a_written_draft_preserves_a_symlink_and_its_permissions(write_game, tmp_path):
    directory, target = write_game(), tmp_path / "shared.toml"
    target.touch(0o600)
    (directory / "pyproject.toml").symlink_to(target)
    draft_controls(directory, None, should_write=True)

    assert target.read_text().startswith(HEADER)
    assert target.stat().st_mode & 0o777 == 0o600
