"""Defines the schema of each data file. Distances are in tiles and times are in seconds.

The JSON key of a field is the field name converted to camelCase.
"""

from pathlib import Path
from typing import Annotated, NamedTuple

from driftlands.data.loading import DataError, ValueRange, load_table

NonNegative = Annotated[float, ValueRange(0, 100_000)]
Positive = Annotated[float, ValueRange(0, 100_000, is_low_exclusive=True)]
Speed = Annotated[float, ValueRange(0, 20, is_low_exclusive=True)]
Ratio = Annotated[float, ValueRange(0, 1, is_low_exclusive=True)]
Count = Annotated[int, ValueRange(0, 500)]
# The minimum exceeds the asset's press buffer, so that one press never triggers twice.
Cooldown = Annotated[float, ValueRange(0.2, 10)]


class InputRules(NamedTuple):
    """The stick, trigger and pointer thresholds from input.json."""

    move_stick_deadzone: Annotated[float, ValueRange(0, 0.5)]
    aim_stick_deadzone: Annotated[float, ValueRange(0.05, 0.9)]
    aim_pointer_min_distance: Annotated[float, ValueRange(0, 2, is_low_exclusive=True)]
    trigger_press_point: Annotated[float, ValueRange(0.05, 0.95)]


class SurvivorRules(NamedTuple):
    """The attributes of the player and the companion, from survivor.json."""

    health: Positive
    day_healing: NonNegative
    walk_speed: Speed
    crawl_speed: Speed
    dash_speed: Speed
    dash_time: Positive
    dash_cooldown: Cooldown
    strike_reach: Positive
    strike_damage: Positive
    strike_cooldown: Cooldown
    grace_time: NonNegative  # invulnerability after taking damage
    reach: Positive  # to revive, or to use a structure
    revive_time: Positive
    revived_share: Ratio
    build_reach: Positive
    refund_share: Ratio


class IslandRules(NamedTuple):
    """The terrain, day cycle and creature wave parameters from island.json."""

    radius: Annotated[float, ValueRange(10, 20)]
    trees: Count
    rocks: Count
    strikes_to_fell: Annotated[int, ValueRange(1, 20)]
    felling_bonus: Count
    day_length: Positive
    night_length: Positive
    first_wave: Count
    wave_growth: Count
    wave_time: Positive  # the period over which a wave spawns


class CreatureRules(NamedTuple):
    """The attributes of one species. `share` is the relative spawn weight of the species."""

    first_night: Count
    share: Count
    health: Positive
    speed: Speed
    damage: NonNegative
    reach: Positive
    windup: NonNegative
    rest: NonNegative


class CreatureTable(NamedTuple):
    """The `CreatureRules` of each species, from creatures.json."""

    crab: CreatureRules
    hopper: CreatureRules
    jelly: CreatureRules


class StructureRules(NamedTuple):
    """The rules of one structure kind, which applies `power` within `reach` every `period`."""

    wood: Count
    stone: Count
    cloth: Count
    health: Positive
    reach: NonNegative
    power: NonNegative
    period: NonNegative


class StructureTable(NamedTuple):
    """The contents of structures.json. The `flare_*` fields set the campfire's area attack."""

    campfire: StructureRules
    wall: StructureRules
    spikes: StructureRules
    sling: StructureRules
    raft: StructureRules
    flare_damage: NonNegative
    flare_cooldown: NonNegative


class VoyageRules(NamedTuple):
    """The raft movement and reef generation parameters from voyage.json."""

    top_speed: Speed
    turn_rate: Speed  # radians per second
    reef_rings: Annotated[int, ValueRange(1, 6)]
    ring_spacing: Annotated[float, ValueRange(7, 20)]
    reef_damage: NonNegative


class GameRules(NamedTuple):
    """The parsed data files. Each field is named after the stem of one file."""

    input: InputRules
    survivor: SurvivorRules
    island: IslandRules
    creatures: CreatureTable
    structures: StructureTable
    voyage: VoyageRules


_TABLE_TYPES = {
    f"{name}.json": table_type for name, table_type in GameRules.__annotations__.items()
}


def list_data_files(overrides_directory: Path) -> list[Path]:
    """Return the paths that `load_rules(overrides_directory)` reads, including missing files."""
    directories = (Path(__file__).parent, overrides_directory)
    return [directory / name for directory in directories for name in _TABLE_TYPES]


def load_rules(overrides_directory: Path | None = None) -> GameRules:
    """Return the rules from the data files and the overrides in `overrides_directory`.

    Raises `DataError` if a file is invalid.
    """
    if overrides_directory and overrides_directory.is_dir():
        _check_file_names(overrides_directory)
    return GameRules(
        *(
            load_table(table_type, name, overrides_directory)
            for name, table_type in _TABLE_TYPES.items()
        )
    )


def _check_file_names(overrides_directory: Path) -> None:
    for path in overrides_directory.iterdir():
        is_data_file = path.suffix.lower() == ".json" and not path.name.startswith(".")
        if is_data_file and path.name not in _TABLE_TYPES:
            raise DataError(
                f"{path}: unknown data file; expected one of: {', '.join(_TABLE_TYPES)}"
            )
