import asyncio
import json
from importlib.resources import files

import jsonschema
import pytest

from inputframe import (
    Keeper,
    MemoryStore,
    PadFamily,
    RecordError,
    Resolution,
    SaveState,
    StoreError,
    bind,
    button,
    chord,
    load_binding_lines,
    save_binding_lines,
)

EMPTY_RECORD = '{"version":1,"bindings":[]}'
DASH, MENU = "Player/Dash:key:1:space", "Player/Menu:key:1:escape"
INTERACT, REVIVE = "Player/Interact:key:1:e", "Player/Revive:key:1:e"


@pytest.fixture
def controls(create_input, controls_class):
    return create_input(controls_class)


def create_record(*pairs, **extra):
    return json.dumps({**extra, "bindings": [{"id": key, "path": path} for key, path in pairs]})


def get_overrides(controls):
    return {
        key: control.name for key, control in controls.bindings.__wrapped__.config.overrides.items()
    }


def validate_schema(text, name):
    jsonschema.validate(
        json.loads(text),
        json.loads((files("inputframe") / f"schemas/{name}.schema.json").read_text()),
    )


def test_only_overrides_are_saved_in_the_documented_format(controls):
    controls.bindings.override("strike", "<Keyboard>/x")
    controls.bindings.override("strike", "<Mouse>/left")
    controls.bindings.override("dash", "<keyboard>/F")
    assert controls.save_bindings() == (
        '{"version":1,"bindings":[{"action":"Player/Dash","id":"Player/Dash:key:1:space",'
        '"path":"<Keyboard>/f","interactions":"null","processors":"null"}]}'
    )
    validate_schema(controls.save_bindings(), "bindings")


@pytest.mark.parametrize(
    "text",
    [EMPTY_RECORD, "", EMPTY_RECORD.replace("1", "1.0"), '\ufeff{\r\n  "Bindings": []\r\n}\r\n'],
)
def test_loading_replaces_the_overrides(controls, text):
    controls.bindings.override("dash", "<Keyboard>/f")
    assert controls.load_bindings(text) == (0, ())
    assert controls.save_bindings() == EMPTY_RECORD


def test_a_unity_override_file_loads_by_id(create_input, load_asset_text, create_unity_json):
    guid = "0f6b8c1e-2d0a-4c57-9a41-3f1e5b7d9c20"
    controls = create_input(
        load_asset_text(
            create_unity_json(
                {"name": "Jump", "bindings": [{"id": guid, "path": "<Keyboard>/space"}]}
            )
        )
    )
    entry = {
        "action": "Old/Name",
        "id": guid,
        "path": "<Keyboard>/j",
        "interactions": "Hold",
        "processors": "null",
    }
    assert controls.load_bindings(json.dumps({"bindings": [entry]})).applied == 1
    assert not controls.press_controls("j").step_frame().jump.performed
    assert controls.step_frame(0.4).jump.performed
    assert json.loads(controls.save_bindings())["bindings"] == [{**entry, "action": "Player/Jump"}]


def test_an_override_persists_after_a_new_default_a_new_binding_and_a_rename(create_input):
    old = create_input(roll=button("<Keyboard>/space"))
    old.bindings.override("roll", "<Keyboard>/f")
    new = create_input(
        fire=button("<Keyboard>/x"),
        dash=button("<Gamepad>/south", "<Mouse>/right", "<Keyboard>/z", former_names=["Roll"]),
    )
    new.load_bindings(old.save_bindings())
    assert [binding.control.name for binding in new.bindings.of("dash")] == [
        "buttonSouth",
        "f",
        "z",
    ]


def test_unknown_overrides_are_reported_by_name_and_preserved_on_save(controls, caplog):
    report = controls.load_bindings(
        create_record(
            ("Player/Fly:key:1", "<Keyboard>/g"),
            (DASH, "<Keyboard>/f"),
            ("Build/Pick:key:fixed:1:scroll/up", "<Keyboard>/h"),
        )
    )
    assert (report.applied, [entry.is_kept for entry in report.skipped]) == (1, [True, False])
    assert "Player/Fly" in caplog.text
    assert [entry["id"] for entry in json.loads(controls.save_bindings())["bindings"]] == [
        DASH,
        "Player/Fly:key:1",
    ]
    validate_schema(controls.save_bindings(), "bindings")


