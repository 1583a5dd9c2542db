import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inputframe import (
    ControlScheme,
    DeviceType,
    RebindError,
    RebindState,
    Refusal,
    Resolution,
    axis,
    bind,
    button,
    chord,
)


@pytest.fixture
def controls(create_input, controls_class):
    return create_input(controls_class)


def get_control_name(controls, action, scheme="KeyboardMouse", part=None):
    return controls.bindings.find(action, scheme=scheme, part=part).path.partition("/")[2]


def capture_control(controls, action, control, value=1.0, **options):
    rebind = controls.rebind(action, **options)
    controls.set_control(control, value).step_frame()
    controls.step_frame(0.05)
    return rebind


def test_a_captured_control_applies_immediately_but_its_press_triggers_no_action(controls):
    rebind = capture_control(controls, "dash", "f")
    assert (rebind.state, get_control_name(controls, "dash")) == (RebindState.DONE, "f")
    assert not controls.step_frame().dash.held
    assert not controls.release_controls("f").tap_control("space").step_frame().dash.released
    assert controls.press_controls("f").step_frame().dash.pressed


def test_a_captured_direction_waits_for_a_new_press_too(controls):
    capture_control(controls, "move", "i", part="up")
    assert not controls.step_frame().move
    assert controls.release_controls("i").press_controls("i").step_frame().move == (0, -1)


def test_a_tap_shorter_than_a_frame_is_captured(controls):
    rebind = controls.rebind("dash")
    controls.tap_control("f").step_frame()
    controls.step_frame(0.05)
    assert rebind.state is RebindState.DONE


@pytest.mark.parametrize(
    "cancel_rebind",
    [
        lambda controls, rebind: controls.press_controls("pad/start"),
        lambda controls, rebind: rebind.cancel(),
        lambda controls, rebind: controls.step_frame(10),
        lambda controls, rebind: controls.rebind("strike").cancel(),
    ],
)
def test_actions_are_suppressed_while_listening_and_restored_after_any_cancellation(
    controls, cancel_rebind
):
    rebind = controls.rebind("dash")
    assert not controls.press_controls("pad/south").step_frame().dash.held
    cancel_rebind(controls, rebind)
    frames = [controls.step_frame(), controls.step_frame()]
    assert (rebind.state, controls.listening) == (RebindState.CANCELLED, False)
    assert not any(frame.menu.pressed or frame.back.pressed for frame in frames)
    assert controls.press_controls("space").step_frame().dash.pressed


def test_listening_ignores_motion_subthreshold_input_and_other_schemes(controls):
    rebind = controls.rebind("dash", scheme="Gamepad")
    controls.press_controls("f").set_control("mouse/delta", (90, 0)).set_control(
        "pad/leftTrigger", 0.7
    ).step_frame()
    controls.step_frame(1)
    assert (rebind.state, round(rebind.remaining_seconds, 2)) == (RebindState.LISTENING, 8.99)


def test_a_held_control_is_captured_only_on_a_new_press(controls):
    controls.press_controls("pad/south").step_frame()
    rebind = controls.rebind("confirm", scheme="Gamepad")
    controls.set_control("pad/south", 0.9).step_frame(1)
    assert rebind.state is RebindState.LISTENING
    controls.release_controls("pad/south").press_controls("pad/south").step_frame()
    controls.step_frame(0.05)
    assert rebind.state is RebindState.DONE


def test_the_control_with_the_largest_magnitude_in_the_settle_window_is_captured(controls):
    controls.rebind("dash", scheme="Gamepad")
    controls.set_control("pad/leftTrigger", 0.75).step_frame()
    controls.press_controls("pad/north").step_frame(0.02)
    controls.step_frame(0.04)
    assert get_control_name(controls, "dash", "Gamepad") == "buttonNorth"


