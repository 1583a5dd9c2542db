import json

import pytest

import inputframe
from inputframe import Headless, MemoryStore
from inputframe._ui.controls_layout import ControlsLayout
from inputframe._ui.controls_model import ControlsModel, FocusArea


class ScreenDriver:
    def __init__(self, game):
        self.game = game

    def tap_controls(self, *paths):
        for path in paths:
            path = path if path[0] == "<" else f"<Keyboard>/{path}"
            for value in (1, 0):
                self.game.controls.submit(path, value)
                self.game.step(3)

    def move_focus_to_text(self, text, path="downArrow"):
        for _ in range(30):
            if text in self.last_announcement:
                return
            self.tap_controls(path)
        pytest.fail(f"the focus never reached {text!r}")

    def click_target(self, area, index, tab=0):
        model = ControlsModel(self.game.controls.__wrapped__)
        model.tab_index = tab
        layout = ControlsLayout(model, self.game._platform.size, 0)
        boxes = dict(layout.iterate_targets())
        box = (
            layout.dialog._replace(y=layout.dialog.bottom - 60, height=40, width=160)
            if area == "answer"
            else boxes[FocusArea[area.upper()], index, 0]
        )
        self.game.controls.submit("<Mouse>/position", box.center * layout.scale)
        self.tap_controls("<Mouse>/leftButton")

    @property
    def last_announcement(self):
        return self.game.announced[-1]

    def get_control_name(self, action, scheme="KeyboardMouse"):
        return self.game.controls.bindings.find(action, scheme=scheme).control.name


@pytest.fixture
def open_screen(controls_class):
    games = []

    def open_screen(actions=controls_class, **options):
        async def main():
            started_actions = []
            async with inputframe.connect(actions) as host:
                host.expose(state=lambda: started_actions)
                await host.show_controls()
                while True:
                    frame = await host.next_frame()
                    started_actions += [
                        name for name in host.controls.asset.actions if frame.status(name).started
                    ]

        games.append(Headless(main, **options))
        return ScreenDriver(games[-1])

    yield open_screen
    for game in games:
        game.close()


def test_keyboard_only_navigation_rebinds_and_the_change_is_saved(open_screen):
    store = MemoryStore()
    driver = open_screen(store=store)
    driver.move_focus_to_text("Dash: Space")
    driver.tap_controls("enter")
    assert (driver.last_announcement, "10" in driver.game.texts) == (
        "Press a control for Dash.",
        True,
    )
    driver.tap_controls("f")
    assert (driver.last_announcement, "Saved" in driver.game.texts) == (
        "Dash is now F. Dash: F",
        True,
    )
    assert open_screen(store=store).get_control_name("dash") == "f"


def test_pad_only_navigation_exchanges_two_controls(open_screen):
    driver = open_screen()
    driver.tap_controls("<Gamepad>/dpad/right")
    driver.move_focus_to_text("Strike", "<Gamepad>/dpad/down")
    driver.tap_controls("<Gamepad>/south", "<Gamepad>/south")
    assert (
        driver.last_announcement
        == "South is already used for Dash. If you exchange them, Dash moves to RT. Exchange"
    )
    driver.tap_controls("<Gamepad>/south")
    assert (
        driver.get_control_name("strike", "Gamepad"),
        driver.get_control_name("dash", "Gamepad"),
    ) == (
        "buttonSouth",
        "rightTrigger",
    )


def test_pointer_only_navigation_rebinds_resets_and_closes(open_screen):
    driver = open_screen()
    driver.click_target("item", 6)
    driver.tap_controls("<Mouse>/leftButton")
    driver.click_target("answer", 0)
    assert (driver.get_control_name("dash"), driver.get_control_name("strike")) == (
        "leftButton",
        "space",
    )
    driver.click_target("command", 0)
    driver.click_target("answer", 0)
    assert driver.get_control_name("dash") == "space"
    driver.click_target("command", 3)
    assert ("Controls" in driver.game.texts, set(driver.game.state()) - {"Player/Aim"}) == (
        False,
        set(),
    )


def test_a_click_cancels_listening_for_a_pad_control(open_screen):
    driver = open_screen()
    driver.click_target("tab", 1)
    driver.click_target("item", 3, tab=1)
    assert driver.game.controls.listening
    driver.tap_controls("<Mouse>/leftButton")
    assert not driver.game.controls.listening


def test_a_rejected_rebind_shows_its_reason_and_preserves_the_screen_open(open_screen):
    driver = open_screen()
    driver.tap_controls("enter", "escape")
    assert "Esc is kept for Menu. Nothing changed." in driver.game.texts
    driver.move_focus_to_text("Menu: Esc, locked")
    driver.tap_controls("enter")
    assert "Menu cannot be changed. Nothing changed." in driver.game.texts
    driver.tap_controls("escape", "space")
    assert driver.game.state() == ["Player/Dash"]


def test_preference_items_cycle_through_their_values(open_screen):
    driver = open_screen()
    driver.tap_controls("leftArrow")
    driver.move_focus_to_text("Aim: sensitivity")
    driver.tap_controls("rightArrow", "downArrow", "enter")
    assert driver.game.controls.bindings.get_preference("aim")[1:4] == (1.25, False, True)


def test_export_and_import_round_trip_and_a_malformed_file_changes_nothing(open_screen):
    driver = open_screen()
    bindings, files = driver.game.controls.bindings, driver.game._platform.files
    bindings.override("dash", "<Keyboard>/f")
    driver.click_target("command", 1)
    bindings.reset()
    driver.click_target("command", 2)
    assert (driver.get_control_name("dash"), driver.last_announcement) == (
        "f",
        "Imported 1 change.",
    )
    for invalid_text in ("{", "", "\ufeff"):
        files["bindings.json"] = invalid_text
        driver.click_target("command", 2)
        assert driver.get_control_name("dash") == "f"
    assert "Nothing was imported" in driver.last_announcement