@pytest.mark.parametrize(
    "pairs",
    [
        [(MENU, "<Keyboard>/space"), (DASH, "<Keyboard>/escape")],
        [(DASH, "")],
        [(DASH, "<Keyboard>/e"), (INTERACT, "<Keyboard>/escape"), (REVIVE, "<Keyboard>/escape")],
        [(DASH, "<Keyboard>/e"), (INTERACT, "<Keyboard>/space"), (REVIVE, "<Keyboard>/r")],
    ],
)
def test_a_change_that_violates_the_rules_is_discarded_atomically_and_reported(controls, pairs):
    report = controls.load_bindings(
        create_record(*pairs, ("Player/Strike:key:1:leftButton", "<Keyboard>/x"))
    )
    assert (get_overrides(controls), report.applied, len(report.skipped)) == (
        {"Player/Strike:key:1:leftButton": "x"},
        1,
        len(pairs),
    )


def test_a_file_that_overrides_one_linked_action_overrides_both(controls):
    controls.load_bindings(create_record((REVIVE, "<Keyboard>/r")))
    assert get_overrides(controls) == {INTERACT: "r", REVIVE: "r"}


def test_vixen_line_format_round_trips(controls):
    lines = ["\ufeff# mine", "", "player/move[0][2] = <Keyboard>/j", "Dash[0]=<Keyboard>/f"]
    text = "\r\n".join([*lines, "Dash[9]=<Keyboard>/g", "nonsense"])
    report = load_binding_lines(controls.bindings, text)
    assert (report.applied, [entry.reason[:6] for entry in report.skipped]) == (
        2,
        ["line 5", "line 6"],
    )
    assert (
        save_binding_lines(controls.bindings)
        == "Player/Move[0][2]=<Keyboard>/j\nPlayer/Dash[0]=<Keyboard>/f\n"
    )


MALFORMED_RECORDS = {
    "truncated": create_record((DASH, "<Keyboard>/f"))[:-9],
    "wrongly typed": '{"version":1,"bindings":[{"id":"x","path":7}]}',
    "no list": '{"version":1,"bindings":{}}',
    "not an object": "[1]",
    "odd version": '{"version":"one","bindings":[]}',
    "deep": "[" * 50_000,
    "oversized": EMPTY_RECORD + " " * (4 << 20),
}


@pytest.mark.parametrize("kind", MALFORMED_RECORDS)
def test_unreadable_text_raises_and_changes_nothing(controls, kind):
    controls.bindings.override("dash", "<Keyboard>/g")
    with pytest.raises(RecordError, match=r"bindings\.json"):
        controls.load_bindings(MALFORMED_RECORDS[kind])
    assert get_overrides(controls) == {DASH: "g"}


class BrowserTab:
    def __init__(self, controls, store):
        self.controls, self.notices = controls, []
        self.keeper = Keeper(controls.bindings, store, self.notices.append)
        asyncio.run(self.keeper.load())

    def save_override(self, *arguments, **options):
        self.controls.bindings.override(*arguments, **options)
        self.save_bindings()

    def save_bindings(self):
        asyncio.run(self.keeper.save())


@pytest.fixture
def open_tab(create_input, controls_class):
    return lambda store: BrowserTab(create_input(controls_class), store)


def test_bindings_and_preferences_are_restored(open_tab):
    store = MemoryStore()
    first = open_tab(store)
    first.controls.bindings.prefer("aim", sensitivity=1.5)
    first.controls.bindings.glyphs = PadFamily.NINTENDO
    first.save_override("dash", "<Keyboard>/e", resolution=Resolution.EXCHANGE)
    second = open_tab(store)
    assert (first.keeper.state, first.notices + second.notices) == (SaveState.SAVED, [])
    assert (
        store.texts["bindings.json"]
        == second.controls.save_bindings()
        == first.controls.save_bindings()
    )
    assert (
        second.controls.bindings.get_preference("aim").sensitivity,
        second.controls.bindings.glyphs,
    ) == (1.5, "nintendo")
    validate_schema(store.texts["preferences.json"], "preferences")


@pytest.mark.parametrize(
    "text", [*MALFORMED_RECORDS.values(), ""], ids=[*MALFORMED_RECORDS, "empty"]
)
def test_an_unreadable_record_is_reported_once_and_preserved(open_tab, text):
    store = MemoryStore({"bindings.json": text, "bindings.bad.json": "older"})
    tab = open_tab(store)
    tab.save_override("dash", "<Keyboard>/f")
    assert (len(tab.notices), open_tab(store).notices) == (1, [])
    assert (store.texts["bindings.bad.json"], store.texts["bindings.bad.2.json"]) == (text, "older")


