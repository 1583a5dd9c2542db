"""Game balance values, loaded from JSON files and validated at startup."""

from driftlands.data.loading import DataError
from driftlands.data.rules import (
    CreatureRules,
    GameRules,
    InputRules,
    StructureRules,
    list_data_files,
    load_rules,
)

__all__ = [
    "CreatureRules",
    "DataError",
    "GameRules",
    "InputRules",
    "StructureRules",
    "list_data_files",
    "load_rules",
]
