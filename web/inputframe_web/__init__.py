"""Builds a Python game into a static site, serves the site, and provides test drivers."""
