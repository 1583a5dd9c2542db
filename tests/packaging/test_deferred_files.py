"""Tests for the chunks in which a site holds a game's assets."""

import random

import pytest

from inputframe_web.archives import GZIP_SIGNATURE
from inputframe_web.site import deferred_files
from inputframe_web.site.assemble import build_site, unpack_game_files
from inputframe_web.site.deferred_files import pack_files, unpack_files
from inputframe_web.source.game import read_game

MAX_UPDATE_OVERHEAD_BYTES = 1_000_000


def create_files(seed, file_count):
    generator = random.Random(seed)
    sizes = [0, 1, 300, 20_000, 90_000, 400_000]
    return {
        f"/game/{generator.randrange(9)}/{index}.dat": generator.randbytes(generator.choice(sizes))
        for index in range(file_count)
    }


def count_new_bytes(old_files, new_files):
    return sum(len(data) for url, data in new_files.items() if old_files.get(url) != data)


def test_files_of_every_size_and_content_unpack_unchanged():
    piece_bytes = deferred_files.MAX_PIECE_BYTES
    files = create_files(0, 50) | {
        "/game/exact.dat": random.Random(1).randbytes(2 * piece_bytes),
        "/game/zeros.wav": bytes(2 * piece_bytes + 1),
        "/game/é 日本.gz": GZIP_SIGNATURE * 400_000,
    }

    index_archive, chunks = pack_files(files)

    assert unpack_files(index_archive, chunks) == files
    assert not any(chunk.startswith(GZIP_SIGNATURE) for chunk in chunks.values())
    assert max(map(len, chunks.values())) < 1.01 * piece_bytes


def test_a_compressible_file_is_compressed():
    _, chunks = pack_files({"/game/level.tmx": b"0,1,1,0,\n" * 100_000})

    assert sum(map(len, chunks.values())) < 10_000


@pytest.mark.parametrize("seed", range(12))
def test_editing_adding_or_removing_a_file_changes_only_the_chunks_beside_it(seed):
    files, generator = create_files(0, 150), random.Random(seed)
    old_chunks = pack_files(files).chunks
    path, data = generator.choice(sorted(files)), generator.randbytes(generator.randrange(800_000))
    changed_group_count = 2
    if seed % 3 == 0:
        del files[path]
        data = b""
    elif seed % 3 == 1:
        files[f"{path}.new"] = data
    else:
        files[path], changed_group_count = data, 1

    new_bytes = count_new_bytes(old_chunks, pack_files(files).chunks)

    assert new_bytes <= len(data) + 1.01 * changed_group_count * deferred_files.MAX_GROUP_BYTES


def test_groups_grow_until_the_chunks_are_few_enough_for_itch(monkeypatch):
    files = create_files(0, 150)
    assert len(pack_files(files).chunks) > 10
    monkeypatch.setattr(deferred_files, "MAX_CHUNK_COUNT", 10)

    index_archive, chunks = pack_files(files)

    assert len(chunks) <= 10
    assert unpack_files(index_archive, chunks) == files


@pytest.mark.parametrize("edited_name", ["main.py", "art/7.dat"])
def test_a_one_file_update_changes_at_most_that_file_and_1_mb_of_the_site(create_game, edited_name):
    assets = {f"art/{index}.dat": random.Random(index).randbytes(200_000) for index in range(30)}
    game_directory = create_game({"main.py": "import inputframe\n", **assets})
    old_site = build_site(read_game(game_directory)).files
    edited_data = (game_directory / edited_name).read_bytes() + b"#"
    (game_directory / edited_name).write_bytes(edited_data)

    new_site = build_site(read_game(game_directory)).files

    assert count_new_bytes(old_site, new_site) <= len(edited_data) + MAX_UPDATE_OVERHEAD_BYTES
    assert unpack_game_files(new_site)[edited_name] == edited_data


def test_an_unchanged_game_builds_the_same_site(create_game):
    game_directory = create_game({"main.py": "import inputframe\n", "a.dat": bytes(300_000)})

    assert (
        build_site(read_game(game_directory)).files == build_site(read_game(game_directory)).files
    )
