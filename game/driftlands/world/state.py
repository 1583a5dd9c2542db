"""Defines `WorldState`, the complete simulation state of one session."""

from math import fsum
from random import Random

from driftlands.data import GameRules
from driftlands.world.entities import (
    ClothCrate,
    CreatureEntity,
    ItemKind,
    ProjectileEntity,
    SessionOutcome,
    StructureEntity,
    SurvivorEntity,
    VoyageState,
    WorldEvent,
)
from driftlands.world.geometry import Tile
from driftlands.world.island import IslandTerrain
from inputframe import Vec2


class WorldState:
    """The simulation state. A session starts on day 1, with the companion downed."""

    def __init__(self, seed: int, rules: GameRules) -> None:
        self.seed = seed
        self.rules = rules
        self.random = Random(seed)
        self.island = IslandTerrain(self.random, rules)
        self.nodes = self.island.generate_nodes(self.random, rules)
        self.player = SurvivorEntity(self.island.start_position, rules.survivor.health)
        beach_position = self.island.start_position + Vec2(3, 1)
        companion_position = self.island.get_coast_point(
            beach_position,
            inland_distance=max(1.0, self.island.get_inland_distance(beach_position)),
        )
        self.companion = SurvivorEntity(companion_position, health=0.0)
        self.survivors = (self.player, self.companion)
        self.bag = dict.fromkeys(ItemKind, 0)
        self.structures: dict[Tile, StructureEntity] = {}
        self.creatures: list[CreatureEntity] = []
        self.projectiles: list[ProjectileEntity] = []
        self.crates: list[ClothCrate] = []
        self.voyage: VoyageState | None = None
        self.outcome: SessionOutcome | None = None
        self.time = 0.0
        self.day = 1
        self.seconds_since_dawn = 0.0
        self.spawn_count = 0
        self.kill_count = 0
        #: The events that the last step emitted.
        self.events: list[WorldEvent] = []

    @property
    def is_night(self) -> bool:
        """Whether the current day has passed `day_length` seconds."""
        return self.seconds_since_dawn >= self.rules.island.day_length

    def get_partner(self, survivor: SurvivorEntity) -> SurvivorEntity:
        """Return the survivor that is not `survivor`."""
        return self.companion if survivor is self.player else self.player

    def set_rules(self, rules: GameRules) -> None:
        """Replace the current rules with `rules`. The terrain and the reef are not regenerated."""
        self.rules = rules
        for structure in self.structures.values():
            structure.rules = getattr(rules.structures, structure.kind)
        for creature in self.creatures:
            creature.rules = getattr(rules.creatures, creature.species)

    def get_summary(self) -> dict[str, object]:
        """Return the world state that tests and replay checksums use."""
        return {
            "seed": self.seed,
            "time": self.time,
            "day": self.day,
            "night": self.is_night,
            "outcome": self.outcome,
            "sailing": self.voyage is not None,
            "player": _serialize_survivor(self.player),
            "companion": _serialize_survivor(self.companion),
            "bag": {item.value: count for item, count in self.bag.items()},
            "structures": [
                {"plan": structure.kind, "at": structure.position}
                for structure in self.structures.values()
            ],
            "nodes": [
                {"item": node.item, "at": node.position}
                for node in self.nodes.values()
                if node.strikes_left
            ],
            "creatures": len(self.creatures),
            "kills": self.kill_count,
            "fingerprint": self._compute_state_checksum(),
        }

    def _compute_state_checksum(self) -> float:
        """Return a numeric sum of the state that `get_summary` otherwise omits from checksums."""
        terms = [
            creature.x + 3 * creature.y + creature.health + creature.timer
            for creature in self.creatures
        ]
        terms += [
            structure.health + structure.cooldown_left + structure.flare_cooldown_left
            for structure in self.structures.values()
        ]
        terms += [node.strikes_left for node in self.nodes.values()]
        terms += [
            projectile.position.x + 3 * projectile.position.y for projectile in self.projectiles
        ]
        terms += [crate.position.x + 3 * crate.position.y for crate in self.crates]
        terms += [
            self.seconds_since_dawn,
            self.spawn_count,
            self.voyage.hull_health if self.voyage else 0,
        ]
        return fsum(terms)


def _serialize_survivor(survivor: SurvivorEntity) -> dict[str, object]:
    return {
        "x": survivor.position.x,
        "y": survivor.position.y,
        "aim": survivor.aim,
        "health": survivor.health,
        "downed": survivor.is_downed,
        "dashing": survivor.dash_seconds_left > 0,
        "strikes": survivor.strike_count,
        "reviving": survivor.revive_seconds,
        "plan": survivor.selected_kind,
    }
