"""Patches of pygame and asyncio that let a game run unmodified."""
