"""Tests for each local player's own bindings and preferences, and for how they are stored."""

import asyncio
import json
from importlib.resources import files

import jsonschema
import pytest

from inputframe import (
    ControlScheme,
    DeviceType,
    Input,
    InputFrame,
    Keeper,
    MemoryStore,
    Players,
    RebindError,
    Refusal,
    Resolution,
    bind,
    button,
)
from inputframe._persistence.record_detection import is_library_record
from inputframe._persistence.transfer import apply_import, export_settings, get_formats, plan_import

NORTH, EAST = "<Gamepad>/buttonNorth", "<Gamepad>/buttonEast"
SCHEMES = [ControlScheme(name, (DeviceType.KEYBOARD,)) for name in ("Left", "Right", "Solo")]


def bind_keys(**keys):
    return [bind(f"<Keyboard>/{key}", schemes=scheme) for scheme, key in keys.items()]


class KeyboardControls(InputFrame, schemes=SCHEMES):
    jump = button(*bind_keys(Left="w", Right="i", Solo="i"), secondary=True)
    fire = button(*bind_keys(Left="e", Right="o", Solo="w"), preferences=["toggle"])
    honk = button(*bind_keys(Left="r", Right="p"), map="Car")


class BrowserTab:
    """Two pad players with a `Keeper` on `store`. Like a host, it loads before they are added."""

    def __init__(self, controls_class, store):
        self.controls, self.notices = Input(controls_class), []
        self.keeper = Keeper(self.controls.bindings, store, self.notices.append)
        asyncio.run(self.keeper.load())
        self.players = Players(self.controls, limit=2)
        self.first, self.second = self.controls.bindings, self.players.add(pad=2).bindings

    def save_settings(self):
        asyncio.run(self.keeper.save())


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def open_tab(controls_class, store):
    return lambda: BrowserTab(controls_class, store)


@pytest.fixture
def keyboard_players():
    players = Players(Input(KeyboardControls))
    players[0].restrict("Left")
    players.add(scheme="Right")
    return players


def get_pad_controls(players, action="dash"):
    return [player.bindings.find(action, scheme="Gamepad").control.name for player in players]


def get_keys(players, action):
    return [player.prompt(action).text for player in players]


def capture_key(player, binding, key):
    rebind = player.rebind(binding)
    player.submit(f"<Keyboard>/{key}", 1)
    player.update(0.1), player.update(0.1)
    return rebind


@pytest.mark.parametrize("index", [0, 1])
def test_a_players_pad_binding_and_preferences_are_saved_for_only_that_player(open_tab, index):
    tab = open_tab()
    tab.players[index].bindings.override("dash", NORTH)
    tab.players[index].bindings.rumble = 0.5
    tab.save_settings()
    for players in (tab.players, open_tab().players):
        assert get_pad_controls(players)[index] == "buttonNorth"
        assert get_pad_controls(players)[1 - index] == "buttonSouth"
        assert (players[index].bindings.rumble, players[1 - index].bindings.rumble) == (0.5, 1)


@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize("name", ["bindings", "preferences"])
def test_files_with_player_keys_match_the_schemas_and_are_detected(open_tab, store, name, index):
    tab = open_tab()
    bindings = tab.players[index].bindings
    bindings.override("dash", NORTH)
    bindings.prefer("revive", toggle=True)
    bindings.rumble, bindings.glyphs = 0.5, "xbox"
    tab.save_settings()
    text = store.texts[f"{name}.json"]
    schema = json.loads((files("inputframe") / f"schemas/{name}.schema.json").read_text())
    jsonschema.validate(json.loads(text), schema)
    assert ("player2:" in text, is_library_record(text)) == (True, True)


def test_a_file_without_player_keys_applies_to_every_player(open_tab, store, controls_class):
    controls = Input(controls_class)
    controls.bindings.override("dash", NORTH)
    store.texts["bindings.json"] = controls.save_bindings()
    store.texts["preferences.json"] = '{"version":1,"preferences":{"Player/Revive:toggle":true}}'
    tab = open_tab()
    assert (get_pad_controls(tab.players), tab.notices) == (["buttonNorth"] * 2, [])
    assert tab.second.get_preference("revive").toggle
    tab.second.reset(), tab.second.reset_preferences()
    tab.save_settings()
    tab = open_tab()
    assert get_pad_controls(tab.players) == ["buttonNorth", "buttonSouth"]
    assert not tab.second.get_preference("revive").toggle


