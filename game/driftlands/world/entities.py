"""Defines the entity, enum and event types. Timer fields count down and may become negative."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from driftlands.data import CreatureRules, StructureRules
from inputframe import Vec2

_ZERO_VELOCITY = Vec2()
_EAST = Vec2(1.0, 0.0)


class ItemKind(StrEnum):
    """A resource type in the bag."""

    WOOD = auto()
    STONE = auto()
    CLOTH = auto()


class StructureKind(StrEnum):
    """A buildable structure type, in picker order."""

    CAMPFIRE = auto()
    WALL = auto()
    SPIKES = auto()
    SLING = auto()
    RAFT = auto()


class CreatureSpecies(StrEnum):
    """A creature type: crabs attack in melee, hoppers leap, and jellies fly and shoot."""

    CRAB = auto()
    HOPPER = auto()
    JELLY = auto()


class CreatureState(Enum):
    """A state of the creature AI."""

    HUNTING = auto()
    WINDING_UP = auto()
    LEAPING = auto()
    KNOCKED_BACK = auto()


class SessionOutcome(StrEnum):
    """The result of a finished session."""

    WON = auto()
    LOST = auto()


class EventKind(Enum):
    """A type of event, which selects the visual effect, sound and rumble."""

    SWING = auto()
    DASH = auto()
    GATHER = auto()
    HIT = auto()
    KILL = auto()
    HURT = auto()
    REVIVE = auto()
    BUILD = auto()
    REFUSE = auto()
    BREAK = auto()
    FLARE = auto()
    SHOT = auto()
    CRASH = auto()
    DUSK = auto()
    DAWN = auto()


class WorldEvent(NamedTuple):
    """An event of the current frame.

    `item` and `amount` are the resources gathered, `source` is a shot's origin, and `survivor` is
    the survivor involved.
    """

    kind: EventKind
    position: Vec2
    item: ItemKind | None = None
    amount: int = 0
    source: Vec2 | None = None
    survivor: "SurvivorEntity | None" = None


@dataclass(slots=True, eq=False)
class SurvivorEntity:
    """The state of a playable character: the player or the companion."""

    position: Vec2
    health: float
    aim: Vec2 = _EAST
    velocity: Vec2 = _ZERO_VELOCITY
    dash_seconds_left: float = 0.0
    dash_cooldown_left: float = 0.0
    strike_cooldown_left: float = 0.0
    invulnerable_seconds: float = 0.0
    strike_count: int = 0
    #: Elapsed time of the revive that this survivor is performing.
    revive_seconds: float = 0.0
    #: Whether a revive completed or was canceled in this frame, which ends the Revive hold.
    has_revive_ended: bool = False
    selected_kind: StructureKind = StructureKind.CAMPFIRE
    #: The position of the placement preview, or None outside build mode.
    build_preview: Vec2 | None = None
    #: The structure that releasing Demolish would remove.
    demolish_target: "StructureEntity | None" = None

    @property
    def is_downed(self) -> bool:
        """Whether `health` is 0. A downed survivor can only crawl."""
        return self.health <= 0


@dataclass(slots=True, eq=False)
class ResourceNode:
    """A tree or a rock. A node whose `strikes_left` is 0 is depleted until the next dawn."""

    position: Vec2
    item: ItemKind
    strikes_left: int
    last_hit_time: float = -1.0


@dataclass(slots=True, eq=False)
class StructureEntity:
    """A built structure, with a fixed position and orientation."""

    position: Vec2
    kind: StructureKind
    rules: StructureRules
    health: float
    cooldown_left: float = 0.0
    flare_cooldown_left: float = 0.0


@dataclass(slots=True, eq=False)
class CreatureEntity:
    """The state of one enemy. Vector components are separate floats, for update performance."""

    species: CreatureSpecies
    rules: CreatureRules
    x: float
    y: float
    health: float
    heading_x: float = 0.0
    heading_y: float = 0.0
    state: CreatureState = CreatureState.HUNTING
    timer: float = 0.0
    last_hit_time: float = -1.0

    @property
    def position(self) -> Vec2:
        """The world position as a vector."""
        return Vec2(self.x, self.y)


@dataclass(slots=True, eq=False)
class ProjectileEntity:
    """The state of one projectile that a jelly creature fired."""

    position: Vec2
    velocity: Vec2
    damage: float
    seconds_left: float


@dataclass(slots=True, eq=False)
class VoyageState:
    """The state of the launched raft. `berth` is the raft structure that started the voyage."""

    berth: StructureEntity
    position: Vec2
    heading: Vec2
    hull_health: float
    velocity: Vec2 = _ZERO_VELOCITY
    invulnerable_seconds: float = 0.0


class ClothCrate(NamedTuple):
    """A sailcloth pickup, spawned on the beach at dawn."""

    position: Vec2
