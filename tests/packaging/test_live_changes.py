"""Tests for the classification of file changes as hot reloads or page reloads."""

import pytest

from inputframe_web.serving.edits import EditTracker


@pytest.mark.parametrize(
    ("changed_files", "is_hot_reloaded"),
    [
        ({"level.txt": b"crab"}, True),
        ({"level.py": b"DEPTH = 2"}, False),
        ({"a.bin": bytes(2 << 20), "b.bin": bytes(2 << 20)}, True),
        ({"a.bin": bytes(2 << 20), "b.bin": bytes((2 << 20) + 1)}, False),
    ],
)
def test_small_data_edits_hot_reload_but_code_and_large_edits_reload_the_page(
    create_game, changed_files, is_hot_reloaded
):
    edit_tracker = EditTracker(create_game({"main.py": ""} | dict.fromkeys(changed_files, "")))

    create_game(changed_files)

    assert list(edit_tracker.collect_edits().values()) == [
        data if is_hot_reloaded else None for data in changed_files.values()
    ]
