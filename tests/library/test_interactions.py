import pytest

from inputframe import ARROWS, ActionKind, ActionPhase, axis, bind, button, vector
from inputframe.interactions import Combo, Hold


@pytest.fixture
def run_timeline(create_input):
    """Return a function that runs a script of "v" (press), "^" (release) and "." at 0.1 s a frame.

    The result has one item per frame: S (started), P (performed), C (canceled) or ".".
    """

    def run_timeline(interactions, script):
        controls = create_input(go=button("<Keyboard>/a", interactions=interactions))
        events, observed = controls.record_events("go"), []
        for symbol in script:
            if symbol != ".":
                controls.set_control("a", symbol == "v")
            events.clear()
            state = controls.step_frame(0.1).go
            polled = [
                moment for moment in ("started", "performed", "canceled") if getattr(state, moment)
            ]
            assert set(polled) == {event.moment for event in events}
            observed.append("".join(moment[0].upper() for moment in polled) or ".")
        return " ".join(observed)

    return run_timeline


@pytest.mark.parametrize(
    ("interactions", "script", "expected"),
    [
        ("", "v.^.", "SP . C ."),
        ("press(behavior=1)", "v.^.", "S . PC ."),
        ("Press(behavior=PressAndRelease)", "v.^.", "SP . PC ."),
        ("hold", "v....^", "S . . . P C"),
        ("hold", "v..^.", "S . . C ."),
        ("tap", "v.^", "S . P"),
        ("tap", "v...^", "S . . C ."),
        ("slowTap", "v...^", "S . . . C"),
        ("slowTap", "v....^", "S . . . . P"),
        ("multiTap", "v^v^", "S . . P"),
        ("multiTap", "v^........v^", "S . . . . . . . . C S ."),
        ("multiTap", "v^v...^", "S . . . . C ."),
        ("multiTap(tapCount=3)", "v^v^v^", "S . . . . P"),
        ("repeat(delay=0.3,rate=5)", "v.....^", "SP . . P . P C"),
        ("toggle", "v^.v^", "SP . . C ."),
        ("toggle,hold(duration=0.2)", "v^.v^", "S . P C ."),
        ("buffer(duration=0.2)", "v^..", "SP . . C"),
    ],
)
def test_polled_state_matches_the_events_for_each_interaction(
    run_timeline, interactions, script, expected
):
    assert run_timeline(interactions, script) == expected


def test_a_hold_reports_its_progress_and_every_phase(create_input):
    controls = create_input(go=button("<Keyboard>/a", interactions=Hold(1)))
    observed = [
        controls.step_frame().status("go"),
        controls.press_controls("a").step_frame().status("go"),
    ]
    observed += [controls.step_frame(dt).status("go") for dt in (0.25, 0.75, 1)]
    controls.disable("Player")
    observed += [controls.step_frame().status("go") for _ in range(3)]
    assert [(status.phase, round(status.progress, 9)) for status in observed] == [
        (ActionPhase.WAITING, 0), (ActionPhase.STARTED, 0), (ActionPhase.STARTED, 0.25),
        (ActionPhase.PERFORMED, 1), (ActionPhase.PERFORMED, 1), *[(ActionPhase.DISABLED, 0)] * 3,
    ]  # fmt: skip


def test_a_hold_completes_despite_rounding_errors_at_60_hz(create_input):
    controls = create_input(go=button("<Keyboard>/a", interactions="hold"))
    controls.press_controls("a").step_frame()
    assert [controls.step_frame(1 / 60).go.performed for _ in range(24)].index(True) == 23


@pytest.mark.parametrize(
    "interactions", ["press(behavior=1)", "tap", "slowTap(duration=0.01)", "multiTap(tapCount=1)"]
)
def test_release_interactions_do_not_perform_on_an_interruption(create_input, interactions):
    controls = create_input(go=button("<Keyboard>/a", interactions=interactions))
    controls.press_controls("a").step_frame()
    controls.interrupt()
    state = controls.step_frame(0.05).go
    assert (state.performed, state.canceled) == (False, True)


def test_disabling_a_map_discards_a_partial_double_tap(create_input):
    controls = create_input(go=button("<Keyboard>/a", interactions="multiTap"))
    controls.tap_control("a").step_frame()
    controls.disable("Player")
    controls.enable("Player")
    assert not controls.tap_control("a").step_frame().go.performed


def test_a_frame_reports_which_interaction_performed(create_input):
    controls = create_input(go=button("<Keyboard>/a", interactions="tap,slowTap"))
    assert controls.tap_control("a").step_frame().status("go").interaction == "tap"
    controls.press_controls("a").step_frame()
    assert controls.release_controls("a").step_frame(1).status("go").interaction == "slowTap"


