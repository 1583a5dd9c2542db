"""Classes and functions that build the prompt that displays an action's controls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from inputframe._model.action import ActionName
from inputframe._model.asset import (
    TRIGGER_PART,
    ActionSpec,
    CompositeBinding,
    CompositeKind,
    InputBinding,
)
from inputframe._model.controls import DeviceType, InputControl, expand_control, get_traits
from inputframe._model.labels import PadFamily, get_control_label
from inputframe._model.paths import parse_path

if TYPE_CHECKING:
    from inputframe._runtime.player_actions import PlayerActions

#: The conventional display order of parts, as in "W A S D" and "Q E".
_PART_ORDER = ("modifier", TRIGGER_PART, "up", "left", "down", "right", "negative", "positive")


class ControlGlyph(NamedTuple):
    """A `control` and the `label` to display for the player's keyboard layout or pad `family`."""

    control: InputControl
    label: str
    family: PadFamily


class InputPrompt(NamedTuple):
    """The controls bound to an action, for `draw_prompt`. An unbound action has no `glyphs`."""

    glyphs: tuple[ControlGlyph, ...] = ()
    is_chord: bool = False

    @property
    def text(self) -> str:
        """The prompt as text, such as "Space", "W A S D" or "Ctrl+S"."""
        return ("+" if self.is_chord else " ").join(glyph.label for glyph in self.glyphs)

    def __str__(self) -> str:
        return self.text


class PromptCache:
    """Caches action prompts, because a HUD requests the same prompts in every frame."""

    def __init__(self, player: PlayerActions[Any]) -> None:
        self._player = player
        self._cache_key: object = None
        self._prompts: dict[object, InputPrompt] = {}

    def get_action_prompt(self, action: ActionName, scheme: str | None) -> InputPrompt:
        player = self._player
        cache_key = (
            player.system.revision,
            player.scheme,
            player.last_device,
            player.last_pad_slot,
        )
        if cache_key != self._cache_key:
            self._cache_key = cache_key
            self._prompts = {}
        prompt = self._prompts.get((action, scheme))
        if prompt is None:
            spec = player.config.asset.get_action(action)
            prompt = self._prompts[action, scheme] = _create_action_prompt(player, spec, scheme)
        return prompt


def get_control_prompt(player: PlayerActions[Any], control: str | InputControl) -> InputPrompt:
    return InputPrompt((_create_glyph(player, parse_path(str(control))),))


def _create_action_prompt(
    player: PlayerActions[Any], action: ActionSpec, scheme_name: str | None
) -> InputPrompt:
    config = player.config
    if (
        scheme_name is None
        and player.last_device
        and player.last_device.type is DeviceType.TOUCHSCREEN
    ):
        for binding in config.on_screen_bindings.get(action.name, ()):
            return get_control_prompt(player, binding.path)
    scheme = config.asset.get_scheme(scheme_name or player.scheme)
    for entry in action.entries:
        bindings = [
            config.get_effective_binding(part)
            for part in entry.parts
            if scheme.includes_binding(part)
        ]
        controls = [
            next(filter(scheme.includes_control, expand_control(control)), control)
            if "{" in control.name
            else control
            for control in _select_part_controls(bindings)
        ]
        if controls:
            is_chord = (
                isinstance(entry, CompositeBinding) and entry.shape.kind is CompositeKind.CHORD
            )
            return InputPrompt(
                tuple(_create_glyph(player, control) for control in _collapse_directions(controls)),
                is_chord,
            )
    return InputPrompt()


def _select_part_controls(bindings: Sequence[InputBinding]) -> list[InputControl]:
    """Return the first bound control of each part in `bindings`, in display order."""
    controls = {binding.part: binding.control for binding in reversed(bindings) if binding.control}
    return [controls[part] for part in sorted(controls, key=_get_part_sort_key)]


def _get_part_sort_key(part: str) -> tuple[int, str]:
    return _PART_ORDER.index(part.rstrip("0123456789")) if part else -1, part


def _collapse_directions(controls: list[InputControl]) -> list[InputControl]:
    """Return the parent control if `controls` are the four directions of one parent.

    Otherwise return `controls` unchanged.
    """
    parents = {control._replace(name=get_traits(control).parent_name) for control in controls}
    if len(controls) == 4 and len(parents) == 1 and min(parents).name:
        return list(parents)
    return controls


def _create_glyph(player: PlayerActions[Any], control: InputControl) -> ControlGlyph:
    system = player.system
    connected_pads = (pad for pad in system.pads.values() if pad.connected)
    pad = system.pads.get(control.pad or player.last_pad_slot) or next(connected_pads, None)
    family = player.preferences.glyphs or (pad.family if pad else PadFamily.GENERIC)
    label = get_control_label(control, family, system.key_labels)
    return ControlGlyph(
        control if control.device is DeviceType.KEYBOARD else expand_control(control)[0],
        label,
        family,
    )