def test_a_record_corrupted_while_the_game_runs_is_also_preserved(open_tab):
    store = MemoryStore()
    tab = open_tab(store)
    tab.save_override("dash", "<Keyboard>/f")
    store.texts["bindings.json"] = "{oops"
    tab.save_override("strike", "<Keyboard>/x")
    assert (store.texts["bindings.bad.json"], len(get_overrides(open_tab(store).controls))) == (
        "{oops",
        2,
    )


def test_a_newer_record_is_never_overwritten(open_tab):
    store = MemoryStore({"bindings.json": '{"version":2,"layers":[]}'})
    tab = open_tab(store)
    tab.controls.bindings.prefer("revive", toggle=True)
    tab.save_override("dash", "<Keyboard>/f")
    assert (store.texts["bindings.json"], tab.keeper.state) == (
        '{"version":2,"layers":[]}',
        SaveState.FAILED,
    )
    assert (len(tab.notices), "newer" in tab.notices[0], get_overrides(tab.controls)) == (
        1,
        True,
        {DASH: "f"},
    )
    assert open_tab(store).controls.bindings.get_preference("revive").toggle


class BlockableStore(MemoryStore):
    is_blocked = False

    async def read(self, name):
        if self.is_blocked:
            raise StoreError("storage is blocked")
        return await super().read(name)

    async def update(self, name, change):
        await self.read(name)
        await super().update(name, change)


def test_blocked_storage_is_reported_once_and_loses_nothing_after_recovery(open_tab):
    store = BlockableStore({"bindings.json": create_record((DASH, "<Keyboard>/f"))})
    store.is_blocked = True
    tab = open_tab(store)
    tab.save_override("strike", "<Keyboard>/x")
    assert (tab.notices, tab.keeper.state) == (
        ["Changes to your controls will not last: storage is blocked."],
        SaveState.FAILED,
    )
    store.is_blocked = False
    tab.save_bindings()
    assert get_overrides(open_tab(store).controls) == {
        DASH: "f",
        "Player/Strike:key:1:leftButton": "x",
    }


def test_concurrent_changes_from_two_tabs_are_merged(open_tab):
    store = MemoryStore({"bindings.json": create_record(("Build/Pick:key:1:q", "<Keyboard>/p"))})
    first, second = open_tab(store), open_tab(store)
    first.controls.bindings.reset()
    first.save_override("dash", "<Keyboard>/f")
    second.save_override("strike", "<Keyboard>/x")
    first.save_override("confirm", "<Keyboard>/c")
    assert sorted(get_overrides(open_tab(store).controls).values()) == ["c", "f", "x"]


@pytest.mark.parametrize("scope", ["binding", "scheme", "all"])
def test_a_reset_in_an_older_tab_removes_the_other_tabs_change(open_tab, scope):
    store = MemoryStore()
    older, newer = open_tab(store), open_tab(store)
    newer.save_override("dash", "<Keyboard>/f")
    newer.save_override("strike", "<Gamepad>/north")
    bindings = older.controls.bindings
    bindings.reset(
        bindings.find("dash") if scope == "binding" else None,
        scheme="KeyboardMouse" if scope == "scheme" else None,
    )
    older.save_bindings()
    expected = [] if scope == "all" else ["buttonNorth"]
    assert list(get_overrides(open_tab(store).controls).values()) == expected


def test_a_preference_reset_in_an_older_tab_applies_once(open_tab):
    store = MemoryStore()
    older, newer = open_tab(store), open_tab(store)
    newer.controls.bindings.prefer("aim", invert_y=True)
    newer.save_bindings()
    older.controls.bindings.reset_preferences()
    older.save_bindings()
    newer.controls.bindings.rumble = 0.5
    newer.save_bindings()
    older.save_override("dash", "<Keyboard>/f")
    assert json.loads(store.texts["preferences.json"])["preferences"] == {"rumble": 0.5}


def test_a_full_reset_removes_overrides_that_only_another_build_defines(open_tab):
    store = MemoryStore({"bindings.json": create_record(("Player/Fly:key:1:g", "<Keyboard>/h"))})
    tab = open_tab(store)
    tab.controls.bindings.reset()
    tab.save_bindings()
    assert store.texts["bindings.json"] == EMPTY_RECORD


def test_each_failed_save_is_reported(open_tab):
    store = BlockableStore()
    tab = open_tab(store)
    for key, is_blocked in zip("fghj", (True, True, False, True), strict=True):
        store.is_blocked = is_blocked
        tab.save_override("dash", f"<Keyboard>/{key}")
    assert tab.notices == ["Changes to your controls will not last: storage is blocked."] * 3


