"""Tests that a replay contains only the keys that the game observed, and lists any stored text."""

import random
import zlib
from string import ascii_lowercase

import pytest

from inputframe import InputFrame, MemoryStore, button, chord, connect, play_replay, vector
from inputframe._replay.codec import decode_replay


class PrivacyTestControls(InputFrame):
    jump = button("<Keyboard>/space", "<Gamepad>/buttonSouth")
    save = button(chord("<Keyboard>/ctrl", "<Keyboard>/s"))
    skip = button("<Keyboard>/anyKey", map="Intro")
    look = vector("<Mouse>/position")


def create_main(on_frame=lambda host, frame: None):
    async def main():
        async with connect(PrivacyTestControls) as main.host:
            main.host.controls.disable("Intro")
            history = []
            main.host.expose(state=lambda: history)
            while True:
                frame = await main.host.next_frame()
                history.append([frame, main.host.controls.device, on_frame(main.host, frame)])

    return main


def type_keys(game, keys):
    for key in keys:
        for value in (1, 0):
            game.submit(f"<Keyboard>/{key}", value)
            game.step()


def get_recorded_keys(game):
    return {path.partition("/")[2] for path in decode_replay(game.replay()).paths} - {"*"}


def test_unbound_keys_record_only_the_device_change(start_headless):
    replays = []
    for keys in ("hunter", "xxxyzz"):
        game = start_headless(create_main())
        for key in keys:
            # A browser reports a key's label on its first press.
            game._platform.router.set_key_labels({key: key})
            type_keys(game, key)
        replays.append(game.replay())
    assert replays[0] == replays[1]
    assert sum(code > 1 for code, _ in decode_replay(replays[0]).iterate_entries()) == 1
    assert play_replay(create_main(), replays[0]).state[-1][1] == "Keyboard"


@pytest.mark.parametrize(
    "observe",
    [
        lambda host: host.controls.enable("Intro"),
        lambda host: host.controls.raw.read("<Keyboard>/k"),
        lambda host: host.controls.raw.actuated(),
    ],
)
def test_a_held_key_is_recorded_once_the_game_observes_it(start_headless, observe):
    game = start_headless(
        create_main(lambda host, frame: frame.jump.pressed and str(observe(host)))
    )
    type_keys(game, "ab")
    game.submit("<Keyboard>/k", 1)
    game.step(5)
    type_keys(game, ["space"])
    assert get_recorded_keys(game) == {"k", "space"}


def test_a_key_label_is_recorded_only_if_a_prompt_showed_it(start_headless):
    main = create_main(lambda host, frame: host.controls.prompt("save").text)
    game = start_headless(main)
    game._platform.router.set_key_labels({"s": "ы", "h": "р"})  # noqa: RUF001
    game.step()
    assert ["labels", {"s": "ы"}] in decode_replay(game.replay()).notes
    assert play_replay(main, game.replay()).mismatch is None


@pytest.mark.parametrize("seed", range(25))
def test_redaction_never_changes_what_a_replay_observes(start_headless, seed):
    def handle_frame(host, frame):
        controls, choice = host.controls, random.Random(frame.frame_index + seed).randrange(40)
        if choice < 4:
            (controls.disable if choice else controls.enable)("Intro")
        elif choice == 4:
            return str(controls.rebind("jump", scheme="KeyboardMouse", timeout=0.1).state)
        elif choice == 5:
            return sorted(map(str, controls.raw.actuated()))
        return controls.raw.read("<Keyboard>/b") if choice < 9 else controls.prompt("jump").text

    game, generator = start_headless(create_main(handle_frame)), random.Random(seed)
    keys = [f"<Keyboard>/{key}" for key in (*ascii_lowercase[:5], "s", "space", "leftCtrl")]
    for _ in range(200):
        for _ in range(generator.choice((0, 0, 1, 2, 5))):
            game.submit(generator.choice([*keys, "<Gamepad>1/buttonSouth"]), generator.randrange(2))
        if generator.random() < 0.03:
            generator.choice((game.blur, game.replay))()
        game.step()
    result = play_replay(create_main(handle_frame), game.replay())
    assert (result.mismatch, result.state) == (None, game.state())


def test_every_saved_text_in_a_replay_is_listed_except_library_records(start_headless):
    async def read_profile_and_ask_name(host, frame):
        if frame.dash.pressed:
            await host.store.read("profile.json")
            await host.store.write(f"{await host.ask_text('Name')}.save", "level 1")

    texts = {"profile.json": "Ada Q", "pads.json": '{"version":1,"pads":{}}', "unread": "secret"}
    game = start_headless(
        start_headless.create_main(read_profile_and_ask_name), store=MemoryStore(texts)
    )
    assert game._platform.hooks.get_personal_text() == ""
    game.submit("<Keyboard>/space", 1)
    game.step()
    game.answer_text("Grace")
    game.step()
    assert game._platform.hooks.get_personal_text() == (
        "2 files: profile.json, Grace.save\n\nprofile.json:\nAda Q\n\nGrace.save"
    )
    assert b"secret" not in zlib.decompress(game.replay()[4:])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("profile.json", '{"version":1,"preferences":{"Ada/\\u5c71:name":true}}'),
        ("preferences.json", '{"version":1,"preferences":{},"name":"Ada/\\u5c71"}'),
        ("preferences.json", '{"version":1,"preferences":{"name":"Ada/\\u5c71"}}'),
    ],
)
def test_a_save_that_resembles_a_library_record_is_listed_with_escapes_decoded(
    start_headless, name, text
):
    async def read_save(host, frame):
        assert await host.store.read(name) == text

    game = start_headless(start_headless.create_main(read_save), store=MemoryStore({name: text}))
    assert "Ada/山" in game._platform.hooks.get_personal_text()
