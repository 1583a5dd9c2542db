"""Serves a site with one replay on loopback, for `inputframe replay --browser`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from inputframe._internal_api import SUFFIX
from inputframe_web.cache import compute_digest
from inputframe_web.commands.console import wait_for_interrupt
from inputframe_web.serving.server import DevServer


@contextmanager
def serve_replay(site_files: Mapping[str, bytes], replay: bytes) -> Iterator[str]:
    """Serve `site_files` on a free port, and yield the link that plays `replay` there."""
    name = f"{compute_digest(replay)}{SUFFIX}"
    with DevServer({**site_files, name: replay}) as server:
        yield f"{server.url}#watch={name}"


def serve_replay_until_interrupted(site_files: Mapping[str, bytes], replay: bytes) -> None:
    """Print the link of `serve_replay`, and serve until Ctrl+C."""
    with serve_replay(site_files, replay) as link, suppress(KeyboardInterrupt):
        print(f"Watch at {link}\nCtrl+C stops.", flush=True)
        wait_for_interrupt()