def test_a_stick_binding_captures_a_stick_and_an_exchange_swaps_the_two(controls):
    rebind = capture_control(controls, "aim", "pad/north", scheme="Gamepad")
    controls.set_control("pad/leftStick", (0, 1)).step_frame()
    controls.step_frame(0.05)
    rebind.resolve(Resolution.EXCHANGE)
    assert (
        get_control_name(controls, "aim", "Gamepad"),
        get_control_name(controls, "move", "Gamepad"),
    ) == (
        "leftStick",
        "rightStick",
    )


def test_each_control_type_captures_the_matching_part_of_a_stick(create_input):
    controls = create_input(go=button("<Gamepad>/south"), x=axis("<Gamepad>/leftTrigger"))
    capture_control(controls, "go", "pad/leftStick", (0, -1), scheme="Gamepad")
    capture_control(controls, "x", "pad/rightStick", (-0.9, 0.1), scheme="Gamepad")
    assert (
        get_control_name(controls, "go", "Gamepad"),
        get_control_name(controls, "x", "Gamepad"),
    ) == (
        "leftStick/up",
        "rightStick/x",
    )


def test_menus_work_during_a_conflict_and_the_captured_press_does_not_submit(controls):
    rebind = capture_control(controls, "strike", "pad/south", scheme="Gamepad")
    assert [binding.action for binding in rebind.conflicts] == ["Player/Dash"]
    frames = [controls.step_frame(), controls.release_controls("pad/south").step_frame()]
    assert not any(frame.submit.pressed or frame.submit.released for frame in frames)
    assert controls.press_controls("pad/south").step_frame().submit.pressed
    rebind.cancel()
    assert controls.save_bindings() == '{"version":1,"bindings":[]}'


def test_linked_actions_share_one_row_and_are_rebound_together(controls):
    rebind = capture_control(controls, "dash", "e")
    rebind.resolve(Resolution.EXCHANGE)
    assert [(move.binding.action, move.new.name) for move in rebind.moves] == [
        ("Player/Dash", "e"), ("Player/Interact", "space"), ("Player/Revive", "space"),
    ]  # fmt: skip
    assert [row.label for row in controls.bindings.rows("KeyboardMouse")] == [
        "Move up", "Move down", "Move left", "Move right", "Strike", "Dash", "Interact / Revive",
        "Menu", "Confirm", "Pick",
    ]  # fmt: skip


def test_a_conflict_can_be_resolved_with_share_or_take(create_input):
    controls = create_input(a=button("<Keyboard>/a"), b=button("<Keyboard>/b", "<Keyboard>/c"))
    assert [binding.action for binding in controls.bindings.override("a", "<Keyboard>/c")] == [
        "Player/B"
    ]
    frame = controls.tap_control("c").step_frame()
    assert (frame.a.pressed, frame.b.pressed) == (True, True)
    capture_control(controls, "a", "b").resolve(Resolution.TAKE)
    assert [binding.path for binding in controls.bindings.of("b")] == ["", "<Keyboard>/c"]


def test_another_map_or_a_chord_does_not_conflict(create_input, controls):
    assert controls.bindings.override("dash", "<Keyboard>/q") == []
    other = create_input(
        save=button(chord("<Keyboard>/ctrl", "<Keyboard>/s")), go=button("<Keyboard>/g")
    )
    assert other.bindings.override("go", "<Keyboard>/s") == []


@pytest.mark.parametrize(
    ("action", "control", "resolution", "reason"),
    [
        ("menu", "<Keyboard>/m", "share", Refusal.PROTECTED),
        ("confirm", "<Gamepad>/start", "share", Refusal.RESERVED),
        ("confirm", "<Mouse>/scroll/up", "exchange", Refusal.COLLIDES_WITH_FIXED),
        ("dash", "<Gamepad>/leftStick/up", "exchange", Refusal.PART_OF_A_STICK),
        ("dash", "<Keyboard>/e", "take", Refusal.WOULD_UNBIND),
        ("dash", "<Keyboard>/w", "take", Refusal.WOULD_UNBIND),
        ("dash", None, "share", Refusal.WOULD_UNBIND),
        ("move", "<Gamepad>/north", "share", Refusal.DOES_NOT_FIT),
    ],
)
def test_a_rejected_override_has_a_reason_and_changes_nothing(
    controls, action, control, resolution, reason
):
    with pytest.raises(RebindError) as exc_info:
        controls.bindings.override(action, control, resolution=resolution)
    assert (exc_info.value.reason, controls.bindings.__wrapped__.config.overrides) == (reason, {})


