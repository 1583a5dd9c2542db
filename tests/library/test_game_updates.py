"""Tests for a player's saved bindings, after an update has changed the game's defaults."""

import asyncio

import pytest

from inputframe import Keeper, MemoryStore, Resolution, button


def create_button(*keys, **options):
    return button(*(f"<Keyboard>/{key}" for key in keys), **options)


@pytest.fixture
def start_game(create_input):
    """Return a function that loads `actions` on a shared store and saves `overrides`.

    That function returns each action's key names and the notices.
    """
    store = MemoryStore()

    def start_game(overrides=(), resolution=Resolution.SHARE, **actions):
        controls, notices = create_input(**actions), []
        keeper = Keeper(controls.bindings, store, notices.append)
        asyncio.run(keeper.load())
        for action, key in dict(overrides).items():
            controls.bindings.override(action, f"<Keyboard>/{key}", resolution=resolution)
        asyncio.run(keeper.save())
        keys = {
            name: [
                binding.control and binding.control.name for binding in controls.bindings.of(name)
            ]
            for name in actions
        }
        return keys, notices

    return start_game


def test_a_new_default_that_conflicts_with_an_override_uses_the_replaced_control(start_game):
    start_game({"jump": "f"}, jump=create_button("space"))
    update = {"jump": create_button("space"), "fire": create_button("f")}
    expected = {"jump": ["f"], "fire": ["space"]}
    assert start_game(**update) == (expected, ["You chose F for Jump, so Fire is on Space."])
    assert start_game(**update) == (expected, [])


def test_a_conflicting_default_skips_a_replaced_control_that_is_in_use(start_game):
    release = {"jump": create_button("space"), "dash": create_button("x")}
    start_game({"jump": "f", "dash": "space"}, **release)
    keys, _ = start_game(**release, fire=create_button("f"))
    assert keys == {"jump": ["f"], "dash": ["space"], "fire": ["x"]}


def test_a_changed_default_that_conflicts_with_an_override_is_also_rebound(start_game):
    start_game({"jump": "f"}, jump=create_button("space"), fire=create_button("x"))
    keys, notices = start_game(jump=create_button("space"), fire=create_button("f"))
    assert (keys, len(notices)) == ({"jump": ["f"], "fire": ["space"]}, 1)


def test_a_conflicting_alternate_is_unbound_when_no_control_is_available(start_game):
    start_game({"jump": "f"}, jump=create_button("space"))
    keys, notices = start_game(jump=create_button("space"), fire=create_button("space", "f"))
    assert keys == {"jump": ["f"], "fire": ["space", None]}
    assert notices == ["You chose F for Jump, so Fire does not use it."]


def test_an_explicitly_shared_control_stays_shared(start_game):
    release = {"jump": create_button("space"), "fire": create_button("f")}
    start_game({"jump": "f"}, **release)
    assert start_game(**release) == ({"jump": ["f"], "fire": ["f"]}, [])


def test_a_new_protected_default_takes_precedence_and_the_player_is_notified(start_game):
    start_game({"jump": "p"}, jump=create_button("space"))
    keys, notices = start_game(jump=create_button("space"), menu=create_button("p", protected=True))
    assert (keys, "kept for Menu" in notices[0]) == ({"jump": ["space"], "menu": ["p"]}, True)


def test_an_override_of_a_removed_default_never_moves_to_a_sibling(start_game):
    start_game({"jump": "j"}, jump=create_button("space", "w"))
    keys, notices = start_game(jump=create_button("w"))
    assert (keys, "removed a control of Jump" in notices[0]) == ({"jump": ["w"]}, True)
    assert start_game(jump=create_button("w")) == ({"jump": ["w"]}, [])
    assert start_game(jump=create_button("space", "w")) == ({"jump": ["j", "w"]}, [])


@pytest.fixture
def updated_controls(create_input):
    """Controls after an update removed Space from Jump (Space, W), which was overridden to J."""
    release = create_input(jump=create_button("space", "w"), fire=create_button("f"))
    release.bindings.override("jump", "<Keyboard>/j")
    update = create_input(jump=create_button("w"), fire=create_button("f"))
    update.load_bindings(release.save_bindings())
    return update


@pytest.mark.parametrize("key", ["j", "w"])
def test_an_override_of_a_removed_default_works_alongside_its_sibling(updated_controls, key):
    updated_controls.load_bindings(updated_controls.save_bindings())
    assert updated_controls.press_controls(key).step_frame().jump.pressed


@pytest.mark.parametrize(
    "change",
    [
        lambda bindings: bindings.override("jump", "<Keyboard>/k"),
        lambda bindings: bindings.override("fire", "<Keyboard>/j"),
        lambda bindings: bindings.reset(bindings.find("jump")),
        lambda bindings: bindings.reset(),
    ],
    ids=["rebind", "taken", "reset-binding", "reset-all"],
)
def test_an_override_of_a_removed_default_is_deleted_by_a_new_override(updated_controls, change):
    change(updated_controls.bindings)
    assert not updated_controls.press_controls("j").step_frame().jump.pressed


def test_an_override_replaces_a_changed_default_and_the_player_is_notified_once(start_game):
    start_game({"jump": "j"}, jump=create_button("space", "w"))
    notice = "Jump now has the default Z. Your choice, J, replaces it."
    assert start_game(jump=create_button("z", "w")) == ({"jump": ["j", "w"]}, [notice])
    assert start_game(jump=create_button("z", "w")) == ({"jump": ["j", "w"]}, [])


def test_a_conflict_in_a_unity_override_file_is_preserved(create_input):
    controls = create_input(jump=create_button("space"), fire=create_button("f"))
    controls.load_bindings('{"bindings":[{"id":"Player/Jump:key:1:space","path":"<Keyboard>/f"}]}')
    frame = controls.press_controls("f").step_frame()
    assert (frame.jump.pressed, frame.fire.pressed) == (True, True)


def test_an_unknown_saved_interaction_is_reported_and_never_performs(create_input):
    controls = create_input(jump=create_button("space"))
    report = controls.load_bindings(
        '{"bindings":[{"id":"Player/Jump:key:1:space","interactions":"ChargeUp(duration=2)"}]}'
    )
    assert "'ChargeUp'" in report.notices[0]
    assert not controls.press_controls("space").step_frame().jump.performed


def test_a_marker_does_not_undo_another_tabs_override_of_that_binding(create_input):
    store, keepers = MemoryStore(), []
    for index, key in enumerate("jk"):
        bindings = create_input(jump=create_button("space", "w")).bindings
        keepers.append(Keeper(bindings, store))
        bindings.override(bindings.of("jump")[index], f"<Keyboard>/{key}")
    for keeper in keepers:
        asyncio.run(keeper.save())
    controls = create_input(jump=create_button("space", "w"))
    controls.load_bindings(store.texts["bindings.json"])
    assert [binding.control.name for binding in controls.bindings.of("jump")] == ["j", "k"]


def test_a_conflicting_default_falls_back_to_an_unused_control(start_game):
    start_game({"jump": "e"}, jump=create_button("space"))
    update = {name: create_button(key) for name, key in (("dash", "e"), ("use", "space"))}
    update["jump"] = create_button("space")
    expected = {"dash": ["a"], "use": ["space"], "jump": ["e"]}
    assert start_game(**update) == (expected, ["You chose E for Jump, so Dash is on A."])
    assert start_game(**update) == (expected, [])
