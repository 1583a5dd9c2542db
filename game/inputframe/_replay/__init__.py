"""Replay recording, the replay file format, and the parsing and formatting of game links."""
