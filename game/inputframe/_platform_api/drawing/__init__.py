"""The `Painter` protocol, and its encoding as drawing commands."""