def test_interaction_state_is_separate_per_binding(create_input):
    controls = create_input(go=button("<Keyboard>/a", bind("<Keyboard>/b", interactions="hold")))
    assert not controls.press_controls("b").step_frame().go.performed
    assert controls.press_controls("a").step_frame().go.performed


def test_a_toggle_is_held_from_press_to_press_until_it_is_interrupted(create_input):
    controls = create_input(go=button("<Keyboard>/a", "<Gamepad>/south", interactions="toggle"))
    controls.tap_control("a").step_frame()
    assert controls.step_frame().go.held
    assert controls.tap_control("pad/south").step_frame().go.released
    for interrupt in (controls.interrupt, lambda: controls.end_hold("go")):
        controls.tap_control("a").step_frame()
        interrupt()
        state = controls.step_frame().go
        assert (state.held, state.interrupted, state.released) == (False, True, False)


def test_a_buffered_press_is_consumed_once(create_input):
    controls = create_input(go=button("<Keyboard>/a", interactions="buffer"))
    controls.tap_control("a").step_frame()
    assert controls.step_frame(0.1).go.buffered
    assert (controls.take("go"), controls.take("go"), controls.step_frame().go.buffered) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize(
    "invalidate",
    [
        lambda controls: controls.step_frame(0.2),
        lambda controls: controls.claim("go"),
        lambda controls: controls.end_hold("go"),
    ],
)
def test_an_expired_or_claimed_buffered_press_cannot_be_consumed(create_input, invalidate):
    controls = create_input(go=button("<Keyboard>/a", interactions="buffer"))
    controls.tap_control("a").step_frame()
    invalidate(controls)
    assert not controls.take("go")


@pytest.mark.parametrize(
    ("keys", "gap_seconds", "should_perform"),
    [
        ("aab", 0.3, True),
        ("aaab", 0.1, True),
        ("abab", 0.1, False),
        ("aab", 0.31, False),
        ("baa", 0.1, False),
    ],
)
def test_a_combo_requires_its_steps_in_order_within_the_window(
    create_input, keys, gap_seconds, should_perform
):
    combo = Combo(["Up", "Up", "Punch"], window=0.3)
    controls = create_input(
        up=button("<Keyboard>/a"), punch=button("<Keyboard>/b"), special=button(interactions=combo)
    )
    assert [controls.tap_control(key).step_frame(gap_seconds).special.performed for key in keys][
        -1
    ] is should_perform


def test_changing_a_held_direction_repeats_immediately(create_input):
    controls = create_input(go=vector(ARROWS, interactions="repeat"))
    controls.press_controls("downArrow").step_frame()
    assert not controls.step_frame().status("go").performed
    assert (
        controls.press_controls("leftArrow")
        .release_controls("downArrow")
        .step_frame()
        .status("go")
        .performed
    )


def test_a_value_performs_whenever_it_changes(create_input):
    controls = create_input(x=axis("<Gamepad>/leftTrigger"))
    events = controls.record_events("x")
    for value in (0.1, 0.1, 0.3, 0):
        controls.set_control("pad/leftTrigger", value).step_frame()
    assert [(event.moment, event.value) for event in events] == [
        ("started", 0.1), ("performed", 0.1), ("performed", 0.3), ("canceled", 0),
    ]  # fmt: skip


def test_constant_motion_performs_once_per_frame(create_input):
    controls = create_input(look=vector("<Mouse>/delta"))
    events = controls.record_events("look")
    for _ in range(3):
        controls.set_control("mouse/delta", (1, 0)).set_control("mouse/delta", (1, 0)).step_frame()
    assert [(event.moment, event.value) for event in events[1:]] == [("performed", (2, 0))] * 3


def test_a_pass_through_reports_every_change_of_every_control(create_input):
    controls = create_input(
        x=axis("<Keyboard>/a", "<Gamepad>/leftTrigger", kind=ActionKind.PASS_THROUGH)
    )
    events = []
    controls.on("x", performed=events.append)
    controls.press_controls("a").set_control("pad/leftTrigger", 0.2).release_controls(
        "a"
    ).step_frame()
    assert [(event.control.name, event.value) for event in events] == [
        ("a", 1),
        ("leftTrigger", 0.2),
        ("a", 0),
    ]


