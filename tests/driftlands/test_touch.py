"""Tests for touch input and the picker's slots."""

from itertools import combinations, product

import pytest

from driftlands.screens import palette
from driftlands.screens.layout import compute_layout
from driftlands.screens.touch import get_touch_controls
from driftlands.world.entities import ItemKind, StructureKind
from inputframe import ButtonState, TouchStick, Vec2

from .draw_recorder import DrawRecorder

LEFT_BUTTON = "<Mouse>/leftButton"
CAPTION_HEIGHT = 61  # of the picker's two rows of text
NOTCHED_SCREENS = [((390, 844), (0, 47, 0, 34)), ((844, 390), (47, 0, 47, 21))]
SCREEN_SIZES = [
    (320, 568),
    (568, 320),
    (667, 375),
    (360, 640),
    (768, 1024),
    (1024, 768),
    (500, 500),
]


@pytest.fixture
def phone_game(create_harness):
    """A portrait touch game in build mode, with 50 of each item."""
    harness = create_harness(size=(400, 640))
    harness.tap_screen((200, 490))
    harness.world.bag.update(dict.fromkeys(ItemKind, 50))
    assert harness.tap_screen((354, 444)).build_mode_active
    return harness


def test_a_click_on_a_slot_selects_it_and_neither_places_nor_strikes(running_game):
    running_game.world.bag.update(dict.fromkeys(ItemKind, 50))
    running_game.tap_controls("<Keyboard>/b")
    running_game.submit("<Mouse>/position", running_game.get_slot_center(StructureKind.SLING))
    running_game.press_controls(LEFT_BUTTON)
    running_game.move_pointer(running_game.world.player.position - Vec2(2, 0))
    assert running_game.step_frames(20).build_mode_active
    assert (running_game.world.player.selected_kind, running_game.world.structures) == (
        StructureKind.SLING,
        {},
    )
    running_game.release_controls(LEFT_BUTTON)
    running_game.tap_controls(LEFT_BUTTON)
    assert (len(running_game.world.structures), running_game.world.player.strike_count) == (1, 0)


def test_taps_select_a_structure_and_a_tile_and_the_place_button_builds_it(phone_game):
    phone_game.tap_screen(phone_game.get_slot_center(StructureKind.WALL))
    build_position = phone_game.world.player.position + Vec2(-2, -1)
    phone_game.tap_screen(phone_game.app.session.camera.convert_to_window(build_position))
    phone_game.step_frames(30)
    assert phone_game.world.structures == {}
    phone_game.tap_touch_button("Place")
    assert [(s.kind, s.position) for s in phone_game.world.structures.values()] == [
        (StructureKind.WALL, build_position)
    ]


def test_touch_hints_show_no_keyboard_keys(phone_game):
    phone_game.tap_screen((354, 444))
    assert {"Move", "Strike", "Dash", "Build", "Pause"} <= set(phone_game.headless.texts)
    assert not {"W", "Space", "Esc", "Tab"} & set(phone_game.headless.texts)


def test_a_panel_hides_the_touch_controls(phone_game):
    phone_game.tap_screen((366, 92))
    assert (phone_game.screen, "Move" in phone_game.headless.texts) == ("pause", False)


@pytest.mark.parametrize(
    ("size", "insets"), NOTCHED_SCREENS + [(size, (0, 0, 0, 0)) for size in SCREEN_SIZES]
)
def test_touch_controls_overlap_neither_each_other_nor_the_slots(running_game, size, insets):
    layout = compute_layout(Vec2(*size), insets, True)
    world = running_game.world
    width, height = layout.size
    world.companion.position = world.player.position
    for is_building in (False, True):
        snapshot = running_game.step_frames()._replace(build_mode_active=is_building)
        snapshot = snapshot._replace(demolish=ButtonState(held=True))
        circles = [
            (
                Vec2(control.x / layout.scale % width, control.y / layout.scale % height),
                control.radius / layout.scale,
                control,
            )
            for control in get_touch_controls(world, snapshot, layout)
        ]
        assert all(
            abs(first[0] - second[0]) > first[1] + second[1]
            for first, second in combinations(circles, 2)
        )
    for (center, radius, control), (x, y, slot_size, _) in product(circles, layout.slots.values()):
        closest = Vec2(min(max(center.x, x), x + slot_size), min(max(center.y, y), y + slot_size))
        assert abs(closest - center) > radius * (2 if isinstance(control, TouchStick) else 1.3)
        assert slot_size * layout.scale >= 44


