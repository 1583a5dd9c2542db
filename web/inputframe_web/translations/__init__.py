"""Extracts translatable messages, and updates and compiles .po files."""
