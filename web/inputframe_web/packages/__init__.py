"""Collects the packages that a site includes: inputframe, game dependencies and pygame-ce."""
