"""Parsing and validation of assets, from a class or a file."""
