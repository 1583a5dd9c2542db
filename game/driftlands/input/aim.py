"""Computes the aim direction from the stick or the pointer."""

from driftlands.data import InputRules
from inputframe import Vec2


def is_stick_aiming(stick: Vec2, rules: InputRules) -> bool:
    """Return whether the length of `stick` exceeds `rules.aim_stick_deadzone`.

    `stick` is a raw value, because the action asset applies no dead zone to AimStick.
    """
    return stick.length() > rules.aim_stick_deadzone


def resolve_aim(
    previous_aim: Vec2, pointer: Vec2 | None, player_position: Vec2, stick: Vec2, rules: InputRules
) -> Vec2:
    """Return the aim as a unit vector: the direction of `stick`, if outside the dead zone.

    Otherwise return the direction from `player_position` to `pointer`, both in tiles. Return
    `previous_aim` if `pointer` is None or nearer than `rules.aim_pointer_min_distance`.
    """
    if is_stick_aiming(stick, rules):
        return stick.normalized()
    if pointer is not None:
        offset = pointer - player_position
        distance = offset.length()
        if distance >= rules.aim_pointer_min_distance:
            return offset / distance
    return previous_aim
