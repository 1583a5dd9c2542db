"""Tests for the simulation's rules, using explicitly constructed input snapshots."""

import ast
from pathlib import Path

import pytest

import driftlands.world
from driftlands.data import load_rules
from driftlands.snapshot import InputSnapshot
from driftlands.world import WorldState, building, step_world
from driftlands.world.entities import (
    CreatureEntity,
    CreatureSpecies,
    CreatureState,
    ItemKind,
    ResourceNode,
    SessionOutcome,
    StructureEntity,
    StructureKind,
)
from driftlands.world.geometry import find_nearest_entity, get_tile
from driftlands.world.goals import GoalKind, get_next_goal
from inputframe import ButtonState, Vec2

RULES = load_rules()
PRESS = ButtonState(pressed=True, held=True)
HOLD = ButtonState(held=True)
RELEASE = ButtonState(released=True)


@pytest.fixture
def world():
    """A world with no resource nodes, the player at the origin and a distant downed companion."""
    world = WorldState(7, RULES)
    world.nodes.clear()
    world.player.position = Vec2()
    return world


def simulate_input(world, seconds=1 / 60, **snapshot_fields):
    for _ in range(round(seconds * 60)):
        step_world(world, 1 / 60, InputSnapshot(**snapshot_fields))


def add_creature(world, species, x, y=0.0):
    world.seconds_since_dawn = RULES.island.day_length
    world.spawn_count = 1000
    rules = getattr(RULES.creatures, species)
    world.creatures.append(CreatureEntity(species, rules, x, y, rules.health))
    return world.creatures[-1]


def add_attacking_crab(world):
    add_creature(world, CreatureSpecies.CRAB, 0.8).state = CreatureState.WINDING_UP


def add_structure(world, kind, x, y=0):
    rules = getattr(RULES.structures, kind)
    world.structures[x, y] = StructureEntity(Vec2(x, y), kind, rules, rules.health)
    return world.structures[x, y]


def get_pointer_fields(x, y):
    return {"aim_is_pointer": True, "pointer_world": Vec2(x, y)}


def launch_raft(world):
    world.player.position = world.island.get_coast_point(Vec2(0, -1), inland_distance=1.5)
    add_structure(world, StructureKind.RAFT, *get_tile(world.island.get_coast_point(Vec2(0, -1))))
    simulate_input(world, interact=PRESS)
    return world.voyage


def test_a_strike_gathers_from_the_tree_that_is_aimed_at(world):
    world.nodes[1, 0] = ResourceNode(Vec2(1, 0), ItemKind.WOOD, 3)
    world.nodes[-1, 0] = ResourceNode(Vec2(-1, 0), ItemKind.STONE, 3)
    simulate_input(world, strike=PRESS, aim=Vec2(-1, 0))
    assert world.bag == {ItemKind.WOOD: 0, ItemKind.STONE: 1, ItemKind.CLOTH: 0}


def test_a_strike_hits_a_creature_before_a_tree(world):
    world.nodes[1, 0] = ResourceNode(Vec2(1, 0), ItemKind.WOOD, 3)
    crab = add_creature(world, CreatureSpecies.CRAB, 1.5)
    simulate_input(world, strike=PRESS)
    assert (crab.health, world.bag[ItemKind.WOOD]) == (20, 0)


def test_a_dash_is_invulnerable_in_the_frame_of_its_press(world):
    add_attacking_crab(world)
    simulate_input(world, dash=PRESS)
    assert world.player.health == 100


def test_the_same_attack_hits_without_a_dash(world):
    add_attacking_crab(world)
    simulate_input(world)
    assert world.player.health == 100 - RULES.creatures.crab.damage


def test_the_strike_cooldown_does_not_block_a_dash(world):
    simulate_input(world, strike=PRESS)
    simulate_input(world, dash=PRESS)
    assert world.player.dash_seconds_left > 0


def test_holding_revive_for_three_seconds_revives_the_companion(world):
    world.companion.position = Vec2(-1, 0)
    simulate_input(world, 2.95, revive=HOLD)
    assert world.companion.is_downed
    simulate_input(world, 0.1, revive=HOLD)
    assert not world.companion.is_downed