def test_a_subscriber_reads_the_committed_frame_and_can_unsubscribe(create_input):
    controls, observed = create_input(go=button("<Keyboard>/a")), []
    unsubscribe = controls.on(
        "go",
        performed=lambda event: observed.append((controls.frame.go.pressed, str(event.control))),
    )
    controls.tap_control("a").step_frame()
    unsubscribe()
    controls.tap_control("a").step_frame()
    assert observed == [(True, "<Keyboard>/a")]


def test_a_custom_interaction_is_one_function_or_one_class(run_timeline):
    def perform_on_release(context):
        if context.released:
            context.perform()

    class AlternatePressInteraction:
        press_count = 0

        def __call__(self, context):
            self.press_count += context.pressed
            if context.pressed and self.press_count % 2 == 0:
                context.perform()

    assert run_timeline(perform_on_release, "v^") == ". SP"
    assert run_timeline(AlternatePressInteraction(), "v^v^v") == ". . SP . ."


def test_focus_loss_emits_no_performed_event(create_input):
    controls = create_input(
        go=vector(ARROWS, "<Gamepad>/leftStick"),
        x=axis("<Keyboard>/a", "<Gamepad>/leftTrigger", kind=ActionKind.PASS_THROUGH),
    )
    controls.press_controls("upArrow", "a").set_control("pad/leftStick", (0.4, 0)).set_control(
        "pad/leftTrigger", 0.2
    ).step_frame()
    logs = controls.record_events("go"), controls.record_events("x")
    controls.interrupt()
    controls.step_frame()
    assert [[event.moment for event in log] for log in logs] == [["canceled"], ["canceled"]]


def test_a_bound_method_interaction_is_called_on_the_original_instance(create_input):
    class PressCounter:
        press_count = 0

        def count_press(self, context):
            self.press_count += context.pressed

    press_counter = PressCounter()
    create_input(go=button("<Keyboard>/a", interactions=press_counter.count_press)).tap_control(
        "a"
    ).step_frame()
    assert press_counter.press_count == 1


def test_unsubscribing_stops_delivery_within_the_same_frame(create_input):
    controls, received_events = create_input(go=button("<Keyboard>/a")), []
    unsubscribe = controls.on(
        "go", performed=lambda event: (received_events.append(event), unsubscribe())
    )
    controls.tap_control("a").tap_control("a").step_frame()
    assert len(received_events) == 1


def test_a_tap_can_be_claimed_in_the_frame_in_which_it_performs(create_input):
    controls = create_input(go=button("<Keyboard>/a", interactions="tap"))
    controls.press_controls("a").step_frame()
    controls.release_controls("a").step_frame()
    assert (controls.claim("go"), controls.claim("go")) == (True, False)


@pytest.mark.parametrize(
    ("interaction", "seconds", "should_perform"),
    [("tap", 0.19, True), ("tap", 0.21, False), ("slowTap", 0.49, False), ("slowTap", 0.51, True)],
)
def test_a_tap_and_a_slow_tap_have_unitys_durations(
    create_input, interaction, seconds, should_perform
):
    controls = create_input(go=button("<Keyboard>/a", interactions=interaction))
    controls.press_controls("a").step_frame()
    assert controls.release_controls("a").step_frame(seconds).go.performed is should_perform


@pytest.mark.parametrize(("gap_seconds", "should_perform"), [(0.74, True), (0.76, False)])
def test_a_double_tap_allows_750_ms_between_taps(create_input, gap_seconds, should_perform):
    controls = create_input(go=button("<Keyboard>/a", interactions="multiTap"))
    controls.tap_control("a").step_frame()
    assert controls.tap_control("a").step_frame(gap_seconds).go.performed is should_perform


def test_a_default_button_event_includes_its_value_and_control(create_input):
    controls = create_input(go=button("<Keyboard>/a", "<Gamepad>/rightTrigger"))
    events = controls.record_events("go")
    controls.set_control("pad/rightTrigger", 0.8).step_frame()
    assert {(event.value, event.control.name) for event in events} == {(0.8, "rightTrigger")}


def test_a_default_button_reports_the_disabled_phase(create_input):
    controls = create_input(go=button("<Keyboard>/a"))
    controls.disable("Player")
    assert [controls.step_frame().status("go").phase for _ in range(2)] == [
        ActionPhase.DISABLED
    ] * 2


def test_removing_an_interaction_in_progress_returns_the_action_to_waiting(create_input):
    controls = create_input(dodge=button(bind("<Keyboard>/t", interactions="multiTap")))
    controls.press_controls("t").step_frame()
    controls.release_controls("t").step_frame()
    assert controls.step_frame().status("dodge").phase == "started"

    controls.bindings.configure("dodge", interactions="")

    assert [controls.step_frame().status("dodge").phase for _ in range(2)] == ["waiting"] * 2
