"""Tests for the data of `inputframe report`, and for keeping that data private."""

import json
import re
import shlex
import shutil
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest

from inputframe_web.errors import BuildError
from inputframe_web.source.game import read_game

from .processes import start_server
from .samples import (
    USER_AGENTS,
    create_event,
    create_frame_times,
    create_playtest_report,
    create_report,
    encode_base64,
    format_traceback,
    write_reports,
)

TRACEBACK = format_traceback("KeyError: 1", (20, "update", "items[name]"))
DOCS = (Path(__file__).parents[2] / "docs" / "collecting-reports.md").read_text("utf-8")


def list_counts(groups):
    return [(group["label"], group["player_count"]) for group in groups]


def test_crashes_are_counted_by_bug_and_build(summarize_reports):
    summary = summarize_reports(map(create_playtest_report, range(20)))

    assert [
        (crash["signature"]["location"], crash["player_counts_by_build"])
        for crash in summary["crashes"]
    ] == [
        ("main.py:41 in use_item", {"7e240de74fb1ed08": 3, "5d41402abc4b2a76": 3}),
        ("main.py:9 in aim", {"7e240de74fb1ed08": 1, "5d41402abc4b2a76": 1}),
    ]


def test_reports_of_one_run_count_as_one_player(summarize_reports):
    early = create_report(seconds=10, comment="Hard", events=[create_event("started", 0)])
    events = [*early["events"], create_event("died", 30)]
    late = [
        create_report(run=early["run"], seconds=40, events=events, traceback=TRACEBACK)
        for _ in range(2)
    ]
    summary = summarize_reports([early, *late])

    assert (summary["report_count"], summary["player_count"]) == (3, 1)
    assert summary["crashes"][0]["player_count"] == 1
    assert list_counts(summary["last_events"]) == [("died", 1)]
    assert list_counts(summary["play_times"]) == [("Under 30 s", 0), ("30 s to 1 min", 1)]
    assert list_counts(summary["funnel"]) == [("started", 1), ("died", 1)]
    assert [comment["text"] for comment in summary["comments"]] == ["Hard"]


def test_funnel_steps_count_only_players_who_reached_them_in_order(summarize_reports):
    key, door = create_event("key", 1), create_event("door", 2, level=1)
    reports = [create_report(events=events) for events in ([key, door], [door, key], [key], [])]

    summary = summarize_reports(reports, "--step=key", "--step=door level=1", "--step=exit")
    assert list_counts(summary["funnel"]) == [("key", 3), ("door level=1", 1), ("exit", 0)]


def test_a_heat_map_counts_only_finite_coordinates(summarize_reports):
    points = [(3, 4), (3, 4), (5, 9), ("3", 4), (float("inf"), 0), (float("nan"), 0), (10**400, 0)]
    events = [create_event("died", 7, x=x, y=y) for x, y in points]

    [heat_map] = summarize_reports([create_report(events=events)])["heat_maps"]
    assert (heat_map["min_x"], heat_map["min_y"], heat_map["cell_size"]) == (3, 4, 1)
    assert [(cell["column"], cell["row"], cell["event_count"]) for cell in heat_map["cells"]] == [
        (0, 0, 2),
        (2, 5, 1),
    ]


def test_slow_frames_are_grouped_by_browser(summarize_reports):
    reports = [
        create_report(
            browser={"user_agent": USER_AGENTS[index]},
            frame_times=create_frame_times(slow_count=count, max_ms=count * 10, slowest_at=count),
        )
        for index, count in [(0, 6), (0, 8), (1, 9), (2, 30)]
    ]

    assert [
        (row["browser"], row["slow_count"], row["moment"]["seconds"])
        for row in summarize_reports(reports)["frame_times"]
    ] == [("Safari on iOS", 30, 30), ("Firefox on Linux", 9, 9), ("Chrome on Windows", 14, 8)]