def test_a_failed_reset_is_reported_although_storage_never_worked(open_tab):
    store = BlockableStore()
    store.is_blocked = True
    tab = open_tab(store)
    tab.controls.bindings.reset()
    tab.save_bindings()
    assert (len(tab.notices), tab.keeper.state) == (2, SaveState.FAILED)


def test_an_invalid_preference_is_skipped_and_an_unknown_one_is_preserved(open_tab):
    saved = {"Player/Aim:sensitivity": 1e99, "player/aim:invertY": True, "Player/Fly:toggle": True}
    store = MemoryStore({"preferences.json": json.dumps({"version": 1, "preferences": saved})})
    tab = open_tab(store)
    assert (tab.controls.bindings.get_preference("aim")[1:4], len(tab.notices)) == (
        (1, False, True),
        1,
    )
    tab.controls.bindings.prefer("revive", toggle=True)
    tab.save_bindings()
    assert "Player/Fly:toggle" in store.texts["preferences.json"]


def test_a_prepended_binding_does_not_inherit_an_override(create_input):
    old = create_input(jump=button("<Keyboard>/space"))
    old.bindings.override("jump", "<Keyboard>/j")
    new = create_input(jump=button("<Mouse>/leftButton", "<Keyboard>/space"))
    new.load_bindings(old.save_bindings())
    assert [binding.control.name for binding in new.bindings.of("jump")] == ["leftButton", "j"]


@pytest.mark.parametrize("path", ["<Keyboard>/escape", "<Keyboard>/anyKey"])
def test_a_file_cannot_suppress_a_protected_control_with_a_chord(create_input, path):
    controls = create_input(
        menu=button("<Keyboard>/escape", protected=True),
        save=button(chord("<Keyboard>/ctrl", "<Keyboard>/s")),
    )
    report = controls.load_bindings(
        create_record(*((binding.id, path) for binding in controls.bindings.of("save")))
    )
    assert (report.applied, controls.press_controls("escape").step_frame().menu.pressed) == (
        0,
        True,
    )


def test_a_file_cannot_bind_a_scheme_to_a_control_of_another_device(create_input):
    controls = create_input(go=button(bind("<Keyboard>/a", schemes="KeyboardMouse")))
    assert (
        controls.load_bindings(create_record(("Player/Go:key:1:a", "<Gamepad>9/north"))).applied
        == 0
    )


def test_an_override_with_an_unknown_processor_preserves_its_path(controls):
    entry = {"id": DASH, "path": "<Keyboard>/f", "processors": "DeltaTimeScale"}
    controls.load_bindings(json.dumps({"bindings": [entry]}))
    assert (get_overrides(controls), "DeltaTimeScale" in controls.save_bindings()) == (
        {DASH: "f"},
        True,
    )


def test_the_player_is_notified_when_two_tabs_chose_the_same_control(open_tab):
    store = MemoryStore()
    first, second = open_tab(store), open_tab(store)
    first.save_override("dash", "<Keyboard>/f")
    second.save_override("strike", "<Keyboard>/f")
    assert second.notices == [
        "After a change in another tab, Dash and Strike have the same control."
    ]


def test_a_line_that_the_rules_reject_is_reported_as_skipped(controls):
    report = load_binding_lines(controls.bindings, "Menu[0]=<Keyboard>/p\nDash[0]=<Keyboard>/f")
    assert (report.applied, [entry.name for entry in report.skipped]) == (1, ["Player/Menu"])


def test_a_change_counts_as_saved_only_once_the_write_has_committed(open_tab):
    states_during_write = []

    class ObservedStore(MemoryStore):
        async def update(self, name, change):
            await super().update(name, change)
            states_during_write.append(tab.keeper.state)

    tab = open_tab(ObservedStore())
    tab.save_override("dash", "<Keyboard>/f")
    assert (states_during_write, tab.keeper.state) == ([SaveState.SAVING], SaveState.SAVED)


def test_saved_glyphs_ignore_case_and_spaces_and_an_unknown_one_lists_the_choices(start_headless):
    def start_with_glyphs(glyphs):
        text = json.dumps({"preferences": {"glyphs": glyphs}})
        return start_headless(store=MemoryStore({"preferences.json": text}))

    assert start_with_glyphs(" Xbox ").controls.bindings.glyphs is PadFamily.XBOX
    assert "glyphs must be one of" in start_with_glyphs("sega").announced[-1]
