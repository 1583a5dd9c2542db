"""Formats the HUD text for the current goal and the control hints."""

from driftlands.screens.touch import REPLACED_ACTIONS
from driftlands.screens.widgets import InlineText, PlayerInput
from driftlands.world import WorldState, building
from driftlands.world.building import PlacementFailureReason
from driftlands.world.entities import ItemKind, StructureKind, SurvivorEntity
from driftlands.world.goals import GoalKind, PlayerGoal

STRUCTURE_DESCRIPTIONS = {
    StructureKind.CAMPFIRE: "Heals you. Stoke it to scorch creatures.",
    StructureKind.WALL: "Stops creatures and spit. Dash to vault it.",
    StructureKind.SPIKES: "Wounds whatever walks over it.",
    StructureKind.SLING: "Shoots the nearest creature.",
    StructureKind.RAFT: "Your way home. Build it at the water's edge.",
}
BLOCKER_MESSAGES = {
    PlacementFailureReason.COST: "Not enough in the bag",
    PlacementFailureReason.TOO_FAR: "Too far away",
    PlacementFailureReason.OCCUPIED: "This spot is taken",
    PlacementFailureReason.NEEDS_LAND: "Needs dry land",
    PlacementFailureReason.NEEDS_SHORE: "Needs the water's edge",
}


def format_goal(world: WorldState, goal: PlayerGoal, player_input: PlayerInput) -> InlineText:
    """Return the text for `goal` in `world`, with the action prompt from `player_input`."""
    match goal:
        case PlayerGoal(GoalKind.GATHER, _, StructureKind() as kind, ItemKind() as item):
            instruction = "chop trees" if item is ItemKind.WOOD else "break rocks"
            count = f"{world.bag[item]}/{building.get_cost(world, kind)[item]}"
            return _format_instruction(
                player_input, "Player/Strike", f"{instruction}: {count} {item} for a {kind}"
            )
        case PlayerGoal(GoalKind.BUILD) if world.player.build_preview is None:
            return _format_instruction(
                player_input, "Player/BuildToggle", f"make a {goal.structure_kind}"
            )
        case PlayerGoal(GoalKind.BUILD) if (
            world.player.selected_kind is not goal.structure_kind and player_input.is_using_touch
        ):
            return (f"Tap the {goal.structure_kind}",)
        case PlayerGoal(GoalKind.BUILD) if world.player.selected_kind is not goal.structure_kind:
            return player_input.get_prompt("Build/PickNext"), f"Pick the {goal.structure_kind}"
        case PlayerGoal(GoalKind.BUILD):
            return _format_instruction(
                player_input, "Build/Confirm", f"put the {goal.structure_kind} down"
            )
        case PlayerGoal(GoalKind.REACH_COMPANION):
            return player_input.get_prompt("Player/Move"), "Go to your friend"
        case PlayerGoal(GoalKind.REVIVE) if _is_unavailable(player_input, "Player/Revive"):
            return _format_exit_instruction(player_input, "raise your friend")
        case PlayerGoal(GoalKind.REVIVE):
            return format_revive_hint(world.player, player_input)
        case PlayerGoal(GoalKind.FIGHT) if player_input.is_using_touch:
            return ("Last until dawn",)
        case PlayerGoal(GoalKind.FIGHT) if _is_unavailable(
            player_input, "Player/Strike", "Player/Dash"
        ):
            return _format_exit_instruction(player_input, "fight until dawn")
        case PlayerGoal(GoalKind.FIGHT):
            strike = player_input.get_prompt("Player/Strike")
            dash = player_input.get_prompt("Player/Dash")
            return "Last until dawn:", strike, "strike", dash, "dash"
        case PlayerGoal(GoalKind.FORTIFY) if world.player.build_preview is not None:
            return ("Ring your fire with walls, spikes and slings",)
        case PlayerGoal(GoalKind.FORTIFY):
            return player_input.get_prompt(
                "Player/BuildToggle"
            ), "Make defences. Each dawn brings sailcloth"
        case PlayerGoal(GoalKind.FETCH_CLOTH):
            return ("Fetch the sailcloth from the beach",)
        case PlayerGoal(GoalKind.BOARD) if _is_unavailable(player_input, "Player/Interact"):
            return _format_exit_instruction(player_input, "board the raft")
        case PlayerGoal(GoalKind.BOARD) if player_input.is_using_touch:
            return ("Go to the raft, and board it",)
        case PlayerGoal(GoalKind.BOARD):
            return player_input.get_prompt("Player/Interact"), "Board the raft"
        case PlayerGoal(GoalKind.SAIL):
            return ("Sail out through the gaps in the reef",)
    return ("You are down. Crawl to your friend",)


