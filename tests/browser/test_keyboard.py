"""Tests for keyboard input, from DOM events to the frame."""

import pytest

EMULATE_MAC = "Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })"


def create_keydown(code, **options):
    return "keydown", {"code": code, "key": "Unidentified", **options}


def create_keyup(code, **options):
    return "keyup", {"code": code, "key": "Unidentified", **options}


def get_flags(button):
    return {flag for flag in ("pressed", "held", "released", "interrupted") if button[flag]}


def test_tap_between_two_frames_reports_both_edges_once(instrumented_game):
    instrumented_game.keyboard.press("Space")
    assert get_flags(instrumented_game.step()["jump"]) == {"pressed", "released"}
    assert get_flags(instrumented_game.step()["jump"]) == set()


def test_repeats_produce_no_edge_even_when_not_flagged_as_repeats(instrumented_game):
    instrumented_game.keyboard.down("Space")
    instrumented_game.step()
    instrumented_game.keyboard.down("Space")
    instrumented_game.dispatch_events("KeyboardEvent", create_keydown("Space", repeat=False))
    assert get_flags(instrumented_game.step()["jump"]) == {"held"}


@pytest.mark.parametrize(
    "script",
    [
        "dispatchEvent(new FocusEvent('blur'))",
        "dispatchEvent(new Event('pagehide'))",
        """Object.defineProperty(document, 'hidden', { value: true });
           document.dispatchEvent(new Event('visibilitychange'))""",
        "document.dispatchEvent(new Event('fullscreenchange'))",
        "document.body.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true }))",
    ],
    ids=["blur", "pagehide", "hidden", "left fullscreen", "menu let through"],
)
def test_losing_focus_interrupts_and_a_repeat_is_not_a_new_press(instrumented_game, script):
    instrumented_game.keyboard.down("Space")
    instrumented_game.step()
    instrumented_game.page.evaluate(script)
    assert get_flags(instrumented_game.step()["jump"]) == {"interrupted"}
    assert instrumented_game.state()["disturbed"]

    instrumented_game.keyboard.down("Space")
    assert get_flags(instrumented_game.step()["jump"]) == set()
    assert not instrumented_game.state()["disturbed"]
    instrumented_game.keyboard.up("Space")
    assert get_flags(instrumented_game.step()["jump"]) == set()
    assert instrumented_game.tap("Space")["jump"]["pressed"]


def test_only_bound_keys_and_chords_are_cancelled(instrumented_game):
    def is_default_prevented(keys):
        instrumented_game.keyboard.press(keys)
        return instrumented_game.was_default_prevented("keydown")

    game_keys = ["Space", "Tab", "r", "Shift+W", "Control+k"]
    browser_keys = ["F5", "F11", "F12", "Control+r", "Meta+r", "Alt+d", "k", "/", "Shift+Tab"]
    assert [keys for keys in game_keys + browser_keys if is_default_prevented(keys)] == game_keys


def test_repeats_of_a_bound_key_are_cancelled_too(instrumented_game):
    instrumented_game.keyboard.down("Space")
    instrumented_game.keyboard.down("Space")
    assert instrumented_game.was_default_prevented("keydown")


def test_cancelled_keys_are_updated_during_and_after_a_capture(instrumented_game):
    instrumented_game.run_python("rebind = host.controls.rebind('Reload')")
    instrumented_game.step()
    instrumented_game.keyboard.press("/")
    assert instrumented_game.was_default_prevented("keydown"), "Firefox would open quick find"
    instrumented_game.step(10)
    instrumented_game.keyboard.press("/")
    assert instrumented_game.was_default_prevented("keydown")
    instrumented_game.keyboard.press("r")
    assert not instrumented_game.was_default_prevented("keydown")


def test_text_field_consumes_key_presses_but_not_releases(instrumented_game):
    instrumented_game.keyboard.down("d")
    instrumented_game.page.evaluate(
        "document.body.appendChild(document.createElement('input')).focus()"
    )
    instrumented_game.keyboard.up("d")
    instrumented_game.keyboard.down("w")
    assert instrumented_game.get_held_controls() == []
    assert instrumented_game.page.input_value("body > input") == "w"


def test_keys_bind_by_position_and_labels_use_the_typed_character(instrumented_game):
    instrumented_game.dispatch_events(
        "KeyboardEvent",
        create_keydown("KeyW", key="z"),
        create_keydown("KeyA", key="%", shiftKey=True),
    )
    assert instrumented_game.get_held_controls() == ["a", "w"]
    assert instrumented_game.run_python(
        "[host.controls.label(f'<Keyboard>/{k}').text for k in 'wa']"
    ) == ["Z", "A"]


