import asyncio
import base64
import random
import sys
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inputframe import (
    MemoryStore,
    ReplayError,
    SaveState,
    StoreError,
    Tunable,
    connect,
    play_replay,
)
from inputframe._replay import codec, event_log
from inputframe._replay.links import format_replay_link

TUNABLES = {"speed": Tunable(5, 1, 20)}


@pytest.fixture
def create_game_main(controls_class):
    def create_game_main(drift=0.0, crash=False):
        async def main():
            async with connect(controls_class, tunables=TUNABLES) as host:
                rng = random.Random(host.seed)
                state = {
                    "x": 0.0,
                    "rolls": [],
                    "best": await host.store.read("best"),
                    "rumble_count": 0,
                }
                host.expose(state=lambda: state)

                async def save_best_score():
                    await host.store.update("best", lambda old: (old or "") + "!")
                    state["best"] = await host.store.read("best")

                tasks = []
                while True:
                    frame = await host.next_frame()
                    state["x"] += (
                        frame.move.x * host.dt * host.tunables["speed"] + frame.aim.x / host.size.x
                    )
                    state["x"] += (drift if frame.frame_index > 130 else 0) + host.disturbed
                    if frame.dash.pressed:
                        state["rolls"].append(rng.randrange(100))
                        state["rumble_count"] += host.controls.rumble(1, 1, 1)
                        tasks.append(asyncio.create_task(save_best_score()))
                        if crash and len(state["rolls"]) == 2:
                            raise ZeroDivisionError("injected failure")
                    if frame.menu.pressed:
                        await host.show_controls()

        return main

    return create_game_main


def tap_controls(game, *paths):
    for path in paths:
        for value in (1, 0):
            game.submit(path, value)
            game.step(4, dt=0.0167)


def play_session(game):
    router, rng = game._platform.router, random.Random(1)
    router.connect_pad("Pad", motor=lambda *effect: None)
    tap_controls(game, "<Keyboard>/space", "<Gamepad>1/buttonSouth", "<Keyboard>/escape")
    tap_controls(game, "<Keyboard>/enter", "<Keyboard>/i", "<Keyboard>/escape")
    for _ in range(300):
        game.submit("<Gamepad>1/leftStick", (round(rng.uniform(-1, 1), 3), rng.random()))
        game.submit("<Mouse>/position", (rng.randrange(9000) / 16, 7))
        game.step(dt=rng.uniform(0.01, 0.02))
    game._platform.size *= 2
    router.disconnect_pad(1)
    game.blur()
    game.step(5)


@pytest.fixture
def recorded_game(start_headless, create_game_main):
    game = start_headless(
        create_game_main(), store=MemoryStore({"best": "9"}), link="#seed=7&tune.speed=8"
    )
    play_session(game)
    return game


def test_a_replay_reaches_the_same_state_from_bytes_a_link_or_a_file(
    recorded_game, create_game_main, tmp_path
):
    data, link = (
        recorded_game.replay(),
        format_replay_link("https://example.org/game", recorded_game.replay()),
    )
    (tmp_path / "run.replay").write_bytes(data)
    (tmp_path / "link.txt").write_bytes(f"\ufeff<{link[:90]}\r\n{link[90:]}>\r\n".encode())
    assert (recorded_game.state()["best"], recorded_game.state()["rumble_count"]) == ("9!!", 1)
    for source in (data, link, tmp_path / "run.replay", tmp_path / "link.txt"):
        result = play_replay(create_game_main(), source)
        assert (result.state, result.mismatch, result.checks) == (recorded_game.state(), None, 3)
        assert result.frames == recorded_game.controls.frame.frame_index


def test_playback_of_a_modified_game_reports_the_first_mismatched_frame(
    recorded_game, create_game_main
):
    assert (
        "differs at frame 239, and last matched at frame 119"
        in play_replay(create_game_main(drift=1e-9), recorded_game.replay()).mismatch
    )


def test_a_crash_replays_to_the_same_exception_and_passes_once_fixed(
    start_headless, create_game_main
):
    game = start_headless(create_game_main(crash=True))
    with pytest.raises(ZeroDivisionError):
        play_session(game)
    with pytest.raises(ZeroDivisionError, match="injected failure"):
        play_replay(create_game_main(crash=True), game.replay())
    assert (
        "crashed with ZeroDivisionError" in play_replay(create_game_main(), game.replay()).mismatch
    )
    assert play_replay(create_game_main(), game.replay(), crash_fixed=True).mismatch is None