def format_revive_hint(survivor: SurvivorEntity, player_input: PlayerInput) -> InlineText:
    """Return the revive instruction for `survivor`, using the Revive toggle of `player_input`."""
    is_toggle = player_input.is_toggle_enabled("Player/Revive")
    if is_toggle and survivor.revive_seconds:
        return ("Stay by your friend",)
    verb = _get_activation_verb(player_input) if is_toggle else "Hold"
    return verb, player_input.get_prompt("Player/Revive"), "to raise your friend"


def format_demolish_hint(
    world: WorldState, kind: StructureKind, player_input: PlayerInput
) -> InlineText:
    """Return the instruction and the refund text for demolishing a structure of `kind`.

    `world` determines the refund, and `player_input` supplies the prompt.
    """
    refund = building.get_refund(world, kind)
    refund_text = ", ".join(f"+{count} {item}" for item, count in refund.items() if count)
    verb = (
        f"{_get_activation_verb(player_input)} again"
        if player_input.is_using_touch or player_input.is_toggle_enabled("Player/Demolish")
        else "Let go"
    )
    return (f"{verb} to demolish: {refund_text or 'no refund'}",)


def format_hints(
    world: WorldState, survivor: SurvivorEntity, player_input: PlayerInput
) -> InlineText:
    """Return the hints for `survivor` in `world`, and for the mode and device of `player_input`.

    Touch input has no hints, because the touch buttons have labels.
    """
    hints: dict[str, str]
    if world.voyage:
        hints = {"Player/Move": "Up to sail, left and right to steer"}
    elif player_input.is_using_touch:
        hints = {}
    elif player_input.current_snapshot.build_mode_active:
        hints = {"Build/Confirm": "Place", "Build/Cancel": "Done"}
    elif survivor.is_downed:
        hints = {"Player/Move": "Crawl", "Player/Inventory": "Bag", "Player/Menu": "Pause"}
    else:
        hints = (
            {"Player/AimStick": "Aim"} if player_input.current_snapshot.scheme == "Gamepad" else {}
        )
        hints |= {"Player/Strike": "Strike", "Player/Dash": "Dash", "Player/BuildToggle": "Build"}
        if world.structures:
            hints["Player/Demolish"] = "Demolish"
        hints |= {"Player/Inventory": "Bag", "Player/Menu": "Pause"}
    return [
        part
        for action, label in hints.items()
        for part in (player_input.get_prompt(action), label + " ")
    ]


def _format_instruction(player_input: PlayerInput, action: str, instruction: str) -> InlineText:
    if _is_unavailable(player_input, action):
        return _format_exit_instruction(player_input, instruction)
    if player_input.is_using_touch:
        return "Tap", player_input.get_prompt(action), f"to {instruction}"
    return player_input.get_prompt(action), instruction.capitalize()


def _format_exit_instruction(player_input: PlayerInput, instruction: str) -> InlineText:
    """Return the text that says to exit build mode before following `instruction`."""
    cancel = player_input.get_prompt("Build/Cancel")
    if player_input.is_using_touch:
        return "Tap", cancel, f"and then {instruction}"
    return cancel, f"Stop building, then {instruction}"


def _is_unavailable(player_input: PlayerInput, *actions: str) -> bool:
    """Return whether the player must exit build mode before one of `actions` can be pressed."""
    if player_input.is_using_touch:
        is_building = player_input.current_snapshot.build_mode_active
        return is_building and not REPLACED_ACTIONS.isdisjoint(actions)
    return any(map(player_input.is_action_masked, actions))


def _get_activation_verb(player_input: PlayerInput) -> str:
    return "Tap" if player_input.is_using_touch else "Press"
