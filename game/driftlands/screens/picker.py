"""Draws the row of structure slots that is shown in build mode."""

from driftlands.screens import hud_text, palette, scenery
from driftlands.screens.layout import PICKER_CAPTION_HEIGHT, HudLayout
from driftlands.screens.shapes import SpriteCache
from driftlands.screens.widgets import InlineText, PlayerInput, draw_inline_text
from driftlands.world import WorldState, building
from driftlands.world.entities import StructureKind
from inputframe import Painter

# Each icon's scale and the y coordinate of its origin, as fractions of the slot size.
_ICON_PLACEMENTS = {StructureKind.RAFT: (0.32, 0.75), StructureKind.SLING: (0.5, 0.72)}
_DEFAULT_ICON_PLACEMENT = (0.6, 0.62)


def draw_picker(
    painter: Painter,
    sprites: SpriteCache,
    world: WorldState,
    player_input: PlayerInput,
    layout: HudLayout,
) -> None:
    """Draw the structure slots at `layout` with `painter` and `sprites`.

    Also draw the selected structure's description and cost in `world`, with the prompts from
    `player_input`.
    """
    selected_kind = world.player.selected_kind
    for kind, box in layout.slots.items():
        x, y, slot_size, _ = box
        painter.rect(*box, palette.SLATE if kind is selected_kind else palette.INK, radius=12)
        painter.push(alpha=0.4 if building.find_missing_item(world, kind) else 1)
        icon_scale, y_ratio = _ICON_PLACEMENTS.get(kind, _DEFAULT_ICON_PLACEMENT)
        sprites.draw_sprite(
            sprites.get_sprite(scenery.SHAPE_FACTORIES[kind]),
            x + slot_size / 2,
            y + slot_size * y_ratio,
            slot_size * icon_scale,
        )
        painter.pop()
        if kind is selected_kind:
            painter.rect(*box, palette.GOLD, radius=12, stroke=3)
    _, top, slot_size, _ = layout.slots[selected_kind]
    y = top + slot_size + 20 if layout.is_picker_at_top else top - PICKER_CAPTION_HEIGHT + 16
    center_x = layout.size.x / 2
    max_width = layout.size.x - 16
    draw_inline_text(
        painter,
        format_structure_cost(world, selected_kind, player_input),
        center_x,
        y,
        max_width,
        size=13,
    )
    draw_inline_text(
        painter,
        [hud_text.STRUCTURE_DESCRIPTIONS[selected_kind]],
        center_x,
        y + 28,
        max_width,
        size=11,
    )


def format_structure_cost(
    world: WorldState, kind: StructureKind, player_input: PlayerInput
) -> InlineText:
    """Return the name and cost of `kind` in `world`, with the PickPrev and PickNext prompts.

    The prompts come from `player_input`, and are omitted for touch input.
    """
    cost = ", ".join(f"{count} {item}" for item, count in building.get_cost(world, kind).items())
    text = f"{kind.title()}: {cost}"
    if player_input.is_using_touch:
        return (text,)
    return (
        player_input.get_prompt("Build/PickPrev"),
        text,
        player_input.get_prompt("Build/PickNext"),
    )
