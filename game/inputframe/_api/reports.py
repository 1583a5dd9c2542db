"""The functions for reports that a game can call without a `Host`."""

from inputframe._app.current_run import get_current_run


def log_event(name: str, /, **fields: object) -> None:
    """Add the event `name`, with `fields` and the replay time, to the current run's reports.

    A run keeps its first 1,000 events and its last 1,000. Long values are truncated, and a value
    with no JSON form is replaced by the name of its type. A playback logs nothing.
    """
    get_current_run().log_event(name, fields)


def is_playback() -> bool:
    """Return whether the game is being played back from a replay.

    Use this to skip effects outside the game, such as telemetry. The game's state must not depend
    on the result.
    """
    return get_current_run().is_playback