def create_bindings_file(*pairs):
    return json.dumps(
        {"version": 1, "bindings": [{"id": binding_id, "path": path} for binding_id, path in pairs]}
    )


@pytest.mark.parametrize(
    "text",
    [
        '{"bindings":[]}',
        '{"name":"another program"}',
        create_bindings_file(("Ship/Thrust:key:1:w", "<Keyboard>/t")),
        create_bindings_file(("Player/Menu:key:1:escape", "<Keyboard>/t")),
        '{"bindings":[{"id":"Ship/Thrust:key:1:w","path":"<Keyboard>/t"}],"preferences":{"rumble":0}}',
        '{"bindings":[{"id":"Player/Dash:key:1:space","path":"<Keyboard>/t"}],"pads":7}',
    ],
)
def test_importing_a_file_with_no_matching_settings_changes_nothing(open_screen, text):
    store = MemoryStore()
    driver = open_screen(store=store)
    driver.game.controls.bindings.override("dash", "<Keyboard>/f")
    driver.game.step(3)
    stored_texts = dict(store.texts)
    driver.game._platform.files["bindings.json"] = text
    driver.click_target("command", 2)
    assert "Nothing was imported" in driver.last_announcement
    assert (driver.get_control_name("dash"), store.texts) == ("f", stored_texts)


@pytest.mark.parametrize(("keys", "expected"), [(["enter"], "f"), (["leftArrow", "enter"], "t")])
def test_an_import_that_replaces_a_binding_requires_confirmation(open_screen, keys, expected):
    driver = open_screen()
    driver.game.controls.bindings.override("dash", "<Keyboard>/f")
    text = create_bindings_file(("Player/Dash:key:1:space", "<Keyboard>/t"))
    driver.game._platform.files["bindings.json"] = text
    driver.click_target("command", 2)
    assert (
        "It replaces 1 of your own" in driver.last_announcement,
        driver.get_control_name("dash"),
    ) == (True, "f")
    driver.tap_controls(*keys)
    assert driver.get_control_name("dash") == expected


def test_an_export_includes_preferences_and_pad_mappings_and_imports_into_another_store(
    open_screen,
):
    pads = '{"version":1,"pads":{"%s:Pad":{"start":["button1",0.0,1.0]}}}'
    source_store = MemoryStore({"pads.json": pads % "0001"})
    target_store = MemoryStore({"pads.json": pads % "0002"})
    source, target = open_screen(store=source_store), open_screen(store=target_store)
    source.game.controls.bindings.override("dash", "<Keyboard>/f")
    source.game.controls.bindings.prefer("aim", invert_y=True)
    source.click_target("command", 1)
    target.game._platform.files = source.game._platform.files
    target.click_target("command", 2)
    for name in ("bindings.json", "preferences.json"):
        assert target_store.texts[name] == source_store.texts[name]
    assert list(json.loads(target_store.texts["pads.json"])["pads"]) == ["0002:Pad", "0001:Pad"]


def test_a_double_click_cannot_confirm_keeping_a_links_controls(open_screen):
    author, store = open_screen(), MemoryStore()
    author.game.controls.bindings.override("dash", "<Keyboard>/f")
    driver = open_screen(store=store, link=author.game.link(), size=(1280, 560))
    driver.tap_controls("leftArrow")
    # At this size, this point is inside both the row and the confirmation dialog's Keep button.
    driver.game.controls.submit("<Mouse>/position", (480, 362))
    driver.tap_controls("<Mouse>/leftButton", "<Mouse>/leftButton")
    assert ("Keep this link's controls?" in driver.game.texts, store.texts) == (True, {})
    driver.game.step(30)
    driver.tap_controls("<Mouse>/leftButton")
    assert "<Keyboard>/f" in store.texts["bindings.json"]


def test_a_long_list_scrolls_with_the_focus_and_the_wheel(open_screen):
    actions = {
        f"skill_{index}": inputframe.button(f"<Keyboard>/f{index}") for index in range(1, 25)
    }
    driver = open_screen(type("Many", (inputframe.InputFrame,), actions), size=(480, 440))
    assert "Skill24" not in driver.game.texts
    driver.move_focus_to_text("Skill24")
    assert "Skill24" in driver.game.texts
    driver.game.controls.submit("<Mouse>/scroll", (0, -20))
    driver.game.step(2)
    assert "Skill1" in driver.game.texts


def test_the_player_is_notified_that_saved_controls_were_unreadable(open_screen):
    driver = open_screen(store=MemoryStore({"bindings.json": "{"}))
    assert any("could not be read" in text for text in driver.game.texts)


def test_binding_ctrl_shows_a_warning(open_screen):
    driver = open_screen()
    driver.tap_controls("enter", "leftCtrl")
    assert "a browser takes it as a shortcut" in driver.last_announcement


def test_a_screen_drawn_at_a_custom_size_is_hit_tested_at_that_size(start_headless):
    game, size = start_headless(), inputframe.Vec2(440, 430)
    screen = inputframe.ControlsScreen(game.host)
    screen.draw(size=size)
    layout = ControlsLayout(ControlsModel(game.controls.__wrapped__), size, 0)
    point = layout.commands[-1].center * layout.scale
    screen.update(inputframe.MenuInput(point=point, click=True))
    assert screen.closed
