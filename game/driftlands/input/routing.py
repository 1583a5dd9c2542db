"""Decides which presses enter build mode, exit build mode, or go only to the Build action map."""

from collections.abc import Collection, Hashable, Mapping
from typing import NamedTuple

TOGGLE = "Player/BuildToggle"
MENU = "Player/Menu"
CANCEL = "Build/Cancel"


class RoutingResult(NamedTuple):
    """The new build mode state, the Player actions to suppress, and whether build mode ended."""

    is_building: bool
    masked_actions: frozenset[str] = frozenset()
    has_exited: bool = False


def route_presses(
    is_building: bool, presses: Mapping[str, Hashable], build_controls: Collection[Hashable]
) -> RoutingResult:
    """Return the `RoutingResult` for `presses`, a mapping from pressed action to control.

    `is_building` is the current mode, and `build_controls` are the controls bound in the Build map.
    Masking compares controls instead of actions, so the result is correct after rebinding.
    """
    if not is_building:
        return RoutingResult(TOGGLE in presses)
    player_actions = [action for action in presses if action.startswith("Player/")]
    masked_actions = frozenset(
        action for action in player_actions if action != MENU and presses[action] in build_controls
    )
    has_exited = CANCEL in presses or len(masked_actions) < len(player_actions)
    return RoutingResult(not has_exited, masked_actions, has_exited)
