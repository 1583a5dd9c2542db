"""Tests that compare the results of random event streams with a reference model."""

import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from inputframe import (
    WASD,
    ActionKind,
    ActionMap,
    InputFrame,
    StepReader,
    axis,
    button,
    chord,
    opposites,
    vector,
)

TRIGGER, STICK = "<Gamepad>/rightTrigger", "<Gamepad>/leftStick"
KEYS = [f"<Keyboard>/{name}" for name in ("w", "a", "s", "d", "space", "leftCtrl")]


class BasicControls(InputFrame):
    fire = button("<Keyboard>/space", TRIGGER)
    move = vector(WASD, STICK)
    steer = axis(opposites("<Keyboard>/a", TRIGGER))


class AllFeatureControls(BasicControls, maps=[ActionMap("Menu", priority=1, consumes=True)]):
    save = button(chord("<Keyboard>/ctrl", "<Keyboard>/s"))
    charge = button("<Keyboard>/space", TRIGGER, interactions="hold(duration=0.05),tap,multiTap")
    crouch = button("<Keyboard>/a", "<Keyboard>/d", interactions="toggle")
    peek = button(f"{STICK}/up", "<Keyboard>/w", kind=ActionKind.PASS_THROUGH)
    special = button(interactions="combo(steps=Fire>Save)")
    ok = button("<Keyboard>/d", map="Menu", interactions="buffer")
    browse = vector("<Gamepad>/dpad", map="Menu", interactions="repeat")


BUTTONS = ("fire", "save", "charge", "crouch", "peek", "ok")
unit_floats = st.integers(-10, 10).map(lambda n: n / 10)
control_events = st.one_of(
    st.tuples(st.sampled_from([*KEYS, "<Gamepad>/dpad/up"]), st.sampled_from([0.0, 1.0])),
    st.tuples(st.just(TRIGGER), unit_floats.map(abs)),
    st.tuples(st.just(STICK), st.tuples(unit_floats, unit_floats)),
)
STATE_CHANGES = {
    "blur": lambda controls: controls.interrupt(),
    "unplug": lambda controls: controls.disconnect_pad(1),
    "plug": lambda controls: len(controls.pads) < 4 and controls.connect_pad("Other"),
    "rebind": lambda controls: controls.bindings.override("fire", "<Keyboard>/w"),
    "reset": lambda controls: controls.bindings.reset(),
    "tune": lambda controls: controls.bindings.configure("fire", interactions="toggle,hold"),
    "restrict": lambda controls: controls.restrict("Gamepad"),
    "free": lambda controls: controls.restrict(None),
    **{
        f"on {name}": lambda controls, name=name: controls.enable(name)
        for name in ("Player", "Menu")
    },
    **{
        f"off {name}": lambda controls, name=name: controls.disable(name)
        for name in ("Player", "Menu")
    },
    **{
        f"claim {name}": lambda controls, name=name: controls.claim(name)
        for name in (*BUTTONS, "move")
    },
    **{
        f"end {name}": lambda controls, name=name: controls.end_hold(name)
        for name in ("crouch", "move")
    },
}
event_streams = st.lists(st.lists(control_events, max_size=5), max_size=25)
streams_with_state_changes = st.lists(
    st.lists(control_events | st.sampled_from(sorted(STATE_CHANGES)), max_size=5), max_size=30
)


class ReferenceModel:
    def __init__(self):
        self.values = dict.fromkeys([*KEYS, TRIGGER], 0.0) | {STICK: (0, 0)}
        self.is_trigger_down = False

    def apply_event(self, path, value):
        self.values[path] = value
        self.is_trigger_down = self.values[TRIGGER] >= (0.375 if self.is_trigger_down else 0.5)

    def is_fire_held(self):
        return self.is_trigger_down or self.values["<Keyboard>/space"] == 1

    def get_speed(self):
        w, a, s, d = (self.values[key] for key in KEYS[:4])
        tilt = (math.hypot(*self.values[STICK]) - 0.125) / 0.8
        return min(max(math.hypot(d - a, s - w), tilt, 0), 1)