def test_revive_has_no_effect_out_of_range(world):
    simulate_input(world, 4, revive=HOLD)
    assert world.companion.is_downed


@pytest.mark.parametrize("cause", ["damage", "dash"])
def test_damage_or_a_dash_cancels_a_revive(world, cause):
    world.companion.position = Vec2(-1, 0)
    simulate_input(world, 2, revive=HOLD)
    if cause == "damage":
        add_attacking_crab(world)
    simulate_input(world, revive=HOLD, dash=ButtonState(pressed=cause == "dash"))
    assert (world.player.revive_seconds, world.player.has_revive_ended) == (0, True)


def test_a_downed_survivor_crawls_and_cannot_strike_dash_or_demolish(world):
    world.player.health = 0
    world.companion.health = 100
    add_structure(world, StructureKind.WALL, 2)
    simulate_input(world, 0.5, move=Vec2(0, 1), strike=PRESS, dash=PRESS, demolish=RELEASE)
    assert world.player.position == pytest.approx((0, RULES.survivor.crawl_speed / 2))
    assert (world.player.strike_count, len(world.structures)) == (0, 1)


def test_the_companion_approaches_and_revives_the_player(world):
    world.player.health = 0
    world.companion.health = 100
    simulate_input(world, 8)
    assert not world.player.is_downed


def test_the_companion_attacks_creatures(world):
    world.companion.health = 100
    world.companion.position = Vec2(2, 0)
    add_creature(world, CreatureSpecies.CRAB, 5)
    simulate_input(world, 5)
    assert world.kill_count == 1


def test_a_second_snapshot_replaces_the_companion_bot(world):
    world.companion.health = 100
    world.companion.position = Vec2(5, 0)
    step_world(world, 0.1, InputSnapshot(), InputSnapshot(move=Vec2(1, 0)))
    assert world.companion.position.x > 5


def test_the_survivor_does_not_move_while_a_panel_is_open(world):
    simulate_input(world, 1, move=Vec2(1, 0), ui_captured=True)
    assert world.player.position == (0, 0)


def test_movement_is_clamped_to_the_coastline(world):
    simulate_input(world, 10, move=Vec2(1, 0))
    assert 0 < world.island.get_inland_distance(world.player.position) < 0.3


def test_the_build_preview_uses_the_pointer_position_or_else_the_aim(world):
    simulate_input(world, build_mode_active=True, **get_pointer_fields(3.2, -1.8))
    assert world.player.build_preview == (3, -2)
    simulate_input(world, build_mode_active=True, aim=Vec2(0, 1))
    assert world.player.build_preview == (0, 2)


def test_holding_confirm_repeats_placement_until_the_wood_count_is_insufficient(world):
    world.bag[ItemKind.WOOD] = 5
    world.player.selected_kind = StructureKind.WALL
    long_hold = ButtonState(held=True, held_for=0.2)
    for y in range(3):
        simulate_input(
            world, 0.1, build_mode_active=True, confirm=long_hold, **get_pointer_fields(2, y)
        )
    assert (list(world.structures), world.bag[ItemKind.WOOD]) == ([(2, 0), (2, 1)], 1)


def test_one_click_places_once_although_the_tile_under_it_changes(world):
    world.bag[ItemKind.WOOD] = 9
    world.player.selected_kind = StructureKind.WALL
    simulate_input(world, build_mode_active=True, confirm=PRESS, **get_pointer_fields(2, 0))
    simulate_input(world, build_mode_active=True, confirm=HOLD, **get_pointer_fields(2, 1))
    assert list(world.structures) == [(2, 0)]


def test_a_raft_is_built_only_at_the_waterline(world):
    world.bag = dict.fromkeys(ItemKind, 99)
    world.player.selected_kind = StructureKind.RAFT
    assert (
        building.find_placement_blocker(world, world.player, Vec2(2, 0))
        is building.PlacementFailureReason.NEEDS_SHORE
    )


