"""Tests for the patch of pymunk, applied to its desktop build. They also pass with pymunk 6."""

import copy
import importlib.util
from pathlib import Path

import pytest

from inputframe_web.packages.source_patches import apply_source_patch

pymunk = pytest.importorskip("pymunk")

BALL_TYPE, FLOOR_TYPE = 1, 2


@pytest.fixture
def space():
    """Return a patched space, with a ball that overlaps a floor and is falling through it."""
    path = apply_source_patch("pymunk/space.py", Path(pymunk.space.__file__))
    module = importlib.util.module_from_spec(pymunk.space.__spec__)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    space = module.Space()
    body = pymunk.Body(1, 1)
    body.position, body.velocity = (0, 9), (0, -60)
    ball, floor = pymunk.Circle(body, 10), pymunk.Segment(space.static_body, (-50, 0), (50, 0), 1)
    ball.collision_type, floor.collision_type = BALL_TYPE, FLOOR_TYPE
    space.add(body, ball, floor)
    return space


def run_steps(space, step_count=30):
    for _ in range(step_count):
        space.step(1 / 60)


def is_ball_above_floor(space):
    return space.bodies[0].position.y > 0


def create_recorder(calls, label, result=True):
    def record_call(*_):
        calls.append(label)
        return result

    return record_call


def test_a_callback_gets_the_shapes_in_order_and_the_handler_data(space):
    def record_types(arbiter, _, data):
        data["types"] = [shape.collision_type for shape in arbiter.shapes]

    handler = space.add_collision_handler(FLOOR_TYPE, BALL_TYPE)
    handler.post_solve = record_types

    run_steps(space)

    assert handler.data == {"types": [FLOOR_TYPE, BALL_TYPE]}


def test_a_pair_of_types_has_one_handler(space):
    assert space.add_collision_handler(1, 2) is space.add_collision_handler(2, 1)


@pytest.mark.parametrize("name", ["begin", "pre_solve"])
@pytest.mark.parametrize("result", [True, False])
def test_the_result_of_a_callback_decides_whether_shapes_collide(space, name, result):
    setattr(space.add_collision_handler(BALL_TYPE, FLOOR_TYPE), name, lambda *_: result)

    run_steps(space)

    assert is_ball_above_floor(space) == result


def test_a_rejection_by_begin_skips_every_callback_but_separate(space):
    calls = []
    handler = space.add_collision_handler(BALL_TYPE, FLOOR_TYPE)
    for name in ("begin", "pre_solve", "post_solve", "separate"):
        setattr(handler, name, create_recorder(calls, name, result=name != "begin"))

    run_steps(space)

    assert calls == ["begin", "separate"]


def test_a_rejection_by_pre_solve_applies_to_one_step(space):
    results = iter([False])
    space.add_collision_handler(BALL_TYPE, FLOOR_TYPE).pre_solve = lambda *_: next(results, True)

    run_steps(space)

    assert is_ball_above_floor(space)


@pytest.mark.parametrize(
    ("labels", "expected_calls"),
    [
        (["pair", "default", "wildcard"], ["pair"]),
        (["default", "wildcard"], ["default"]),
        (["wildcard", "other pair"], ["wildcard"]),
    ],
)
def test_one_handler_overrides_the_others(space, labels, expected_calls):
    calls = []
    factories = {
        "pair": lambda: space.add_collision_handler(BALL_TYPE, FLOOR_TYPE),
        "other pair": lambda: space.add_collision_handler(BALL_TYPE, BALL_TYPE),
        "default": space.add_default_collision_handler,
        "wildcard": lambda: space.add_wildcard_collision_handler(BALL_TYPE),
    }
    for label in labels:
        factories[label]().begin = create_recorder(calls, label)

    run_steps(space, 1)

    assert calls == expected_calls


def test_a_copy_of_a_space_keeps_its_handlers(space):
    space.add_collision_handler(BALL_TYPE, FLOOR_TYPE).begin = lambda *_: False
    copied_space = copy.deepcopy(space)

    run_steps(copied_space)

    assert not is_ball_above_floor(copied_space)


def test_shapes_can_be_removed_during_iteration(space):
    for shape in space.shapes:
        space.remove(shape)

    assert len(space.shapes) == 0


def test_shapes_and_bodies_can_be_concatenated(space):
    space.remove(*(list(space.shapes) + space.bodies))

    assert space.shapes + space.bodies == []