def test_mouse_movement_overrides_a_tapped_tile(phone_game):
    phone_game.tap_screen((100, 300))
    tap_position = phone_game.step_frames().pointer_world
    phone_game.submit("<Mouse>/position", (300, 300))
    assert phone_game.step_frames().pointer_world.x > tap_position.x + 1


def test_the_aim_stick_clears_a_tapped_tile(phone_game):
    phone_game.tap_screen((100, 300))
    assert phone_game.step_frames().aim_is_pointer
    for deflection in (1, 0):
        phone_game.submit("<Gamepad>/rightStick", (0, deflection))
        snapshot = phone_game.step_frames()
    assert (snapshot.aim, snapshot.aim_is_pointer) == ((0, 1), False)


def test_strike_stays_available_in_build_mode_and_exits_it(phone_game):
    assert "Strike" in phone_game.headless.texts
    assert not phone_game.tap_touch_button("Strike").build_mode_active
    assert (phone_game.world.player.strike_count, phone_game.world.structures) == (1, {})


@pytest.mark.parametrize("direction_y", [-1, 1])
@pytest.mark.parametrize("size", [(390, 664), (844, 340), *SCREEN_SIZES])
def test_the_picker_does_not_cover_the_player(create_touch_game, size, direction_y):
    harness = create_touch_game(size)
    harness.tap_touch_button("Build")
    stick_center = harness.find_touch_control("Move")
    harness.submit("<Touchscreen>/touch1/position", stick_center)
    harness.press_controls("<Touchscreen>/touch1/press")
    harness.submit("<Touchscreen>/touch1/position", stick_center + Vec2(0, 20 * direction_y))
    harness.step_frames(15, dt=0.1)
    layout, camera = harness.layout, harness.app.session.camera
    head_y, feet_y = (
        layout.convert_from_window(
            camera.convert_to_window(harness.world.player.position + offset)
        ).y
        for offset in (Vec2(0, -1.2), Vec2(0, 0.3))
    )
    slot = layout.slots[StructureKind.WALL]
    if layout.is_picker_at_top:
        assert head_y > slot.bottom + CAPTION_HEIGHT
    else:
        assert feet_y < slot.y - CAPTION_HEIGHT


def test_the_picker_does_not_cover_the_reason_for_a_refusal(create_touch_game):
    harness = create_touch_game()
    harness.tap_touch_button("Build")
    harness.step_frames(15, dt=0.1)
    tile_position = harness.world.player.position + Vec2(0, -2)
    harness.tap_screen(harness.app.session.camera.convert_to_window(tile_position))
    reason_y = DrawRecorder(harness).get_texts()["Not enough in the bag"].y
    assert reason_y > harness.layout.slots[StructureKind.WALL].bottom + CAPTION_HEIGHT + 12


@pytest.fixture
def facing_wall_game(create_touch_game):
    """A touch game whose player faces a wall."""
    harness = create_touch_game()
    harness.add_structure(StructureKind.WALL, Vec2(2, 0))
    harness.step_frames()
    return harness


def test_the_target_of_remove_is_marked_before_any_tap(facing_wall_game):
    marker_colors = []
    facing_wall_game.host.painter.line = lambda *arguments, **options: marker_colors.append(
        arguments[4]
    )
    facing_wall_game.step_frames()
    assert palette.CORAL in marker_colors
    facing_wall_game.world.structures.clear()
    marker_colors.clear()
    facing_wall_game.step_frames()
    assert palette.CORAL not in marker_colors


@pytest.mark.parametrize("toggle", [False, True])
def test_remove_shows_the_refund_on_the_first_tap_and_acts_on_the_second(facing_wall_game, toggle):
    facing_wall_game.controls.bindings.prefer("Player/Demolish", toggle=toggle)
    facing_wall_game.tap_touch_button("Remove")
    assert "Tap again to demolish: +1 wood" in facing_wall_game.headless.texts
    assert len(facing_wall_game.world.structures) == 1
    facing_wall_game.tap_touch_button("Remove")
    assert facing_wall_game.world.structures == {}


def test_a_first_tap_on_remove_expires(facing_wall_game):
    facing_wall_game.tap_touch_button("Remove")
    facing_wall_game.step_frames(31, dt=0.1)
    facing_wall_game.tap_touch_button("Remove")
    assert len(facing_wall_game.world.structures) == 1


def test_a_first_tap_on_remove_does_not_apply_to_another_structure(facing_wall_game):
    facing_wall_game.tap_touch_button("Remove")
    facing_wall_game.world.player.position += Vec2(0, -2)
    facing_wall_game.add_structure(StructureKind.WALL, Vec2(2, 0))
    facing_wall_game.tap_touch_button("Remove")
    assert len(facing_wall_game.world.structures) == 2
