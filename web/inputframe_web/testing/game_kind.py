"""Distinguishes an unchanged pygame game from one that uses the library."""

from pathlib import Path

from inputframe_web.errors import BuildError
from inputframe_web.source.game import GameSource, read_local_game, resolve_game_layout


def find_unchanged_game(game_path: Path) -> GameSource | None:
    """Return the game at `game_path` if it uses pygame without the library, and otherwise None."""
    try:
        game = read_local_game(resolve_game_layout(game_path))
    except BuildError:
        return None  # Starting the game reports the error, if it matters there.
    return game if game.is_unchanged_pygame_game else None
