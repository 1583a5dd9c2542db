import os

import pytest

from inputframe_web.errors import BuildError
from inputframe_web.site import pygbag
from inputframe_web.site.itch_zip import write_zip
from inputframe_web.source.game import read_game
from inputframe_web.source.selection import select_files


def get_published_names(game_directory):
    return set(select_files(game_directory).files)


@pytest.mark.parametrize(
    ("files", "omitted_paths"),
    [
        ([".env"], {".env": "hidden"}),
        (["art/.secrets/key.txt"], {"art/.secrets": "hidden"}),
        (["anyname/pyvenv.cfg", "anyname/lib/x.py"], {"anyname": "virtual environment"}),
        (["tests/data.json"], {"tests": "tests"}),
        (["world/test_world.py"], {"world/test_world.py": "tests"}),
        (["build/web/index.html"], {"build": "build output"}),
        (["public/.inputframe-site", "public/index.html"], {"public": "build output"}),
    ],
)
def test_private_files_are_omitted_with_a_reason(create_game, files, omitted_paths):
    selection = select_files(create_game(dict.fromkeys(["main.py", *files], "")))

    assert set(selection.files) == {"main.py"}
    assert selection.omitted_paths == omitted_paths


def test_a_nested_package_named_build_is_published(create_game):
    assert get_published_names(create_game({"world/build/walls.py": ""})) == {
        "world/build/walls.py"
    }


def test_ignore_files_nest_as_in_git(create_game):
    game_directory = create_game(
        {
            ".gitignore": b"\xef\xbb\xbf*.key\r\n\r\n/notes.txt\r\ndrafts/\r\n",
            "art/.gitignore": "!public.key",
        }
        | dict.fromkeys(
            ["a.key", "notes.txt", "art/notes.txt", "art/public.key", "art/drafts/x.png"], ""
        )
    )

    assert get_published_names(game_directory) == {"art/notes.txt", "art/public.key"}


def test_the_ignore_rules_of_the_enclosing_repository_apply(create_game):
    repository = create_game(
        {".git/info/exclude": "todo.txt", ".gitignore": "/games/one/token.txt"}
        | dict.fromkeys(["games/one/main.py", "games/one/token.txt", "games/one/todo.txt"], "")
    )

    assert get_published_names(repository / "games/one") == {"main.py"}


def test_a_game_in_an_ignored_directory_is_still_published(create_game):
    repository = create_game({".git/HEAD": "", ".gitignore": "scratch/", "scratch/jam/main.py": ""})

    assert get_published_names(repository / "scratch/jam") == {"main.py"}


def test_a_symlink_is_published_only_if_its_target_is(create_game):
    outside_directory = create_game({"diary.txt": "private"}, name="outside")
    game_directory = create_game({"art/crab.png": "", ".env": "private"})
    links = {
        "pictures": "art",
        "hero.png": "art/crab.png",
        "diary.txt": outside_directory / "diary.txt",
        "elsewhere": outside_directory,
        "up": "..",
        "settings.txt": ".env",
        "broken": "missing",
        "loop": "loop",
    }
    for name, target in links.items():
        (game_directory / name).symlink_to(target)

    assert get_published_names(game_directory) == {"art/crab.png", "pictures/crab.png", "hero.png"}


def test_a_named_pipe_is_not_read(create_game):
    game_directory = create_game({"main.py": ""})
    os.mkfifo(game_directory / "pipe")

    assert get_published_names(game_directory) == {"main.py"}


def test_an_ignored_main_is_an_error_that_includes_the_reason(create_game):
    with pytest.raises(BuildError, match=r"main\.py cannot be published: ignored by git"):
        read_game(create_game({"main.py": "", ".gitignore": "*.py"}))


def test_a_previous_site_zip_is_omitted_and_a_data_zip_is_published(create_game):
    game_directory = create_game({"levels.zip": b"PK\5\6" + bytes(18)})
    write_zip({"index.html": b""}, game_directory / "site.zip")

    selection = select_files(game_directory)

    assert set(selection.files) == {"levels.zip"}
    assert selection.omitted_paths == {"site.zip": "build output"}


def test_an_invalid_gitignore_line_is_skipped_as_in_git(create_game):
    game_directory = create_game({".gitignore": "!\nodd\\\n[z-a]\n*.key", "a.key": "", "b.txt": ""})

    assert get_published_names(game_directory) == {"b.txt"}


def test_a_symlink_does_not_publish_files_that_pygbag_ini_ignores(create_game):
    game_directory = create_game(
        {"pygbag.ini": '[DEPENDENCIES]\nignoreDirs = ["/notes"]', "notes/a": ""}
    )
    (game_directory / "second").symlink_to("notes")

    assert get_published_names(game_directory) == set()


def test_the_files_omitted_for_pygbag_match_those_that_pygbag_skips(create_game):
    extensions = ("bak", "blend", "blend1", "EXE", "lnk", "log", "pyc", "pyd", "pyi", "pyx")
    skipped = {
        *(f"a.{extension}" for extension in extensions),
        "log",
        "a-pygbag",
    }
    packed = {"main.py", "catalog", "a.log.txt", "a.mp3", "c-pygbag/d.png", "e.log/f"}
    game_directory = create_game(dict.fromkeys(skipped | packed, ""))
    files = {name: game_directory / name for name in skipped | packed}

    assert get_published_names(game_directory) == packed
    with pytest.raises(BuildError, match="did not pack") as error_info:
        pygbag.pack_files(files, "main.py", "")
    assert f" {', '.join(sorted(skipped))}. " in str(error_info.value)
