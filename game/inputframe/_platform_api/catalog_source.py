"""The interface through which a session finds the player's languages and their translations."""

from collections.abc import Collection, Sequence
from typing import Protocol

from inputframe._model.translation import Catalog


class CatalogSource(Protocol):
    #: The normalized tags that `load_catalog` accepts, including "en".
    languages: Collection[str]

    def list_preferred_languages(self) -> Sequence[str]:
        """Return the tags or locale names that the browser or the system prefers, best first."""

    def load_catalog(self, language: str) -> Catalog | None:
        """Return the catalog of `language`, or log the cause and return None."""

    def show_language(self, language: str) -> None:
        """Switch any interface around the game, such as the page, to the loaded `language`."""
