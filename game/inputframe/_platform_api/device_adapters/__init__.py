"""Conversion of a platform's device readings into control events."""