def test_capturing_a_protected_control_is_rejected_immediately(controls):
    rebind = controls.rebind("dash")
    controls.press_controls("escape").step_frame()
    assert (rebind.state, rebind.refusal.format_message("Esc")) == (
        RebindState.REFUSED,
        "Esc is kept for Menu",
    )
    assert not controls.step_frame().menu.held
    assert controls.rebind("menu").state is RebindState.REFUSED
    assert not controls.listening


def test_one_binding_one_scheme_or_all_can_be_reset(controls):
    bindings = controls.bindings
    bindings.override("dash", "<Keyboard>/e", resolution=Resolution.EXCHANGE)
    bindings.override("strike", "<Keyboard>/x")
    bindings.override("strike", "<Gamepad>/north")
    bindings.reset(bindings.find("dash"))
    assert [get_control_name(controls, name) for name in ("dash", "revive", "strike")] == [
        "space",
        "e",
        "x",
    ]
    bindings.reset(scheme="KeyboardMouse")
    assert (
        get_control_name(controls, "strike"),
        get_control_name(controls, "strike", "Gamepad"),
    ) == (
        "leftButton",
        "buttonNorth",
    )
    bindings.reset()
    assert bindings.__wrapped__.config.overrides == {}


def test_an_override_interrupts_no_other_hold(controls):
    controls.press_controls("space").step_frame()
    controls.bindings.override("strike", "<Keyboard>/x")
    controls.bindings.override("dash", "<Gamepad>/north")
    assert controls.step_frame().dash.held


def test_a_rebind_can_be_awaited_and_cancelling_the_wait_cancels_it(controls):
    async def await_rebind(rebind):
        return await rebind

    async def run_rebinds():
        completed_task = asyncio.create_task(await_rebind(controls.rebind("dash")))
        await asyncio.sleep(0)
        controls.press_controls("f").step_frame()
        controls.step_frame(0.05)
        state = (await completed_task).state
        cancelled_task = asyncio.create_task(await_rebind(controls.rebind("dash")))
        await asyncio.sleep(0)
        cancelled_task.cancel()
        await asyncio.wait([cancelled_task])
        return state

    assert (asyncio.run(run_rebinds()), controls.listening) == (RebindState.DONE, False)


def test_preferences_change_the_frame(controls):
    controls.bindings.prefer("move", dead_zone=0.4)
    controls.bindings.prefer("aim", sensitivity=2, invert_y=True)
    controls.bindings.prefer("revive", toggle=True)
    frame = (
        controls.set_control("pad/leftStick", (0.35, 0))
        .set_control("pad/rightStick", (0, 1))
        .tap_control("e")
        .step_frame()
    )
    assert (frame.move, frame.aim, frame.revive.held, frame.interact.held) == (
        (0, 0),
        (0, -2),
        True,
        False,
    )
    assert controls.set_control("mouse/position", (5, 5)).step_frame().aim == (5, 5)
    with pytest.raises(ValueError, match="does not list 'toggle'"):
        controls.bindings.prefer("menu", toggle=True)