def test_a_store_error_is_reproduced_in_playback(start_headless):
    class DiskFullStore(MemoryStore):
        async def update(self, name, change):
            raise StoreError("the disk is full")

    async def handle_frame(host, frame):
        try:
            await host.store.write("a", "b")
        except StoreError as error:
            host.expose(state=error.__str__)

    game = start_headless(start_headless.create_main(handle_frame), store=DiskFullStore())
    assert (
        play_replay(start_headless.create_main(handle_frame), game.replay()).state
        == "the disk is full"
    )


def test_the_replay_viewer_pauses_steps_changes_speed_and_writes_nothing(
    start_headless, recorded_game, create_game_main
):
    store = MemoryStore()
    viewer = start_headless(
        create_game_main(),
        store=store,
        size=(640, 480),
        link=format_replay_link("", recorded_game.replay()),
    )

    def tap_and_get_frame_index(*keys):
        tap_controls(viewer, *(f"<Keyboard>/{key}" for key in keys))
        return viewer.frame()["frame_index"]

    paused_index = tap_and_get_frame_index("space")
    assert (tap_and_get_frame_index("k"), tap_and_get_frame_index("rightArrow")) == (
        paused_index,
        paused_index + 1,
    )
    tap_and_get_frame_index("upArrow", "upArrow", "upArrow", "space")
    viewer.step(60)
    assert ("The replay has ended." in viewer.texts, viewer.state(), store.texts) == (
        True,
        recorded_game.state(),
        {},
    )


def test_typed_text_reaches_the_game_but_neither_its_actions_nor_its_replay(start_headless):
    def create_prompting_main(answers):
        def handle_frame(host, frame):
            if frame.interact.pressed:
                host.ask_text("Name").add_done_callback(lambda task: answers.append(task.result()))

        return start_headless.create_main(handle_frame)

    answers, replayed_answers = [], []
    game = start_headless(create_prompting_main(answers))
    tap_controls(game, "<Keyboard>/e", "<Keyboard>/z")
    game.submit("<Keyboard>/space", 1)
    game.step()
    assert not game.controls.frame.dash.held
    game.answer_text("zebra")
    tap_controls(game, "<Keyboard>/q")
    decompressed = zlib.decompress(game.replay()[4:])
    assert (
        answers,
        b"zebra" in decompressed,
        b"<Keyboard>/z" in decompressed,
        b"<Keyboard>/q" in decompressed,
    ) == (
        ["zebra"],
        False,
        False,
        True,
    )
    play_replay(create_prompting_main(replayed_answers), game.replay())
    assert replayed_answers == ["(typed text)"]


def test_a_recording_stops_at_its_size_limit_and_shows_a_notice(
    start_headless, create_game_main, monkeypatch
):
    monkeypatch.setattr(event_log, "MAX_NUMBERS", 200)
    game = start_headless(create_game_main())
    game.step(250)
    size = len(game.replay())
    assert "The recording is full" in " ".join(game.texts)
    play_session(game)
    result = play_replay(create_game_main(), game.replay())
    assert (result.frames, len(game.replay()) < size + 100) == (239, True)
    assert "truncated" in result.mismatch


CORRUPTIONS = {
    "truncated": lambda data: data[:-20],
    "corrupt": lambda data: data[:40] + bytes(20) + data[60:],
    "newer version": lambda data: b"IFR" + bytes([codec.VERSION + 1]) + data[4:],
    "not a replay": lambda data: b"PK" + data,
    "decompressed size limit": lambda data: data[:4] + zlib.compress(bytes(60 << 20), 1),
}


@pytest.mark.parametrize("message", CORRUPTIONS)
def test_a_corrupt_replay_shows_an_error_and_the_game_still_starts(
    start_headless, recorded_game, create_game_main, message
):
    data = CORRUPTIONS[message](recorded_game.replay())
    with pytest.raises(ReplayError, match=message):
        play_replay(create_game_main(), data)
    game = start_headless(create_game_main(), link=format_replay_link("", data))
    tap_controls(game, "<Keyboard>/space")
    game.step(100, dt=0.1)
    displayed_text = " ".join(game.texts)
    assert (message in displayed_text, len(game.state()["rolls"])) == (True, 1)
    assert "Ask the sender" in displayed_text or "Open it in the latest" in displayed_text


