"""A game's project metadata and environment variables. Web builds exclude this package."""