def run_frame(controls, events):
    for event in events:
        if isinstance(event, str):
            STATE_CHANGES[event](controls)
        else:
            controls.submit(*event)
    return controls.step_frame(0.03)


@given(event_streams)
def test_frames_match_the_model(create_input, stream):
    controls, model = create_input(BasicControls), ReferenceModel()
    for events in stream:
        levels = [model.is_fire_held()]
        for event in events:
            model.apply_event(*event)
            levels.append(model.is_fire_held())
        transitions = list(zip(levels, levels[1:], strict=False))  # noqa: RUF007
        frame = run_frame(controls, events)
        assert (frame.fire.pressed, frame.fire.released) == (
            (False, True) in transitions,
            (True, False) in transitions,
        )
        assert frame.fire.held == levels[-1]
        assert frame.move.length() == approx(model.get_speed())
        assert frame.steer == approx(model.values[TRIGGER] - model.values["<Keyboard>/a"])


@given(streams_with_state_changes)
def test_edges_are_paired_values_are_in_range_and_no_action_remains_held(create_input, stream):
    controls = create_input(AllFeatureControls)
    release_events = [*((key, 0) for key in (*KEYS, TRIGGER, "<Gamepad>/dpad/up")), (STICK, (0, 0))]
    previous_frame = controls.frame
    for events in [*stream, release_events]:
        frame = run_frame(controls, events)
        for name in BUTTONS:
            old, new = previous_frame[name], frame[name]
            ended = new.released or new.interrupted
            assert new.pressed or new.held == (old.held and not ended)
            assert not new.pressed or new.held or ended
            assert not ended or old.held or new.pressed
            assert not (new.pressed and old.held) or ended
        assert frame.move.length() <= 1 + 1e-12
        assert -1 <= frame.steer <= 1
        previous_frame = frame
    toggles = {"crouch", "fire"} if any("tune" in events for events in stream) else {"crouch"}
    assert not any(frame[name].held for name in set(BUTTONS) - toggles)
    assert (frame.move, frame.steer, frame.browse) == ((0, 0), 0, (0, 0))
    controls.interrupt()
    frame = controls.step_frame(9)
    assert not any(frame[name].held for name in BUTTONS)
    assert {frame.status(name).phase for name in controls.asset.actions} <= {"waiting", "disabled"}


@given(event_streams)
def test_results_do_not_depend_on_how_frames_split_a_stream(create_input, stream):
    def run_stream(frame_events):
        controls, received_events = create_input(AllFeatureControls), []
        for name in controls.asset.actions:
            controls.on(
                name,
                started=received_events.append,
                performed=received_events.append,
                canceled=received_events.append,
            )
        for events in frame_events:
            for event in events:
                controls.submit(*event)
            controls.step_frame(0)
        controls.step_frame(0)
        return received_events, {**controls.step_frame(0).to_data(), "frame_index": 0}

    assert run_stream(stream) == run_stream([[event for events in stream for event in events]])


@given(event_streams, st.data())
def test_a_step_reader_delivers_each_edge_to_one_step(create_input, stream, data):
    controls = create_input(BasicControls)
    reader, render_frames, step_frames = StepReader(controls.frame), [], []
    for events in stream:
        render_frames.append(run_frame(controls, events))
        reader.push(render_frames[-1])
        step_frames += [reader.take() for _ in range(data.draw(st.integers(0, 3)))]
    step_frames += [reader.take() for _ in range(len(stream) + sum(map(len, stream)))]
    press_count = sum(frame.fire.press_count for frame in render_frames)
    assert sum(frame.fire.pressed for frame in step_frames) == press_count
    end_count = sum(frame.fire.released + frame.fire.interrupted for frame in step_frames)
    assert end_count == press_count - controls.frame.fire.held
