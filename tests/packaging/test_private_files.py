"""Tests that a site omits credentials, replays and project files, and includes game data."""

import json

import pytest

import inputframe
from inputframe._replay.links import format_replay_link
from inputframe_web.errors import BuildError
from inputframe_web.serving.edits import EditTracker
from inputframe_web.source.game import read_game

# Assembled from parts, so that no secret scanner reports this file.
KEY_HEADER = "-----BEGIN RSA PRIVATE" + " KEY-----"
PRIVATE_KEY = f"{KEY_HEADER}\n{'Ab1' * 20}\n"


@pytest.fixture
def create_game_with_files(create_game):
    """Return a function that reads a game with `files`, and `settings` under [tool.inputframe]."""

    def create_game_with_files(files, settings=""):
        project = {"main.py": "", "pyproject.toml": f"[tool.inputframe]\n{settings}"}
        return read_game(create_game(project | files))

    return create_game_with_files


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((name, "credentials") for name in ("id_rsa", "a/id_ed25519", "prod.env", "a/TLS.PEM")),
        *((name, "credentials") for name in ("release.keystore", "client_secret_1.json")),
        *((name, "backup or system file") for name in ("main.py~", "#main.py#", "main.py.orig")),
        *((name, "project configuration") for name in ("uv.lock", "requirements-dev.txt")),
        ("bugs/crash.replay", "replay"),
    ],
)
def test_a_private_file_is_recognized_by_name(create_game_with_files, name, reason):
    selection = create_game_with_files({name: ""}).selection

    assert set(selection.files) == {"main.py"}
    assert selection.omitted_paths == {name: reason, "pyproject.toml": "project configuration"}


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(PRIVATE_KEY.encode(), id="PEM"),
        pytest.param(PRIVATE_KEY.replace("\n", "\r\n").encode("utf-16"), id="PEM in UTF-16"),
        pytest.param(json.dumps({"key": PRIVATE_KEY}).encode(), id="PEM in JSON"),
        pytest.param(b"\x30\x82\x04\xbd\x02\x01\x00\x30\x0d", id="DER"),
        pytest.param(b"\xfe\xed\xfe\xed\0\0\0\2", id="Java key store"),
        pytest.param(b'{"type": "service_account"}', id="service account"),
        pytest.param(b"BUTLER_API_KEY=" + b"a1" * 20 + b"\r\n", id="environment file"),
        pytest.param(b"notes\n" * 9999 + b"ghp_" + b"a" * 36, id="token"),
    ],
)
def test_a_credential_is_recognized_by_content(create_game_with_files, content):
    assert (
        create_game_with_files({"data.txt": content}).selection.omitted_paths["data.txt"]
        == "credentials"
    )


def test_a_renamed_replay_and_a_saved_link_are_omitted(
    create_game_with_files, create_game, create_keyed_source
):
    with inputframe.Headless(create_game({"main.py": create_keyed_source()}, "recorded")) as game:
        game.step(2)
        replay = game.replay()
    link = format_replay_link("https://example.org/", replay)
    files = {"bug.bin": replay, "bug.txt": link, "bug.url": f"[InternetShortcut]\nURL={link}"}

    omitted_paths = create_game_with_files(files).selection.omitted_paths

    assert [omitted_paths[name] for name in files] == ["replay"] * 3


@pytest.mark.parametrize("name", ["ignore", "ATTIC", "venv"])
def test_a_directory_that_pygbag_excludes_is_omitted(create_game_with_files, name):
    assert set(create_game_with_files({f"{name}/notes.txt": ""}).selection.files) == {"main.py"}


def test_game_data_with_a_credential_like_name_is_published(create_game_with_files):
    names = ("graphics/test/rock.png", "key.png", "keys.json", "secrets.json", "door.key", "env.py")
    files = dict.fromkeys((*names, "attic/map.csv", "rooms/ATTIC/map.csv", "id_card.png"), "") | {
        "terminal.txt": f"The screen shows {KEY_HEADER} and goes dark.",
        "flight.txt": "IFR\nInstrument flight rules",
        "controls.py": "JUMP_KEY=pygame.K_SPACE\nURL = '#replay='",
    }

    assert set(create_game_with_files(files).selection.files) == {"main.py", *files}


def test_a_nested_test_directory_with_code_is_omitted(create_game_with_files):
    game = create_game_with_files({"world/tests/helpers.py": "", "world/tests/accounts.json": ""})

    assert set(game.selection.files) == {"main.py"}


