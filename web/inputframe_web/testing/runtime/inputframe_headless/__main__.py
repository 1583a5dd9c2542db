"""Runs the game that testing/game_process.py describes on standard input."""

from inputframe_headless.connection import ParentConnection

connection = ParentConnection()  # First, since importing pygame writes to standard output.

from inputframe_headless.game_host import GameHost  # noqa: E402

GameHost(connection).run_game()