def test_damaged_duplicate_and_foreign_files_are_listed_and_skipped(
    summarize_reports, reports_directory
):
    text = json.dumps(create_report())
    (reports_directory / "mail").mkdir(parents=True)
    for name, content in {
        "a.report.json": text,
        "mail/a.report (1).json": text,
        "b.report.json": text[:90],
        "c.report.json": json.dumps(create_report(game="other")),
    }.items():
        (reports_directory / name).write_text(content, "utf-8-sig")
    summary = summarize_reports([])

    assert summary["report_count"] == 1
    assert {skipped["file"]: skipped["reason"][:17] for skipped in summary["skipped_files"]} == {
        "b.report.json": "it is truncated o",
        "c.report.json": "it has the game i",
        "mail/a.report (1).json": "it is a duplicate",
    }


def test_the_test_command_quotes_a_testers_file_name(
    summarize_reports, game_directory, reports_directory
):
    path = reports_directory / "it's $(x); y.json"
    reports_directory.mkdir()
    path.write_text(json.dumps(create_report(traceback=TRACEBACK)))

    command = shlex.split(summarize_reports([])["crashes"][0]["test_command"])
    assert command[:5] == ["inputframe", "replay", str(path), str(game_directory), "--test"]


def test_a_static_link_is_omitted_if_the_replay_is_too_long(reports_directory, run_report_command):
    long_report = create_report(comment="Long", replay=encode_base64(bytes(1 << 20)))
    write_reports(reports_directory, [long_report, create_report(comment="Short")])
    run_report_command(reports_directory)

    page = (reports_directory / "playtest-summary.html").read_text("utf-8")
    assert set(re.findall('href="http(.*?)#(.*?)&', page)) == {
        ("s://example.org/author/", "replay=SUZSAg")
    }
    assert f"--serve to play {long_report['id']}" in page


def test_a_missing_reports_directory_is_an_error(game_directory, run_report_command):
    with pytest.raises(BuildError, match="playtest-reports is not a directory"):
        run_report_command(game_directory)


def test_reports_and_summaries_are_never_published(
    summarize_reports, game_directory, reports_directory, run_report_command
):
    summary = summarize_reports([create_report()])
    (game_directory / "data.json").write_text(json.dumps(summary))
    shutil.copy(next(reports_directory.glob("*.json")), game_directory / "from-sam.json")
    run_report_command(game_directory)
    run_report_command(game_directory, "--out", game_directory / "page.html")
    assert list(read_game(game_directory).selection.files) == ["main.py"]

    with (game_directory / "pyproject.toml").open("a") as file:
        file.write('include = ["**"]\n')
    assert set(read_game(game_directory).selection.files) == {"main.py", "pyproject.toml"}


@pytest.mark.parametrize("name", ["playtest-reports", "inbox"])
def test_git_ignores_reports_and_the_summary(game_directory, run_report_command, name):
    write_reports(game_directory / name, [create_report()])
    (game_directory / name / "notes.txt").touch()
    run_report_command(game_directory, "--reports", game_directory / name)
    subprocess.run(["git", "init", "-q"], cwd=game_directory, check=True)

    status = subprocess.check_output(["git", "status", "-suall"], cwd=game_directory, text=True)
    assert ("notes.txt" in status) == (name == "inbox"), "a shared directory keeps its other files"
    assert not re.search("json|html", status)


def test_the_documented_commands_run(game_directory, reports_directory, run_report_command):
    write_reports(reports_directory, [create_playtest_report(0)])
    lines = re.findall("^inputframe ((?:report|collect) .*)", DOCS, re.MULTILINE)
    assert len(lines) >= 5
    with chdir(game_directory.parent):
        for line in lines:
            name, *arguments = shlex.split(line.replace("my-game", "game"), comments=True)
            if name == "collect":
                with start_server(name, *arguments) as server:
                    assert server.url.startswith("http://127.0.0.1:")
            elif "--serve" not in arguments:
                assert re.search('Players: 1|"player_count": 1', run_report_command(*arguments))
