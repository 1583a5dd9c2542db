"""Tests for the replays of games that read only pygame and the standard library."""

import pickle
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from inputframe._replay.codec import decode_replay, encode_replay
from inputframe._replay.links import format_replay_link
from inputframe._replay.recorded_files import RecordedFile, encode_files

pytestmark = pytest.mark.usefixtures("pygame_wheel")

PRELUDE = """
import asyncio, datetime, os, pickle, platform, random, sys, time, uuid
import pygame

pygame.init()
screen = pygame.display.set_mode((64, 48))
clock = pygame.time.Clock()
seen = []

def show_values(*values):
    '''Draw a picture that depends on every value so far.'''
    seen.append(repr(values))
    platform.window.seen = "\\n".join(seen)
    screen.fill(hash(tuple(seen)) & 0xFFFFFF)
    pygame.display.flip()
"""
READ_EVERYTHING = """
pygame.time.set_timer(pygame.Event(pygame.USEREVENT, payload=object), 50)
pads = []
def read_everything(events):
    pads.extend(pygame.Joystick(e.device_index) for e in events if e.type == pygame.JOYDEVICEADDED)
    pygame.event.post(pygame.Event(pygame.USEREVENT + 1, payload=print))
    show_values(
        [(e.type, sorted((k, v) for k, v in e.dict.items() if k != "window")) for e in events],
        pygame.key.get_pressed()[pygame.K_a], pygame.key.get_mods(),
        pygame.mouse.get_pos(), pygame.mouse.get_rel(), pygame.mouse.get_pressed(),
        [(pad.get_axis(0), pad.get_button(0), pad.get_name()) for pad in pads],
        pygame.time.get_ticks(), clock.get_fps(), time.time(), time.perf_counter_ns(),
        time.strftime("%c"), datetime.datetime.now(), datetime.date.today(),
        random.random(), random.Random().random(), uuid.uuid4(), os.urandom(2), set("abcdefgh"),
    )
"""
LOOPS = {
    "blocking": "while True: read_everything(pygame.event.get()); show_values(clock.tick(60))",
    "waiting": "while True: read_everything([pygame.event.wait(30), *pygame.event.get()])",
    "async": """
async def main():
    while True:
        read_everything(pygame.event.get()); clock.tick(60); await asyncio.sleep(0)
asyncio.run(main())""",
}
CRASHING_LOOP = """
while True:
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN and event.key == pygame.K_x:
            [][random.randrange(5)]
    show_values(clock.tick(60))
"""
SAVING_LOOP = """
if not os.path.exists("score.pickle"):
    pickle.dump({"name": "Ada", "day": datetime.date(2020, 1, 2)}, open("score.pickle", "wb"))
    open("diary.txt", "w").write("private")
save = pickle.load(open("score.pickle", "rb"))
while True:
    show_values(save, sorted(os.listdir()), clock.tick(60))
"""


@pytest.fixture
def create_source(create_game):
    def create_source(source, name="game"):
        settings = '[tool.inputframe]\nid = "recorded"'
        files = {"main.py": PRELUDE + textwrap.dedent(source), "pyproject.toml": settings}
        return create_game(files, name)

    return create_source


def watch_to_end(open_game, directory, replay, **options):
    fragment = format_replay_link("", replay) + "&t=1000"
    viewer = open_game(directory, fragment=fragment, paused=False, **options)
    viewer.page.wait_for_function("inputframe.error || inputframe.state()?.has_ended")
    return viewer


