"""Converts inputframe actions to one `InputSnapshot` per player and frame."""