CONTROLS = ["e", "space", "w", "q", "escape", "f", "mouse/left", "mouse/scroll/up"]
CONTROLS += [f"pad/{name}" for name in ("south", "west", "start", "dpad/up", "leftStick/up")]
PATHS = ["", "<Gamepad>/start", "<Gamepad>/leftStick"]
PATHS += [f"<Keyboard>/{name}" for name in ("escape", "e", "space", "nope")]
binding_indexes = st.integers(0, 30)
operations = st.one_of(
    st.tuples(
        st.just("rebind"),
        binding_indexes,
        st.sampled_from(CONTROLS),
        st.sampled_from([*Resolution, None]),
    ),
    st.tuples(st.just("reset"), binding_indexes),
    st.tuples(
        st.just("load"), st.dictionaries(binding_indexes, st.sampled_from(PATHS), max_size=5)
    ),
)


@given(st.lists(operations, max_size=10))
def test_no_sequence_of_changes_violates_the_rules(
    create_input, controls_class, operation_sequence
):
    controls = create_input(controls_class)
    bindings, defaults = controls.bindings, list(controls.asset.bindings.values())
    for kind, target, *arguments in operation_sequence:
        if kind == "load":
            entries = [
                {"id": defaults[index % len(defaults)].id, "path": new_path}
                for index, new_path in target.items()
            ]
            controls.load_bindings(json.dumps({"bindings": entries}))
        elif kind == "reset":
            bindings.reset(defaults[target % len(defaults)])
        else:
            rebind = capture_control(controls, defaults[target % len(defaults)], arguments[0])
            if rebind.state is RebindState.CONFLICT and arguments[1]:
                rebind.resolve(arguments[1])
            rebind.cancel()
            controls.release_controls(arguments[0]).step_frame()
        for action in controls.asset.actions:
            for scheme in ("KeyboardMouse", "Gamepad"):
                action_bindings = bindings.of(action, scheme)
                assert {binding.part for binding in action_bindings if binding.control} == {
                    binding.part for binding in action_bindings
                }
        assert [binding.path for binding in bindings.of("interact")] == [
            binding.path for binding in bindings.of("revive")
        ]
        frame = controls.tap_control("escape").tap_control("pad/start").step_frame()
        assert {
            name for name in controls.asset.actions if getattr(frame[name], "pressed", False)
        } == {"Player/Menu", "UI/Back"}
        reloaded = create_input(controls_class)
        assert not [
            entry
            for entry in reloaded.load_bindings(controls.save_bindings()).skipped
            if not entry.is_kept
        ]
        assert reloaded.save_bindings() == controls.save_bindings()


def test_the_settle_window_lasts_50_ms(controls):
    rebind = controls.rebind("dash")
    controls.press_controls("f").step_frame()
    assert [controls.step_frame(0.01) and rebind.state for _ in range(5)].index(
        RebindState.DONE
    ) == 4


def test_another_scheme_does_not_conflict(create_input):
    schemes = [ControlScheme(name, (DeviceType.KEYBOARD,)) for name in "LR"]
    controls = create_input(
        schemes=schemes,
        a=button(bind("<Keyboard>/a", schemes="L")),
        b=button(bind("<Keyboard>/b", schemes="R")),
    )
    assert controls.bindings.override("a", "<Keyboard>/b") == []


def test_chords_conflict_through_their_modifiers_too(create_input):
    controls = create_input(
        a=button(chord("<Keyboard>/ctrl", "<Keyboard>/s")),
        b=button(chord("<Keyboard>/leftAlt", "<Keyboard>/s")),
    )
    capture_control(controls, "b", "leftCtrl", part="modifier").resolve(Resolution.EXCHANGE)
    assert (controls.prompt("a").text, controls.prompt("b").text) == ("Left Alt+S", "Left Ctrl+S")


def test_an_action_with_only_a_chord_counts_as_bound(create_input):
    controls = create_input(
        a=button("<Keyboard>/a"),
        save=button("<Keyboard>/f5", chord("<Keyboard>/ctrl", "<Keyboard>/s")),
    )
    controls.bindings.override("a", "<Keyboard>/f5", resolution=Resolution.TAKE)
    assert controls.prompt("save").text == "Ctrl+S"