def run_command(name, *arguments):
    command = [Path(sys.executable).with_name(name), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.slow
@pytest.mark.parametrize("loop", LOOPS)
def test_playback_gives_the_game_every_recorded_value(open_game, create_source, loop):
    directory = create_source(READ_EVERYTHING + LOOPS[loop])
    game = open_game(directory, timezone_id="Asia/Tokyo")
    pad = game.plug_pad()
    for index in range(4):
        game.keyboard.down("a") if index % 2 else game.keyboard.press("Shift+B")
        game.mouse.click(500 + 20 * index, 300)
        pad.tilt("leftStick", index / 4, 0)
        pad.set("buttonSouth", index % 2)
        game.step(40)

    viewer = watch_to_end(open_game, directory, game.replay())

    assert viewer.page.evaluate("seen") == game.page.evaluate("seen")
    assert (viewer.state()["mismatch"], viewer.state()["checks"] > 0) == (None, True)


def test_remapped_input_is_replayed_without_the_controls_screen(open_game, create_source):
    loop = (
        "while True: show_values(pygame.event.get(pygame.KEYDOWN), pygame.K_SPACE); clock.tick(60)"
    )
    directory = create_source(loop)
    game = open_game(directory)
    pad = game.plug_pad()
    for button in ("buttonSouth", "select", "dpad/down", "buttonEast", "buttonSouth"):
        pad.tap(button)

    seen = watch_to_end(open_game, directory, game.replay()).page.evaluate("seen")

    assert (seen, seen.count("KeyDown")) == (game.page.evaluate("seen"), 2)


def test_a_changed_picture_is_a_mismatch(open_game, create_source):
    game = open_game(create_source("while True: show_values(1); clock.tick(60)"))
    game.step(130)
    changed = create_source("while True: show_values(2); clock.tick(60)", "changed")

    mismatch = watch_to_end(open_game, changed, game.replay()).state()["mismatch"]

    assert mismatch.startswith("The picture differs from the recording at frame 120")


@pytest.mark.slow
def test_each_start_has_new_random_numbers_unless_the_link_has_a_seed(open_game, create_source):
    directory = create_source("show_values(random.random())\nwhile True: pygame.event.wait()")
    games = [
        open_game(directory, fragment=fragment, virtual_time=False)
        for fragment in ("", "", "seed=7", "seed=7")
    ]
    first, second, third, fourth = (game.page.evaluate("seen") for game in games)
    assert (first != second, third == fourth, "seed" in games[0].link()) == (True, True, False)


def test_a_replay_has_only_the_saved_files_that_were_read(open_game, create_source):
    directory = create_source(SAVING_LOOP)
    game = open_game(directory)
    game.step(2)
    game.reload()
    game.keyboard.type("hi")
    game.step(2)

    viewer = watch_to_end(open_game, directory, game.replay())

    assert viewer.page.evaluate("seen") == game.page.evaluate("seen")
    personal_text = game.page.evaluate("inputframe.getPersonalText()")
    assert ("Ada" in personal_text, "private" in personal_text) == (True, False)
    assert "game/diary.txt" in personal_text


def test_the_player_can_review_typed_text(open_game, create_source):
    game = open_game(create_source("while True: show_values(pygame.event.get()); clock.tick(60)"))
    game.keyboard.type("my name")
    game.step()
    assert "my name" in game.page.evaluate("inputframe.getPersonalText()")


def test_a_pickle_in_a_replay_cannot_call_a_function(open_game, create_source):
    class CallsPrint:
        def __reduce__(self):
            return print, ("called",)

    directory = create_source(SAVING_LOOP)
    event_log = decode_replay(open_game(directory).replay())
    contents = pickle.dumps(CallsPrint())
    file = RecordedFile("game/score.pickle", "file", 0, len(contents), contents)
    event_log.header["calls"]["files"] = encode_files([file])

    viewer = watch_to_end(open_game, directory, encode_replay(event_log), expect_error=True)

    assert "may not load builtins.print" in viewer.error


@pytest.mark.slow
def test_a_saved_file_in_a_replay_cannot_run_code_or_reach_the_viewers_saves(
    open_game, create_source
):
    directory = create_source("""
        key = eval("pygame.K_" + open("key.txt").read()) if os.path.exists("key.txt") else None
        open("log.txt", "w").close()
        while True: show_values(key, clock.tick(60))
    """)
    event_log = decode_replay(open_game(directory).replay())

    def open_with_file(contents):
        file = RecordedFile("game/key.txt", "file", 0, len(contents), contents)
        event_log.header["calls"]["files"] = encode_files([file])
        fragment = format_replay_link("", encode_replay(event_log)).replace("#", "'")
        return open_game(directory, fragment=fragment, paused=False, expect_error=True)

    assert "may evaluate only plain values" in open_with_file(b"a and print(1)").error
    viewer = open_with_file(b"a")
    assert viewer.page.evaluate("seen").startswith("(97,")
    viewer.page.get_by_text("Files are not saved").wait_for()
    later_visit = open_game(directory, context=viewer.page.context)
    assert later_visit.page.evaluate("seen").startswith("(None,")


def test_recorded_functions_behave_like_the_real_ones(open_game, create_source):
    source = """
        import logging, sqlite3
        class Timer:
            now, ticks = time.time, pygame.time.get_ticks
        Timer().now(), Timer().ticks()
        logging.Formatter.converter = time.gmtime
        logging.Formatter("%(asctime)s").format(logging.makeLogRecord({}))
        values = datetime.datetime.min, datetime.date.today(), datetime.datetime.now()
        assert pickle.loads(pickle.dumps(values)) == values
        assert type(datetime.datetime.today()) is datetime.datetime
        sqlite3.connect(":memory:").execute("select ?, ?, ?", values)
        assert time.localtime().tm_gmtoff == 9 * 3600
        while not pygame.joystick.get_count():
            pygame.event.get(); show_values(); clock.tick(60)
        pad = pygame.Joystick(0)
        is_joystick = isinstance(pad, pygame.joystick.JoystickType)
        show_values(pygame.Joystick(0) in [pad], hasattr(pad, "colour"), is_joystick)
        while True: pygame.event.wait()
    """
    game = open_game(create_source(source), timezone_id="Asia/Tokyo")
    game.plug_pad()
    game.step(2)
    assert game.page.evaluate("seen").endswith("(True, False, True)")


def test_an_invalid_wait_raises_in_a_playback_too(open_game, create_source):
    directory = create_source("for seconds in (0.02, 0.02, -1): show_values(); time.sleep(seconds)")
    game = open_game(directory, paused=False, expect_error=True)
    game.page.wait_for_function("inputframe.error")
    viewer = watch_to_end(open_game, directory, game.replay(), expect_error=True)
    assert "ValueError" in viewer.error


def test_playback_serves_tasks_and_local_storage_without_changing_it(open_game, create_source):
    directory = create_source("""
        storage = platform.window.localStorage
        async def main():
            for _ in range(3):
                storage["visits"] = int(storage["visits"] or 0) + 1
                show_values(storage["visits"]); await asyncio.sleep(0)
                await asyncio.gather(asyncio.sleep(0.05), asyncio.sleep(0.02))
            while True: pygame.event.wait()
        asyncio.run(main())
    """)
    game = open_game(directory, paused=False)
    game.page.wait_for_function("seen.endsWith(\"('3',)\")")

    viewer = watch_to_end(open_game, directory, game.replay())

    assert viewer.page.evaluate("[seen, localStorage.length]") == [game.page.evaluate("seen"), 0]


def test_a_corrupt_replay_starts_the_game_with_a_message(open_game, create_source):
    game = open_game(create_source(CRASHING_LOOP), fragment="replay=SUZSA3g")
    assert "The replay cannot be shown" in game.page.text_content("#inputframe-announcer")


@pytest.mark.only_browser("chromium")
@pytest.mark.slow
def test_a_crash_becomes_a_test_that_fails_until_the_fix(open_game, create_source, tmp_path):
    directory = create_source(CRASHING_LOOP)
    game = open_game(directory, paused=False, expect_error=True)
    game.keyboard.press("x")
    game.page.wait_for_function("inputframe.error")
    replay_file, test_file = tmp_path / "crash.replay", tmp_path / "test_crash.py"
    replay_file.write_bytes(game.replay())

    command = run_command("inputframe", "replay", replay_file, directory, "--test", test_file)
    assert (command.returncode, "IndexError" in command.stderr) == (1, True)
    assert "IndexError" in run_command("pytest", test_file).stdout
    source = directory / "main.py"
    source.write_text(source.read_text().replace("[][random.randrange(5)]", "time.time()"))
    assert "1 passed" in run_command("pytest", test_file).stdout
