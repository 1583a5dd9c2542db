"""The child process in which a headless test runs an unchanged pygame game.

It replaces the page, so that the launcher's own modules pace the game.
"""
