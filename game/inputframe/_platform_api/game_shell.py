"""`GameShell`, the page or process that started a game with a link."""

from inputframe._replay.links import format_fragment, format_start_time, parse_fragment


class GameShell:
    """Starts the game again with another link. This base class only updates `link`."""

    def __init__(self, link: str = "") -> None:
        #: The link with which the game starts next.
        self.link = link

    def open_fragment(self, fragment: str) -> None:
        """Start the game again with the link `fragment`."""
        self.link = f"#{fragment}"

    def restart_replay(self, seconds: float) -> None:
        """Start the game again with the current replay, which seeks to `seconds`."""
        fields = parse_fragment(self.link) | {"t": format_start_time(seconds)}
        self.open_fragment(format_fragment(fields))

    def remove_link_field(self, name: str) -> None:
        """Remove the field `name` from the link, without a restart."""
        fields = parse_fragment(self.link)
        fields.pop(name, None)
        self.link = f"#{format_fragment(fields)}"

    def offer_replay_actions(self, seed_fragment: str) -> None:
        """Offer "Watch again" and "Play this seed", which opens `seed_fragment`, if the game stops.

        Only a page outlives its game.
        """

    def reserve_bar_height(self, height: float) -> None:
        """Keep a pygame window's canvas out of the overlay's bottom `height`, if it can move."""