@pytest.mark.parametrize(
    ("layout", "label"),
    [("Promise.resolve(new Map([['KeyW', 'z']]))", "Z"), ("Promise.reject(new Error())", "W")],
)
def test_labels_are_read_from_the_keyboard_layout_api_if_available(
    open_instrumented_game, layout, label
):
    keyboard = f"{{ value: {{ getLayoutMap: () => {layout} }} }}"
    game = open_instrumented_game(
        init_scripts=[f"Object.defineProperty(navigator, 'keyboard', {keyboard})"]
    )
    game.step()
    assert game.run_python("host.controls.label('<Keyboard>/w').text") == label
    assert game.console_errors == []


def test_keys_released_while_meta_is_held_are_released_on_meta_keyup(instrumented_game):
    instrumented_game.dispatch_events(
        "KeyboardEvent",
        create_keydown("MetaLeft", metaKey=True),
        create_keydown("KeyW", metaKey=True),
    )
    assert instrumented_game.get_held_controls() == ["leftMeta", "w"]
    instrumented_game.dispatch_events("KeyboardEvent", create_keyup("MetaLeft"))
    assert instrumented_game.get_held_controls() == []


def test_repeated_keydown_while_macos_command_is_held_is_a_new_press(open_instrumented_game):
    game = open_instrumented_game(init_scripts=[EMULATE_MAC])
    game.dispatch_events("KeyboardEvent", create_keydown("MetaLeft", metaKey=True))
    presses = []
    for repeat in (False, True, False):
        game.dispatch_events("KeyboardEvent", create_keydown("KeyR", metaKey=True, repeat=repeat))
        presses.append(game.step()["reload"]["pressed"])
    assert presses == [True, False, True]


def test_synthetic_ctrl_before_altgr_is_dropped_and_a_real_one_is_not(instrumented_game):
    instrumented_game.dispatch_events(
        "KeyboardEvent",
        create_keydown("ControlLeft", ctrlKey=True),
        create_keydown("AltRight", ctrlKey=True, modifierAltGraph=True),
        create_keydown("KeyK", ctrlKey=True, modifierAltGraph=True),
    )
    assert not instrumented_game.step()["save"]["pressed"]
    assert instrumented_game.get_held_controls() == ["k", "rightAlt"]
    instrumented_game.dispatch_events(
        "KeyboardEvent", create_keyup("KeyK"), create_keyup("ControlLeft"), create_keyup("AltRight")
    )
    instrumented_game.keyboard.press("Control+k")
    assert instrumented_game.step()["save"]["pressed"]


def test_modifier_whose_keyup_is_lost_is_released_by_the_next_event(instrumented_game):
    shift_events = [create_keydown(code, shiftKey=True) for code in ("ShiftLeft", "ShiftRight")]
    instrumented_game.dispatch_events("KeyboardEvent", *shift_events, create_keyup("ShiftRight"))
    assert instrumented_game.get_held_controls() == []
    instrumented_game.dispatch_events("KeyboardEvent", create_keydown("AltLeft", altKey=True))
    assert instrumented_game.get_held_controls() == ["leftAlt"]
    instrumented_game.mouse.move(5, 5)
    assert instrumented_game.get_held_controls() == []


def test_each_caps_lock_event_on_a_mac_is_one_tap(open_instrumented_game):
    game = open_instrumented_game(init_scripts=[EMULATE_MAC])
    game.run_python("host.controls.bindings.override('Reload', '<Keyboard>/capsLock'); None")
    for event in (create_keydown("CapsLock"), create_keyup("CapsLock")):
        game.dispatch_events("KeyboardEvent", event)
        assert get_flags(game.step()["reload"]) == {"pressed", "released"}


def test_composing_and_unidentified_keydowns_are_ignored_but_keyups_are_handled(instrumented_game):
    instrumented_game.dispatch_events(
        "KeyboardEvent",
        create_keydown("KeyD"),
        create_keydown("KeyW", isComposing=True),
        create_keydown("KeyA", keyCode=229),
        create_keydown(""),
        create_keydown("Unidentified"),
        ("keydown", {}),
    )
    instrumented_game.dispatch_events(
        "Event", ("keydown", {}), ("keyup", {})
    )  # as a form's autofill sends
    assert instrumented_game.get_held_controls() == ["d"]
    instrumented_game.dispatch_events("KeyboardEvent", create_keyup("KeyD", isComposing=True))
    assert instrumented_game.get_held_controls() == []


def test_events_over_the_buffer_capacity_are_delivered_in_order(instrumented_game):
    instrumented_game.dispatch_events(
        "KeyboardEvent",
        create_keydown("KeyD"),
        *[create_keydown("KeyW"), create_keyup("KeyW")] * 700,
        create_keydown("KeyS"),
    )
    assert instrumented_game.get_held_controls() == ["d", "s"]
