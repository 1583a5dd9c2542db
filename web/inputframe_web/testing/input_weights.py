"""Selects the controls that random input uses for a game, and how often."""

from collections.abc import Iterable

from inputframe._internal_api import STANDARD_PAD_BUTTONS, expand_control, parse_path
from inputframe_web.source.game import GameSource
from inputframe_web.source.game_controls import resolve_controls
from inputframe_web.source.input_usage import find_input_usage
from inputframe_web.testing.random_input import POINTER, STICKS, WHEEL

_LEFT_BUTTON, _RIGHT_BUTTON = "<Mouse>/leftButton", "<Mouse>/rightButton"
_MOUSE_PATHS = (_LEFT_BUTTON, _RIGHT_BUTTON, "<Mouse>/middleButton", POINTER, WHEEL)
_START_KEYS = ("<Keyboard>/enter", "<Keyboard>/space")
#: The weight of a key that appears to quit. It is low, so that a run reaches later game states.
_QUIT_KEY_WEIGHT = 0.01
#: The browser handles these itself, and the first would reload the page.
_BROWSER_KEYS = ("<Keyboard>/f5", "<Keyboard>/f11", "<Keyboard>/f12")
#: Playwright's keyboard has no such keys.
_UNAVAILABLE_KEYS = tuple(
    f"<Keyboard>/{name}"
    for name in ("OEM1", "OEM2", "OEM3", "numpadEquals", "back", *(f"f{n}" for n in range(13, 25)))
)
#: Playwright's mouse has no such buttons.
_UNAVAILABLE_BUTTONS = ("<Mouse>/backButton", "<Mouse>/forwardButton")


def compute_source_weights(game: GameSource) -> dict[str, float]:
    """Return the weight of each control that the unchanged `game` reads, by path."""
    usage = find_input_usage(game.selection.files, game.layout.entry)
    layout = resolve_controls(game)
    weights = {use.path: 1.0 for use in usage.key_uses}
    for action in layout.actions if layout else ():
        weights |= dict.fromkeys(action.outputs, 2.0 if action.direction else 1.0)
    if usage.names & {"KEYDOWN", "KEYUP"} and not usage.key_uses:  # It may accept any key.
        weights |= dict.fromkeys(_START_KEYS, 1.0)
    for use in usage.key_uses:
        if use.is_quit and use.path not in _START_KEYS:
            weights[use.path] = min(weights[use.path], _QUIT_KEY_WEIGHT)
    if usage.reads_clicks:
        weights |= {_LEFT_BUTTON: 4.0, _RIGHT_BUTTON: 0.5}
    if usage.reads_pointer:
        weights[POINTER] = 2.0
    if "MOUSEWHEEL" in usage.names:
        weights[WHEEL] = 1.0
    return _remove_unusable_controls(weights)


def compute_binding_weights(paths: Iterable[str]) -> dict[str, float]:
    """Return the weight of each key, mouse control and pad control that `paths` bind."""
    weights: dict[str, float] = {}
    for path in paths:
        members = expand_control(parse_path(path))
        for member in members:
            for usable_path in _list_usable_paths(f"<{member.device}>", member.name):
                weights[usable_path] = max(weights.get(usable_path, 0), 1 / len(members))
    return _remove_unusable_controls(weights)


def _list_usable_paths(device: str, name: str) -> list[str]:
    """Return the paths that a driver can operate to actuate the control `name` of `device`."""
    path, parent_path = f"{device}/{name}", f"{device}/{name.partition('/')[0]}"
    if device == "<Keyboard>" or (device == "<Gamepad>" and name in STANDARD_PAD_BUTTONS):
        return [path]
    if parent_path in (*_MOUSE_PATHS, *STICKS):
        return [parent_path]
    if parent_path == "<Gamepad>/dpad":
        return [f"{parent_path}/{direction}" for direction in ("up", "down", "left", "right")]
    return [POINTER] if parent_path == "<Mouse>/delta" else []


def _remove_unusable_controls(weights: dict[str, float]) -> dict[str, float]:
    unusable_paths = (*_BROWSER_KEYS, *_UNAVAILABLE_KEYS, *_UNAVAILABLE_BUTTONS)
    return {path: weight for path, weight in weights.items() if path not in unusable_paths}