def test_demolish_previews_while_held_and_refunds_half_on_release(world):
    campfire = add_structure(world, StructureKind.CAMPFIRE, 3)
    simulate_input(world, 1, demolish=HOLD, **get_pointer_fields(3, 0))
    assert (world.player.demolish_target, len(world.structures)) == (campfire, 1)
    simulate_input(world, demolish=RELEASE, **get_pointer_fields(3, 0))
    assert (world.structures, world.bag[ItemKind.WOOD], world.bag[ItemKind.STONE]) == ({}, 2, 1)


def test_demolish_ignores_a_structure_no_longer_under_the_reticle(world):
    add_structure(world, StructureKind.WALL, 3)
    simulate_input(world, demolish=HOLD, **get_pointer_fields(3, 0))
    simulate_input(world, demolish=RELEASE, **get_pointer_fields(0, 3))
    assert len(world.structures) == 1


def test_interacting_with_a_campfire_damages_nearby_creatures(world):
    world.bag[ItemKind.WOOD] = 1
    add_structure(world, StructureKind.CAMPFIRE, 1)
    add_creature(world, CreatureSpecies.HOPPER, 3)
    simulate_input(world, interact=PRESS)
    assert (world.kill_count, world.bag[ItemKind.WOOD]) == (1, 0)


def test_near_a_downed_companion_revive_takes_priority_over_interact(world):
    world.bag[ItemKind.WOOD] = 1
    world.companion.position = Vec2(-1, 0)
    add_structure(world, StructureKind.CAMPFIRE, 1)
    simulate_input(world, interact=PRESS, revive=PRESS)
    assert world.bag[ItemKind.WOOD] == 1
    assert world.player.revive_seconds > 0


def test_a_campfire_heals_by_night(world):
    world.player.health = 50
    world.seconds_since_dawn = RULES.island.day_length
    world.spawn_count = 1000
    add_structure(world, StructureKind.CAMPFIRE, 2)
    simulate_input(world, 1.5)
    assert world.player.health == 60


@pytest.mark.parametrize(
    ("species", "can_pass"), [(CreatureSpecies.CRAB, False), (CreatureSpecies.JELLY, True)]
)
def test_a_wall_blocks_only_ground_creatures(world, species, can_pass):
    add_structure(world, StructureKind.WALL, 7)
    creature = add_creature(world, species, 8)
    simulate_input(world, 2)
    assert (creature.x < 7) == can_pass


@pytest.mark.parametrize("kind", [StructureKind.SPIKES, StructureKind.SLING])
def test_spikes_and_slings_damage_a_passing_crab(world, kind):
    add_structure(world, kind, 4, y=0 if kind is StructureKind.SPIKES else 3)
    crab = add_creature(world, CreatureSpecies.CRAB, 5)
    simulate_input(world, 1.5)
    assert crab.health < crab.rules.health


@pytest.mark.parametrize("species", CreatureSpecies)
def test_every_species_can_damage_the_player(world, species):
    add_creature(world, species, 6)
    simulate_input(world, 4)
    assert world.player.health < 100


def test_wave_size_increases_each_night_and_each_dawn_spawns_sailcloth():
    world = WorldState(7, RULES._replace(survivor=RULES.survivor._replace(health=1e9)))
    wave_sizes = {}
    while world.day < 4:
        step_world(world, 0.1, InputSnapshot())
        wave_sizes[world.day] = world.spawn_count
    assert 0 < wave_sizes[1] < wave_sizes[2] < wave_sizes[3]
    assert len(world.crates) + world.bag[ItemKind.CLOTH] == 3


def test_reef_collisions_destroy_the_raft_and_end_the_voyage(world):
    raft = launch_raft(world)
    rock = world.island.reef[8]
    for _ in range(5):
        raft.heading = rock.position.normalized()
        raft.position = rock.position - raft.heading * 2.5
        raft.velocity = raft.heading * 4
        simulate_input(world, 1, move=Vec2(0, -1))
    assert (raft.hull_health, world.voyage, world.outcome) == (0, None, None)
    assert get_next_goal(world).task is not GoalKind.SAIL


def test_passing_the_reef_ends_the_session_in_victory(world):
    launch_raft(world).position = Vec2(0, 1 - world.island.open_sea_radius)
    simulate_input(world, 2, move=Vec2(0, -1))
    assert world.outcome is SessionOutcome.WON


