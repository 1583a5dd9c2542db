"""Tests for links as chat programs deliver them, and for the controls that a link carries."""

from urllib.parse import quote

import pytest

from inputframe import MemoryStore, ReplayError, SaveState, StoreError, Tunable
from inputframe._model.translation import SOURCE_CATALOG, Catalog, set_catalog
from inputframe._replay.links import format_replay_link, parse_fragment, read_settings
from inputframe._replay.loading import describe_replay_error
from inputframe._replay.packing import RESEND_ADVICE

SUFFIXES = [*".,;:!?)]}>\"'`*_~|/。」…”»\u200b\u200e", ").", '">,', "**", "...", "\xa0!", "&quot;"]


@pytest.mark.parametrize("encode", [str, lambda text: quote(text, safe="&;")])
def test_punctuation_after_a_link_does_not_change_its_last_field(encode):
    for suffix in SUFFIXES:
        for name, value in (("seed", "7"), ("seed", "caf%C3%A9"), ("tune.a", "2.5"), ("t", "3")):
            link = f"(https://games.example/#lang=fr&{name}={value}{encode(suffix)}"
            assert parse_fragment(link)[name] == value, link


@pytest.mark.parametrize(
    "field", ["replay=ab-_", "settings=ab_-", "seed=🙂", "seed=?!", "seed=c++"]
)
def test_the_last_characters_of_a_value_are_kept(field):
    name, value = field.split("=")
    assert parse_fragment(f"#{field}") == {name: value}


@pytest.mark.parametrize("suffix", [".", ")", "_", "-_", "%E3%80%82"])
def test_a_game_opens_the_seed_settings_and_replay_of_a_punctuated_link(start_headless, suffix):
    author = start_headless(seed=7)
    author.controls.bindings.override("dash", "<Keyboard>/f")
    for link in ("#seed=7", author.link(), format_replay_link("", author.replay())):
        game = start_headless(link=link + suffix)
        assert game.host.seed == 7
        assert not any("not" in message for message in game.announced)


def get_overrides(game):
    return [control.name for control in game.host.__wrapped__.player.config.overrides.values()]


@pytest.fixture
def customized_store(start_headless):
    store = MemoryStore()
    game = start_headless(store=store)
    game.controls.bindings.override("strike", "<Keyboard>/x")
    game.controls.bindings.prefer("revive", toggle=True)
    game.step(3)
    return store


def test_an_invite_from_default_controls_gives_the_defaults_for_one_visit(
    start_headless, customized_store
):
    stored_texts = dict(customized_store.texts)

    game = start_headless(store=customized_store, link=start_headless().link())

    assert get_overrides(game) == []
    assert not game.controls.bindings.get_preference("revive").toggle
    assert (game.host.save_state, customized_store.texts) == (SaveState.TEMPORARY, stored_texts)


def test_after_keep_a_restart_uses_the_newer_controls(start_headless, customized_store):
    game = start_headless(store=customized_store, link=start_headless(seed=7).link())
    game.host.keep_link_settings()
    game.step(3)
    game.controls.bindings.override("dash", "<Keyboard>/g")
    game.step(3)

    restarted = start_headless(store=customized_store, link=game._platform.shell.link)

    assert (restarted.host.seed, get_overrides(restarted)) == (7, ["g"])


def test_a_link_retains_its_controls_if_keep_cannot_save_them(start_headless):
    class DiskFullStore(MemoryStore):
        async def update(self, name, change):
            raise StoreError("the disk is full")

    link = start_headless().link()
    game = start_headless(store=DiskFullStore(), link=link)
    game.host.keep_link_settings()
    game.step(3)

    assert (game.host.save_state, game._platform.shell.link) == (SaveState.FAILED, link)


def test_a_link_error_and_its_advice_are_translated():
    set_catalog(
        Catalog("fr", {"this link is corrupt": "corrompu", RESEND_ADVICE: "Redemandez."}, {})
    )
    try:
        with pytest.raises(ReplayError, match="corrompu") as caught:
            read_settings({"settings": "$$$$"})
    finally:
        set_catalog(SOURCE_CATALOG)
    assert caught.value.advice == "Redemandez."


def test_an_error_from_before_the_language_was_active_is_described_in_that_language():
    with pytest.raises(ReplayError) as caught:
        read_settings({"settings": "$$$$"})
    set_catalog(
        Catalog("fr", {"this link is corrupt": "corrompu", RESEND_ADVICE: "Redemandez."}, {})
    )
    try:
        assert describe_replay_error(caught.value).endswith("corrompu. Redemandez.")
    finally:
        set_catalog(SOURCE_CATALOG)


def test_a_tunable_before_a_full_stop_keeps_its_type(start_headless):
    main = start_headless.create_main(tunables={"luck": Tunable(1, 0, 5)})
    assert repr(start_headless(main, link="#tune.luck=2.").host.tunables["luck"]) == "2"
