"""Implements a bot that reads the world state and controls the game through device events."""

from typing import NamedTuple

from driftlands.world import building
from driftlands.world.entities import ItemKind, StructureKind
from driftlands.world.geometry import find_nearest_entity, rotate_direction
from driftlands.world.goals import GoalKind, get_next_goal
from inputframe import Vec2


class BotIntent(NamedTuple):
    move: Vec2 = Vec2()
    aim_target: Vec2 | None = None
    tap: str | None = None
    hold: str | None = None


class DeviceDriver:
    def __init__(self, harness):
        self.harness = harness
        self.pressed_button = None
        self.values = {}

    def set_control(self, path, value):
        """Submit `value` for the control at `path`, unless `value` equals the previous value."""
        if self.values.get(path, 0) != value:
            self.values[path] = value
            self.harness.submit(path, value)

    def apply_intent(self, intent):
        self.set_movement(intent.move)
        if intent.aim_target is not None:
            self.aim_at_position(intent.aim_target)
        pressed_button = intent.hold or (intent.tap if self.pressed_button is None else None)
        if pressed_button != self.pressed_button:
            for button, value in ((self.pressed_button, 0), (pressed_button, 1)):
                if button:
                    self.harness.submit(self.BUTTONS[button], value)
        self.pressed_button = pressed_button


class KeyboardMouseDriver(DeviceDriver):
    BUTTONS = {  # noqa: RUF012
        "play": "<Keyboard>/enter",
        "strike": "<Mouse>/leftButton",
        "place": "<Mouse>/leftButton",
        "dash": "<Keyboard>/space",
        "use": "<Keyboard>/e",
        "build": "<Keyboard>/b",
        "next": "<Keyboard>/r",
    }

    def set_movement(self, move):
        for key, amount in (("d", move.x), ("a", -move.x), ("s", move.y), ("w", -move.y)):
            self.set_control(f"<Keyboard>/{key}", float(amount > 0.38))

    def aim_at_position(self, position):
        self.harness.move_pointer(position)


class KeyboardDriver(KeyboardMouseDriver):
    def aim_at_position(self, position):
        """Ignore `position`, since this driver does not move the mouse."""


class GamepadDriver(DeviceDriver):
    BUTTONS = {  # noqa: RUF012
        "play": "<Gamepad>/buttonSouth",
        "strike": "<Gamepad>/rightTrigger",
        "place": "<Gamepad>/buttonSouth",
        "dash": "<Gamepad>/leftTrigger",
        "use": "<Gamepad>/buttonWest",
        "build": "<Gamepad>/dpad/up",
        "next": "<Gamepad>/rightShoulder",
    }

    def set_movement(self, move):
        self.set_stick("leftStick", move.clamp_length())

    def aim_at_position(self, position):
        self.set_stick("rightStick", (position - self.harness.world.player.position).normalized())

    def set_stick(self, stick, direction):
        self.set_control(f"<Gamepad>/{stick}", tuple(round(axis, 3) for axis in direction))


class TouchDriver:
    """A driver that uses touch0 to move and aim, and touch1 for buttons and picker slots."""

    LABELS = {"strike": "Strike", "place": "Place", "dash": "Dash", "build": "Build Done"}  # noqa: RUF012

    def __init__(self, harness):
        self.harness = harness
        self.pressed_button = None
        self.is_stick_touched = False

    def apply_intent(self, intent):
        if self.harness.app.session and self.harness.world.time:
            player_position = self.harness.world.player.position
            self.drag_stick(
                intent.move
                or ((intent.aim_target or player_position) - player_position).normalized() * 0.3
            )
        pressed_button = intent.hold or (intent.tap if self.pressed_button is None else None)
        if pressed_button != self.pressed_button:
            self.harness.submit("<Touchscreen>/touch1/press", 0)
            if pressed_button and (position := self.find_button_position(pressed_button)):
                self.harness.submit("<Touchscreen>/touch1/position", position)
                self.harness.submit("<Touchscreen>/touch1/press", 1)
        self.pressed_button = pressed_button

    def drag_stick(self, deflection):
        touch_path = "<Touchscreen>/touch0"
        stick_center = self.harness.find_touch_control("Move")
        if not self.is_stick_touched:
            self.is_stick_touched = True
            self.harness.submit(f"{touch_path}/position", stick_center)
            self.harness.submit(f"{touch_path}/press", 1)
        self.harness.submit(f"{touch_path}/position", stick_center + deflection * 52)

    def find_button_position(self, button):
        if button == "play":
            return self.harness.host.size.x / 2, self.harness.host.size.y * 0.73 + 20
        if button == "next":
            kinds = list(StructureKind)
            return self.harness.get_slot_center(
                kinds[(kinds.index(self.harness.world.player.selected_kind) + 1) % len(kinds)]
            )
        return self.harness.find_touch_control(*self.LABELS.get(button, "Revive Board").split())


