"""`Players`, which assigns devices to the players of a local multiplayer game."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from inputframe._api.bindings import Bindings, create_detached_profile, wrap_profile
from inputframe._api.input import Input, wrap_player
from inputframe._model.controls import expand_control
from inputframe._model.frame import InputFrame
from inputframe._model.paths import parse_path
from inputframe._persistence.formats import create_profiles
from inputframe._runtime.player_actions import PlayerActions
from inputframe._runtime.player_registry import PlayerRegistry

F = TypeVar("F", bound=InputFrame)

JOIN_CONTROLS = ("<Gamepad>/buttonSouth", "<Gamepad>/start")


class Players(Generic[F]):
    """The local players, who share one asset. Each has an `Input`, with their own `Bindings`.

    `first` is assigned every device that no other player is assigned. `first.update`, or
    `Host.next_frame`, updates every player's `frame`. While `joining` is true and there are fewer
    than `limit` players, a `join_on` button of an unassigned pad adds a player, and triggers no
    action.
    """

    def __init__(
        self, first: Input[F], *, limit: int = 4, join_on: Iterable[str] = JOIN_CONTROLS
    ) -> None:
        join_controls = {
            control for path in join_on for control in expand_control(parse_path(path))
        }
        self.__wrapped__ = PlayerRegistry(first.__wrapped__, limit, join_controls)
        create_profiles(first.__wrapped__.config, limit)

    def _wrap_players(self, players: Iterable[PlayerActions[F]]) -> list[Input[F]]:
        return [wrap_player(player) for player in players]

    def __iter__(self) -> Iterator[Input[F]]:
        return iter(self._wrap_players(self.__wrapped__.players))

    def __len__(self) -> int:
        return len(self.__wrapped__.players)

    def __getitem__(self, index: int) -> Input[F]:
        return self._wrap_players(self.__wrapped__.players)[index]

    @property
    def joining(self) -> bool:
        """Whether a `join_on` button adds a player."""
        return self.__wrapped__.is_joining

    @joining.setter
    def joining(self, is_joining: bool) -> None:
        self.__wrapped__.set_joining(is_joining)

    @property
    def limit(self) -> int:
        """The maximum number of players."""
        return self.__wrapped__.limit

    @limit.setter
    def limit(self, limit: int) -> None:
        self.__wrapped__.limit = limit
        create_profiles(self.__wrapped__.players[0].config, limit)

    @property
    def joined(self) -> list[Input[F]]:
        """The players who joined in this frame."""
        return self._wrap_players(self.__wrapped__.list_joined_players())

    @property
    def dropped(self) -> list[Input[F]]:
        """The players whose pad is disconnected and has not been reconnected or replaced."""
        return self._wrap_players(self.__wrapped__.list_disconnected_players())

    def get_bindings(self, index: int) -> Bindings:
        """Return the saved pad bindings and preferences of the player at `index`, joined or not.

        The keys of a player who shares the keyboard are only in that player's `Input.bindings`.
        """
        if not 0 <= index < self.limit:
            raise IndexError(f"index must be from 0 to {self.limit - 1}, not {index}")
        config = self.__wrapped__.players[0].config
        return wrap_profile(create_detached_profile(config.get_profile(index)))

    def get_pad_slot(self, player: Input[F]) -> int | None:
        """Return the slot number of the pad of `player`, or None if `player` has no pad."""
        return self.__wrapped__.get_pad_slot(player.__wrapped__)

    def add(self, *, pad: int | None = None, scheme: str | None = None) -> Input[F]:
        """Add and return a player on `pad`, or on the shared keyboard if `pad` is None.

        On a shared keyboard, each player needs a `scheme`. Set the first player's scheme with
        `Input.restrict`.
        """
        return wrap_player(self.__wrapped__.add_player(pad, scheme))

    def remove(self, player: Input[F]) -> None:
        """Remove `player`, and reassign that player's pad to the first player.

        The pad can then be used to join again.
        """
        self.__wrapped__.remove_player(player.__wrapped__)
