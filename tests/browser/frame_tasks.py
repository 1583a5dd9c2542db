"""Drives a game that executes `window.task` inside a frame, and sets `window.result` to JSON."""

import json


def start_task(game, source):
    game.page.evaluate("(source) => { window.result = null; window.task = source }", source)


def wait_for_result(game):
    return json.loads(game.page.wait_for_function("window.result", polling=50).json_value())


def run_task(game, source):
    start_task(game, source)
    return wait_for_result(game)
