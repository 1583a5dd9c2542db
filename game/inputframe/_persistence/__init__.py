"""Stores, the settings files, and the merging of concurrent changes."""