def find_walkable_tiles(world):
    """Return the land tiles of `world` reachable from the player. Resource nodes are obstacles."""
    visited = set()
    frontier = [get_tile(world.player.position)]
    while frontier:
        x, y = tile = frontier.pop()
        if (
            tile not in visited
            and tile not in world.nodes
            and world.island.get_inland_distance(Vec2(x, y)) > 0.2
        ):
            visited.add(tile)
            frontier += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return visited


def is_reachable(tiles, position, reach):
    x, y = get_tile(position)
    neighbors = ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    return any(tile in tiles and abs(position - tile) < reach for tile in neighbors)


def test_every_generated_island_is_completable():
    raft = RULES.structures.raft
    survivor = RULES.survivor
    items_per_node = RULES.island.strikes_to_fell + RULES.island.felling_bonus
    for seed in [*range(150), *range(10**6, 10**9, 2 * 10**7)]:
        world = WorldState(seed, RULES)
        island = world.island
        tiles = find_walkable_tiles(world)
        assert is_reachable(tiles, world.companion.position, survivor.reach), seed
        for item in (ItemKind.WOOD, ItemKind.STONE):
            nodes = [node for node in world.nodes.values() if node.item is item]
            assert all(
                is_reachable(tiles, node.position, survivor.strike_reach) for node in nodes
            ), seed
            assert len(nodes) * items_per_node >= getattr(raft, item), seed
            assert find_nearest_entity(nodes, world.player.position, 4), seed
        for _ in range(raft.cloth):
            world.seconds_since_dawn = RULES.island.day_length + RULES.island.night_length
            simulate_input(world)
        reachable_crate_count = sum(
            is_reachable(tiles, crate.position, 1.2) for crate in world.crates
        )
        assert reachable_crate_count + world.bag[ItemKind.CLOTH] == raft.cloth, seed
        world.player.selected_kind = StructureKind.RAFT
        world.bag = dict.fromkeys(ItemKind, 500)
        assert any(
            not building.find_placement_blocker(world, world.player, Vec2(*tile)) for tile in tiles
        ), seed
        # The raft is 1.7 tiles wide, and a reef rock's radius is at most 0.95.
        assert all(island.gaps), seed
        assert not any(
            find_nearest_entity(island.reef, gap, 2.5) for ring in island.gaps for gap in ring
        ), seed


def test_the_world_uses_no_platform_dependent_operation_and_never_reads_the_scheme():
    banned = {"sin", "cos", "tan", "atan2", "hypot", "exp", "pow", "sum", "gauss", "set", "scheme"}
    for path in Path(driftlands.world.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            assert not isinstance(node, ast.Pow | ast.Set | ast.SetComp), path.name
            assert getattr(node, "id", getattr(node, "attr", None)) not in banned, path.name


def test_a_strike_misses_a_creature_outside_its_arc(world):
    crab = add_creature(world, CreatureSpecies.CRAB, -1.5)
    simulate_input(world, strike=PRESS, aim=Vec2(1, 0))
    assert crab.health == RULES.creatures.crab.health


def test_no_creature_spawns_before_night(world):
    while not world.is_night:
        assert world.creatures == []
        step_world(world, 0.1, InputSnapshot())
    simulate_input(world, 1)
    assert world.creatures


def test_the_revive_duration_is_read_from_the_rules(world):
    world.set_rules(RULES._replace(survivor=RULES.survivor._replace(revive_time=1)))
    world.companion.position = Vec2(-1, 0)
    simulate_input(world, 1.05, revive=HOLD)
    assert not world.companion.is_downed


def test_the_raft_turn_rate_is_independent_of_throttle(world):
    raft = launch_raft(world)
    headings = []
    start_heading = raft.heading
    for move in (Vec2(1, 0), Vec2(1, -1)):
        raft.heading = start_heading
        simulate_input(world, 0.5, move=move)
        headings.append(raft.heading)
    assert headings[0] == headings[1] != start_heading


def test_the_raft_ignores_input_while_a_panel_is_open(world):
    raft = launch_raft(world)
    heading = raft.heading
    simulate_input(world, 0.5, move=Vec2(1, -1), ui_captured=True)
    assert (raft.heading, raft.velocity) == (pytest.approx(heading), (0, 0))
