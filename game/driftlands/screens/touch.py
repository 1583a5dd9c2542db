"""Selects the touch controls to show. Controls for unavailable actions are hidden."""

from driftlands.screens.layout import HudLayout
from driftlands.snapshot import InputSnapshot
from driftlands.world import WorldState, building, structures
from driftlands.world.entities import StructureKind
from driftlands.world.survivors import can_revive
from inputframe import TouchButton, TouchStick, mark_translatable

TouchControl = TouchButton | TouchStick

# One stick drives both movement and aim, so that the other thumb is free for the buttons.
_STICK = TouchStick(["Player/Move", "Player/AimStick"], 92, -92, mark_translatable("Move"), 52)
_STRIKE = TouchButton("Player/Strike", -66, -104, mark_translatable("Strike"), 44)
_DASH = TouchButton("Player/Dash", -156, -76, mark_translatable("Dash"), 32)
_BUILD = TouchButton("Player/BuildToggle", -46, -196, mark_translatable("Build"), 30)
_CANCEL = _BUILD._replace(action="Build/Cancel", label=mark_translatable("Done"))
_DEMOLISH = TouchButton("Player/Demolish", -46, -268, mark_translatable("Remove"), 28)
_USE_ACTIONS = ("Player/Interact", "Player/Revive")
_USE = TouchButton([*_USE_ACTIONS], -140, -168, mark_translatable("Use"), 34)
_CONFIRM = _USE._replace(action="Build/Confirm", label=mark_translatable("Place"))
#: The actions whose button is replaced by Place in build mode.
REPLACED_ACTIONS = frozenset(_USE_ACTIONS)
_PAUSE = TouchButton("Player/Menu", -34, 92, mark_translatable("Pause"), 23)
_BAG = TouchButton("Player/Inventory", -88, 92, mark_translatable("Bag"), 23)
# In landscape there is not enough height for these buttons on the right.
_WIDE_PANEL_BUTTONS = (_PAUSE._replace(x=34, y=122), _BAG._replace(x=88, y=122))


def get_touch_controls(
    world: WorldState, snapshot: InputSnapshot, layout: HudLayout
) -> tuple[TouchControl, ...]:
    """Return player one's touch controls for `world` and `snapshot`, scaled by `layout.scale`."""
    player = world.player
    controls: list[TouchControl] = [
        _STICK,
        *(_WIDE_PANEL_BUTTONS if layout.is_wide else (_PAUSE, _BAG)),
    ]
    can_fight = not (world.voyage or player.is_downed)
    if can_fight:
        controls += [_STRIKE, _DASH]
    if snapshot.build_mode_active and not world.voyage:
        controls += [_CONFIRM, _CANCEL]
    elif can_fight:
        controls.append(_BUILD)
        if snapshot.demolish.held or building.find_demolish_candidate(world, player, snapshot):
            controls.append(_DEMOLISH)
        if can_revive(world, player):
            controls.append(_USE._replace(label=mark_translatable("Revive")))
        elif usable_structure := structures.find_usable_structure(world, player):
            controls.append(
                _USE._replace(
                    label=mark_translatable("Board")
                    if usable_structure.kind is StructureKind.RAFT
                    else mark_translatable("Stoke")
                )
            )
    scale = layout.scale
    return tuple(
        control._replace(x=control.x * scale, y=control.y * scale, radius=control.radius * scale)
        for control in controls
    )