def test_a_change_made_before_there_are_players_applies_to_all_of_them(controls_class):
    controls = Input(controls_class)
    controls.bindings.override("dash", NORTH)
    controls.load_bindings(controls.save_bindings())
    controls.bindings.override("dash", EAST)
    players = Players(controls)
    players.add(pad=2)
    assert get_pad_controls(players) == ["buttonEast"] * 2


def test_two_tabs_keep_each_others_changes_to_different_players(open_tab):
    tabs = open_tab(), open_tab()
    tabs[0].second.override("dash", NORTH)
    tabs[1].first.override("dash", EAST)
    tabs[1].first.rumble = 0
    for tab in tabs:
        tab.save_settings()
    tab = open_tab()
    assert (get_pad_controls(tab.players), tab.second.rumble) == (["buttonEast", "buttonNorth"], 1)


def test_a_tab_without_players_keeps_a_change_for_the_first_player_only(
    open_tab, store, controls_class
):
    solo_bindings = Input(controls_class).bindings
    solo_keeper = Keeper(solo_bindings, store, pytest.fail)
    asyncio.run(solo_keeper.load())
    tab = open_tab()
    tab.first.override("dash", NORTH)
    tab.save_settings()
    solo_bindings.override("dash", "<Keyboard>/p")
    asyncio.run(solo_keeper.save())
    assert get_pad_controls(open_tab().players) == ["buttonNorth", "buttonSouth"]


def test_a_reset_of_one_player_removes_only_that_players_changes_of_another_tab(open_tab):
    tabs = open_tab(), open_tab()
    tabs[0].first.override("dash", EAST), tabs[0].second.override("dash", NORTH)
    tabs[1].second.reset()
    for tab in tabs:
        tab.save_settings()
    assert get_pad_controls(open_tab().players) == ["buttonEast", "buttonSouth"]


def test_a_conflict_that_two_tabs_cause_for_the_second_player_is_reported(open_tab):
    tabs = open_tab(), open_tab()
    for tab, action in zip(tabs, ("dash", "strike"), strict=True):
        tab.second.override(action, NORTH)
        tab.save_settings()
    assert "Dash and Strike have the same control" in tabs[1].notices[0]


@pytest.mark.parametrize("index", [0, 1])
def test_a_link_has_each_players_settings(start_headless, index):
    game = start_headless()
    Players(game.controls).get_bindings(index).override("dash", NORTH)
    players = Players(start_headless(link=game.link().lstrip("#")).controls)
    players.add(pad=2)
    assert get_pad_controls(players).index("buttonNorth") == index
    assert get_pad_controls(players).count("buttonNorth") == 1


@pytest.mark.parametrize("index", [0, 1])
def test_an_import_restores_each_players_exported_settings(open_tab, index):
    source, target = open_tab(), open_tab()
    source.players[index].bindings.override("dash", NORTH)
    source.players[index].bindings.rumble = 0
    target.players[1 - index].bindings.override("dash", EAST)
    text = export_settings(get_formats(source.controls.__wrapped__.config, {}))
    config = target.controls.__wrapped__.config
    plan = plan_import(config, {}, text)
    apply_import(plan, get_formats(config, {}))
    assert (plan.replaced_count, get_pad_controls(target.players)) == (
        1,
        get_pad_controls(source.players),
    )
    assert (target.first.rumble, target.second.rumble) == (index, 1 - index)


def test_the_second_player_loads_only_their_part_of_a_file(open_tab):
    source, target = open_tab(), open_tab()
    source.first.override("dash", EAST), source.second.override("dash", NORTH)
    target.players[1].load_bindings(source.controls.save_bindings())
    assert get_pad_controls(target.players) == ["buttonSouth", "buttonNorth"]


def test_configure_applies_to_every_player(open_tab):
    tab = open_tab()
    tab.second.configure("move", processors="scale(factor=0.5)")
    for pad in (1, 2):
        tab.controls.submit(f"<Gamepad>{pad}/leftStick", (1, 0))
    tab.controls.update(0)
    assert [player.frame.move for player in tab.players] == [(0.5, 0)] * 2


