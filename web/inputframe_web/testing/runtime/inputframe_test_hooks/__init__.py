"""The code that runs inside a game under test, in a page and in a headless process alike.

Only the sites that the pytest fixtures build contain this package.
"""