def test_a_mutated_replay_is_rejected_or_plays_without_error(recorded_game):
    decompressed = zlib.decompress(recorded_game.replay()[4:])

    @given(
        st.integers(0, 900),
        st.sampled_from([b"", b"0", b"-9", b'"', b"null", b"[]", b"\xff"]),
        st.integers(0, 3),
    )
    def check_mutation(offset, inserted, deleted_count):
        try:
            entries = list(
                codec.decode_replay(
                    b"IFR\x01"
                    + zlib.compress(
                        decompressed[:offset] + inserted + decompressed[offset + deleted_count :]
                    )
                ).iterate_entries()
            )
        except ReplayError:
            return
        assert all(code or value >= 0 for code, value in entries)

    check_mutation()


@pytest.fixture
def shared_link(start_headless, create_game_main):
    author = start_headless(create_game_main(), seed=7)
    author.controls.bindings.override("dash", "<Keyboard>/f")
    author.controls.bindings.prefer("revive", toggle=True)
    return author.link()


@pytest.fixture
def local_store(start_headless):
    store = MemoryStore()
    local_game = start_headless(store=store)
    local_game.controls.bindings.override("strike", "<Keyboard>/x")
    local_game.step(3)
    return store


def get_overridden_controls(game):
    return sorted(
        control.name for control in game.controls.bindings.__wrapped__.config.overrides.values()
    )


def test_a_links_settings_apply_to_the_session_only(start_headless, shared_link, local_store):
    before = dict(local_store.texts)
    game = start_headless(store=local_store, link=shared_link)
    assert (
        game.host.seed,
        get_overridden_controls(game),
        game.controls.bindings.get_preference("revive").toggle,
    ) == (
        7,
        ["f"],
        True,
    )
    game.controls.bindings.override("confirm", "<Keyboard>/c")
    game.step(3)
    assert (local_store.texts, game.host.save_state, len(shared_link) < 400) == (
        before,
        SaveState.TEMPORARY,
        True,
    )


def test_a_player_can_keep_a_links_settings(start_headless, shared_link, local_store):
    game = start_headless(store=local_store, link=shared_link)
    game.host.keep_link_settings()
    game.step(3)
    assert (game.host.save_state, get_overridden_controls(start_headless(store=local_store))) == (
        SaveState.SAVED,
        ["f"],
    )


def test_a_link_includes_the_declared_tunables(start_headless):
    game = start_headless(
        start_headless.create_main(tunables=TUNABLES), link="#seed=3&tune.speed=2.5&tune.cheat=1"
    )
    assert game.host.tunables == {"speed": 2.5}
    assert game.host.link().startswith("#seed=3&tune.speed=2.5&settings=")


def create_settings_link(text):
    return "#settings=" + base64.urlsafe_b64encode(zlib.compress(text)).decode()


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda link: link[:-9], "truncated"),
        (lambda link: link[:-30] + "$" + link[-29:], "corrupt"),
        (lambda link: create_settings_link(b'{"version":2}'), "newer"),
        (
            lambda link: create_settings_link(b'{"files":{"bindings.json":[]}}'),
            "must contain a JSON object",
        ),
        (lambda link: create_settings_link(bytes(2 << 20)), "decompressed size limit"),
        (lambda link: "#tune.speed=nan", "must be from 1 to 20"),
    ],
)
def test_an_invalid_link_shows_an_error_and_uses_the_local_settings(
    start_headless, shared_link, local_store, corrupt, message
):
    before = dict(local_store.texts)
    game = start_headless(
        start_headless.create_main(tunables=TUNABLES), store=local_store, link=corrupt(shared_link)
    )
    assert (message in " ".join(game.texts), get_overridden_controls(game), game.host.tunables) == (
        True,
        ["x"],
        {"speed": 5},
    )
    assert local_store.texts == before


@pytest.mark.parametrize("exit_game", [lambda: None, sys.exit])
def test_a_game_that_ends_before_its_replay_does_not_match(
    start_headless, controls_class, exit_game
):
    async def main():
        async with connect(controls_class) as host:
            await host.next_frame()
            exit_game()

    game = start_headless()
    game.step(9)
    assert "it ended at frame 1 of 10" in play_replay(main, game.replay()).mismatch
