"""Receives, stores and summarizes playtest reports."""