def test_a_symlink_does_not_publish_a_private_file(create_game):
    directory = create_game({"main.py": "", "pyproject.toml": "", "a/id_rsa": "", "a/b": ""})
    for name, target in {"key.txt": "a/id_rsa", "about.txt": "pyproject.toml", "c": "a"}.items():
        (directory / name).symlink_to(target)

    assert set(read_game(directory).selection.files) == {"main.py", "a/b", "c/b"}


def test_a_live_edit_sends_no_private_file(create_game_with_files, create_game):
    edit_tracker = EditTracker(
        create_game_with_files({"level.txt": "", "notes.txt": ""}, 'exclude = ["*.md"]').directory
    )

    create_game({"level.txt": "crab", "notes.txt": PRIVATE_KEY, "a.env": "secret", "a.md": "plan"})

    assert edit_tracker.collect_edits() == {
        "/assets/game-root/level.txt": b"crab",
        "/assets/game-root/notes.txt": None,
    }


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", {"a.wav", "raw/b.wav"}),
        ('exclude = ["*.WAV", "!/a.wav"]', {"a.wav"}),
        ('exclude = ["raw/"]\ninclude = ["made/"]', {"a.wav", "made/c.png", "made/d.txt"}),
        ('exclude = ["*.wav"]\ninclude = ["made/", "!d.txt"]', {"made/c.png"}),
        ('exclude = ["*.wav", "d.txt"]\ninclude = ["made/*"]', {"made/c.png"}),
        ('exclude = ["*.wav"]\ninclude = ["build/art/*.png"]', {"build/art/e.png"}),
        ('exclude = ["*.wav"]\ninclude = ["/made/demo.replay"]', {"made/demo.replay"}),
        ('exclude = ["*.wav"]\ninclude = ["pyproject.toml"]', {"pyproject.toml"}),
    ],
)
def test_include_and_exclude_override_the_defaults(create_game_with_files, settings, expected):
    names = ("a.wav", "raw/b.wav", "made/c.png", "made/d.txt", "build/art/e.png", "build/f.png")
    files = dict.fromkeys((*names, "made/id_rsa", "made/.env", "made/demo.replay"), "")

    game = create_game_with_files(files | {".gitignore": "made/"}, settings)

    assert set(game.selection.files) == {"main.py", *expected}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('exlude = ["a"]', "unknown key 'exlude'.*did you mean 'exclude'"),
        ('exclude = "notes/"', "exclude must be a list of gitignore patterns.*not 'notes/'"),
        ("include = [1]", "include must be a list"),
        ('exclude = ["./notes"]', "invalid pattern './notes'"),
        (r"exclude = ['art\raw']", "invalid pattern .* with slashes"),
        ('exclude = [""]', "invalid pattern ''"),
        ('include = ["levles/"]', "'levles/' in tool.inputframe.include matches no file"),
        ('include = ["*.env"]', r"left out: a.env \(credentials\).*exact name"),
        ('include = [".data/a"]', r"left out: .data \(hidden\)"),
    ],
)
def test_an_invalid_setting_is_an_error_that_names_it(create_game_with_files, settings, message):
    with pytest.raises(BuildError, match=rf"pyproject\.toml: .*{message}"):
        create_game_with_files({"a.env": "", ".data/a": ""}, settings)


@pytest.mark.parametrize(
    ("statement", "path", "reason"),
    [
        ("from . import test_level", "world/test_level.py", "tests"),
        ("from build.walls import Wall", "build/walls.py", "build output"),
        ("import local_settings", "local_settings.py", "ignored by git"),
    ],
)
def test_importing_an_omitted_module_is_an_error_that_suggests_a_valid_fix(
    create_game_with_files, statement, path, reason
):
    files = {"main.py": "import world", "world/__init__.py": f"\n{statement}", path: ""}
    files[".gitignore"] = "local_*"

    with pytest.raises(BuildError, match=rf'__init__\.py:2: .*\({reason}\).*add "/{path}"'):
        create_game_with_files(files)

    assert path in create_game_with_files(files, f'include = ["/{path}"]').selection.files


def test_a_conditional_import_of_an_omitted_module_is_a_warning(create_game_with_files):
    files = {"main.py": "if DEBUG: import tools", "tools.py": "import tests.bot"}

    [warning] = create_game_with_files(files | {"tests/bot.py": ""}).warnings

    assert "tools.py:1: imports tests/bot.py, which is left out (tests)" in warning
