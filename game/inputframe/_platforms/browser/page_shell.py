"""The `GameShell` of a browser page."""

from typing import Any

from inputframe._platform_api.game_shell import GameShell
from inputframe._replay.links import format_start_time


class PageShell(GameShell):
    """Delegates to `page_api`, from bridge/game-shell.js, since only the page has the real link.

    For `#watch=`, Python receives the downloaded replay instead.
    """

    def __init__(self, page_api: Any) -> None:
        super().__init__()
        self._page_api = page_api

    def open_fragment(self, fragment: str) -> None:
        self._page_api.openFragment(fragment)

    def restart_replay(self, seconds: float) -> None:
        self._page_api.restartReplay(format_start_time(seconds))

    def remove_link_field(self, name: str) -> None:
        self._page_api.removeLinkField(name)

    def offer_replay_actions(self, seed_fragment: str) -> None:
        self._page_api.offerReplayActions(seed_fragment)

    def reserve_bar_height(self, height: float) -> None:
        self._page_api.reserveBarHeight(height)