def test_reloading_the_asset_keeps_each_players_overrides(load_asset_text, create_unity_json):
    dash = {"name": "Dash", "bindings": ["<Gamepad>/buttonSouth"]}
    players = Players(Input(load_asset_text(create_unity_json(dash))))
    players.add(pad=2).bindings.override("dash", NORTH)
    load_asset_text(create_unity_json(dash, {"name": "Fire", "bindings": [EAST]}))
    players[0].reload_asset()
    for path in ("<Gamepad>1/south", "<Gamepad>2/north", "<Gamepad>2/east"):
        players[0].submit(path, 1)
    players[0].update(0)
    assert [(player.frame.dash.held, player.frame.fire.held) for player in players] == [
        (True, False),
        (True, True),
    ]


def test_a_profile_stays_with_its_player_when_an_earlier_player_leaves(controls_class):
    players = Players(Input(controls_class))
    players.get_bindings(2).override("dash", NORTH)
    leaving_player = players.add(pad=2)
    players.add(pad=3)
    players.remove(leaving_player)
    players.add(pad=4)
    assert get_pad_controls(players) == ["buttonSouth", "buttonNorth", "buttonSouth"]
    with pytest.raises(IndexError, match="from 0 to 3, not 4"):
        players.get_bindings(4)


def test_another_players_key_is_a_conflict_in_any_map(keyboard_players):
    rebind = capture_key(keyboard_players[0], "jump", "p")
    assert rebind.message == "P is already used for Honk (player 2)."
    assert rebind.consequence == "If you exchange them, Honk (player 2) moves to W."


@pytest.mark.parametrize("resolution", [Resolution.EXCHANGE, Resolution.SHARE])
def test_two_players_exchange_a_key_and_a_reset_restores_both(keyboard_players, resolution):
    keyboard_players[0].bindings.override("jump", "<Keyboard>/i", resolution=resolution)
    assert get_keys(keyboard_players, "jump") == ["I", "W"]
    keyboard_players[1].bindings.reset()
    assert get_keys(keyboard_players, "jump") == ["W", "I"]


def test_taking_another_players_only_key_is_refused(keyboard_players):
    with pytest.raises(RebindError, match="another player uses <Keyboard>/i for Jump"):
        keyboard_players[0].bindings.override("jump", "<Keyboard>/i", resolution=Resolution.TAKE)
    first_player = keyboard_players[0]
    keyboard_players[1].bindings.override("jump", "<Keyboard>/k")
    rebind = capture_key(first_player, first_player.bindings.rows()[0].secondary, "k")
    assert rebind.refusal.reason is Refusal.OTHER_PLAYER


def test_a_reset_and_a_preference_leave_the_other_player_at_the_keyboard_alone(keyboard_players):
    first, second = (player.bindings for player in keyboard_players)
    first.override("jump", "<Keyboard>/a"), second.override("jump", "<Keyboard>/k")
    second.prefer("fire", toggle=True)
    first.reset()
    assert get_keys(keyboard_players, "jump") == ["W", "K"]
    assert [bindings.get_preference("fire").toggle for bindings in (first, second)] == [False, True]


def test_a_scheme_that_no_player_uses_causes_no_conflict(keyboard_players):
    conflicts = keyboard_players[1].bindings.override("fire", "<Keyboard>/w")
    assert [(binding.action, binding.schemes) for binding in conflicts] == [
        ("Player/Jump", ("Left",))
    ]
    assert keyboard_players[0].prompt("fire", "Solo").text == "W"


def test_the_first_players_new_scheme_gives_up_a_key_of_the_second_player(keyboard_players):
    keyboard_players[1].bindings.override("fire", "<Keyboard>/w")
    keyboard_players[1].bindings.override("jump", "<Keyboard>/k")
    keyboard_players[0].restrict("Solo")
    first_key, second_key = get_keys(keyboard_players, "fire")
    assert (first_key not in ("", "W"), second_key) == (True, "W")


def test_a_key_that_was_chosen_alone_moves_the_joining_players_default(start_headless):
    game = start_headless(start_headless.create_main(actions=KeyboardControls))
    game.controls.restrict("Left")
    game.controls.bindings.override("jump", "<Keyboard>/i")
    players = Players(game.controls)
    players.add(scheme="Right")
    game.step(2)
    assert get_keys(players, "jump") == ["I", "W"]
    assert game.announced == ["You chose I for Jump, so Jump is on W."]
