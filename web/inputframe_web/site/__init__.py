"""Assembles the files of a static site and writes the files to disk."""
