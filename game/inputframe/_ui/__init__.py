"""Implements the built-in screens and overlays."""