def play_from_title(harness, driver, minutes=20, dt=1 / 30):
    """Start a session on `harness` with `driver`, and call `continue_playing`.

    `minutes` and `dt` are passed to `continue_playing`, whose result is returned.
    """
    driver.apply_intent(BotIntent(tap="play"))
    harness.step_frames()
    return continue_playing(harness, driver, minutes, dt)


def continue_playing(harness, driver, minutes=20, dt=1 / 30):
    """Step `harness` by `dt` seconds per frame with input from `driver`, and return the world.

    Stop when the session ends, or after `minutes` of game time.
    """
    while not harness.world.outcome and harness.world.time < minutes * 60:
        driver.apply_intent(choose_intent(harness.world))
        harness.step_frames(dt=dt)
    return harness.world


def choose_intent(world):
    player = world.player
    goal = get_next_goal(world)
    if world.voyage:
        return steer_raft(world.voyage, goal.position)
    if player.is_downed:
        return walk_to_position(world, world.companion.position)
    threat = find_nearest_entity(
        world.creatures, player.position, 2.0 if world.companion.is_downed else 6.0
    )
    if threat and world.is_night:
        return fight_creature(world, threat)
    match goal.task:
        case GoalKind.REVIVE:
            # A canceled revive requires a new press.
            return BotIntent(
                hold="use" if player.revive_seconds or world.time % 0.4 > 0.1 else None
            )
        case GoalKind.BOARD if abs(goal.position - player.position) < 2.2:
            return BotIntent(tap="use")
        case GoalKind.GATHER if goal.position is not None:
            return harvest_node(world, goal.position)
        case GoalKind.BUILD:
            return build_structure(world, goal.structure_kind, goal.position)
        case GoalKind.FORTIFY:
            return build_defenses(world)
        case GoalKind.FIGHT:
            return walk_to_position(world, get_camp_position(world), stop_distance=2.0)
    return walk_to_position(world, goal.position or player.position)


def get_camp_position(world):
    campfires = (
        structure
        for structure in world.structures.values()
        if structure.kind is StructureKind.CAMPFIRE
    )
    return (find_nearest_entity(campfires, world.player.position) or world.player).position


def walk_to_position(world, position, stop_distance=0.0):
    offset = position - world.player.position
    if abs(offset) <= stop_distance:
        return BotIntent(aim_target=position)
    # Weaving and dashing get the bot past trees and structures.
    weave_angle = 0.5 if world.time % 1.4 < 0.7 else -0.3
    dash = "dash" if abs(offset) > 4 + stop_distance else None
    return BotIntent(rotate_direction(offset.normalized(), weave_angle), position, tap=dash)


def harvest_node(world, position):
    is_in_reach = abs(position - world.player.position) < 1.5
    return (
        BotIntent(aim_target=position, tap="strike")
        if is_in_reach
        else walk_to_position(world, position)
    )


def fight_creature(world, threat):
    player = world.player
    if world.player.build_preview is not None:
        return BotIntent(tap="build")
    if abs(threat.position - player.position) < 1.8:
        return BotIntent(aim_target=threat.position, tap="strike")
    return walk_to_position(
        world,
        threat.position if player.health > 50 else get_camp_position(world),
        stop_distance=1.2,
    )


def build_defenses(world):
    sling_count = [structure.kind for structure in world.structures.values()].count(
        StructureKind.SLING
    )
    missing_item = building.find_missing_item(world, StructureKind.SLING)
    if sling_count <= 2 * world.day and not missing_item:
        return build_structure(world, StructureKind.SLING, None)
    sources = (
        node
        for node in world.nodes.values()
        if node.strikes_left and node.item is (missing_item or ItemKind.WOOD)
    )
    return harvest_node(
        world, (find_nearest_entity(sources, world.player.position) or world.player).position
    )


def build_structure(world, kind, shore_position):
    player = world.player
    build_position = shore_position or get_camp_position(world)
    if abs(build_position - player.position) > (1.5 if shore_position else 3.5):
        return walk_to_position(world, build_position)
    if player.build_preview is None:
        return BotIntent(tap="build")
    if player.selected_kind is not kind:
        return BotIntent(tap="next")
    direction = (
        rotate_direction(player.aim, 0.4)
        if building.find_placement_blocker(world, player, player.build_preview)
        else player.aim
    )
    return BotIntent(aim_target=player.position + direction * 1.7, tap="place")


def steer_raft(raft, gap):
    outward = raft.position.normalized()
    if gap is None:
        course = outward
    else:
        is_aligned = abs(gap.normalized() * abs(raft.position) - raft.position) < 1.0
        course = (gap + gap.normalized() * (4 if is_aligned else -4.5) - raft.position).normalized()
    cross_product = raft.heading.x * course.y - raft.heading.y * course.x
    alignment = raft.heading.dot(course)
    if alignment > 0:
        rudder = max(-1.0, min(1.0, cross_product * 6))
    elif cross_product > 0:
        rudder = 1.0
    else:
        rudder = -1.0
    return BotIntent(Vec2(rudder, -1.0 if alignment > 0.8 else 0.0))
