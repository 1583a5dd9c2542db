"""The `Bindings` class, and conversion of overrides to and from Vixen's line format."""

from types import SimpleNamespace
from typing import Protocol

from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._assets.expressions import parse_pipelines
from inputframe._bindings.config import BindingConfig
from inputframe._bindings.preferences import ActionPreference, PreferenceConfig
from inputframe._bindings.rows import BindingRow, list_rows
from inputframe._bindings.rules import Resolution
from inputframe._model.action import ActionName
from inputframe._model.asset import InputAsset, InputBinding
from inputframe._model.controls import InputControl
from inputframe._model.definitions import PipelineSpec
from inputframe._model.labels import PadFamily
from inputframe._model.paths import parse_path
from inputframe._persistence.binding_lines import apply_binding_lines, format_binding_lines
from inputframe._persistence.records import LoadReport


class PlayerProfile(Protocol):
    """The settings that one player's `Bindings` edits."""

    config: BindingConfig
    preferences: PreferenceConfig
    scheme: str
    restricted_scheme: str | None


class Bindings:
    """An asset's bindings with one player's overrides and preferences.

    An instance has no device state, so it can be edited and saved without an `Input`. For a player
    who shares the keyboard, each `scheme` argument defaults to that player's scheme.
    """

    __wrapped__: PlayerProfile

    def __init__(self, asset: InputAsset) -> None:
        self.__wrapped__ = create_detached_profile(BindingConfig(asset))

    def _select_scheme(self, scheme: str | None) -> str | None:
        profile = self.__wrapped__
        is_keyboard_shared = bool(profile.config.rules.player_schemes)
        return scheme or (profile.restricted_scheme if is_keyboard_shared else None)

    @property
    def asset(self) -> InputAsset:
        """The maps, actions and schemes, with their default bindings."""
        return self.__wrapped__.config.asset

    def get_effective_binding(self, binding: InputBinding) -> InputBinding:
        """Return `binding` with the override path if one is set, and otherwise the default path."""
        return self.__wrapped__.config.get_effective_binding(binding)

    def of(self, action: ActionName, scheme: str | None = None) -> list[InputBinding]:
        """Return the bindings of `action` with their effective paths, only in `scheme` if set."""
        return self.__wrapped__.config.list_bindings(action, self._select_scheme(scheme))

    def find(
        self, action: ActionName, *, scheme: str | None = None, part: str | None = None
    ) -> InputBinding:
        """Return the first binding of `action` in `scheme`, or that binding's composite `part`.

        Raises `KeyError` if no binding matches.
        """
        return self.__wrapped__.config.find_candidates(action, self._select_scheme(scheme), part)[0]

    def rows(self, scheme: str | None = None) -> list[BindingRow]:
        """Return the rows of a controls screen: each action's first two bindings in `scheme`.

        `scheme` defaults to the player's active scheme, or without an `Input` to the first one.
        """
        return list_rows(self.__wrapped__.config, scheme or self.__wrapped__.scheme)

    def override(
        self,
        action: ActionName | InputBinding,
        path: str | InputControl | None,
        *,
        scheme: str | None = None,
        part: str | None = None,
        resolution: Resolution = Resolution.SHARE,
    ) -> list[InputBinding]:
        """Bind `action` to `path`, or unbind `action` if `path` is None.

        Return the other bindings that used `path`. `resolution` selects how such conflicts are
        resolved. `part` selects one part of a composite. If `scheme` is None, the binding for the
        device type of `path` is changed. Raises `RebindError`, and changes nothing, if the asset's
        rules forbid the change.
        """
        config = self.__wrapped__.config
        control = parse_path(str(path)) if path else None
        if not isinstance(action, InputBinding):
            action = config.select_binding(
                config.find_candidates(action, self._select_scheme(scheme), part), control
            )
        return config.override_binding(action, control, Resolution(resolution))

    def reset(
        self, binding: ActionName | InputBinding | None = None, *, scheme: str | None = None
    ) -> None:
        """Restore the defaults of `binding`: one binding, an action, or None for all of them.

        `scheme` limits the reset to one scheme. A binding that had swapped controls with a reset
        binding is restored too.
        """
        config = self.__wrapped__.config
        if isinstance(binding, InputBinding):
            config.reset_binding(binding)
        elif binding is not None:
            config.reset_actions([self.asset.get_action(binding)], self._select_scheme(scheme))
        elif scheme is not None:
            config.reset_actions(list(self.asset.actions.values()), scheme)
        else:
            config.reset_player_bindings(self.__wrapped__.restricted_scheme)

    def configure(
        self,
        action: ActionName,
        *,
        scheme: str | None = None,
        processors: PipelineSpec | None = None,
        interactions: PipelineSpec | None = None,
    ) -> None:
        """Replace the `processors` or `interactions` of the bindings of `action` in `scheme`.

        The change applies to every player, and is not saved. Raises `AssetError` for an invalid
        value.
        """
        location = self.asset.get_action(action).name
        fields = parse_pipelines(
            DiagnosticCollector(self.asset.name), location, processors, interactions
        )
        self.__wrapped__.config.override_entry_fields(action, scheme, fields)

    def get_preference(self, action: ActionName) -> ActionPreference:
        """Return the player's `ActionPreference` for `action`."""
        return self.__wrapped__.preferences.get_preference(action)

    def prefer(self, action: ActionName, **settings: float | bool | None) -> None:
        """Set the fields in `settings` on the `ActionPreference` of `action`.

        Raises `ValueError` for a value out of range, or a setting that `action` does not support.
        """
        self.__wrapped__.preferences.set_preferences(action, settings)

    @property
    def glyphs(self) -> PadFamily | None:
        """The pad family whose glyphs the player chose, or None for automatic detection."""
        return self.__wrapped__.preferences.glyphs

    @glyphs.setter
    def glyphs(self, family: PadFamily | None) -> None:
        self.__wrapped__.preferences.set_glyph_family(family)

    @property
    def rumble(self) -> float:
        """The player's rumble strength, from 0 to 1."""
        return self.__wrapped__.preferences.rumble

    @rumble.setter
    def rumble(self, strength: float) -> None:
        self.__wrapped__.preferences.set_rumble_strength(strength)

    def reset_preferences(self) -> None:
        """Restore the default of every preference."""
        self.__wrapped__.preferences.reset_preferences()


def create_detached_profile(config: BindingConfig) -> PlayerProfile:
    return SimpleNamespace(
        config=config,
        preferences=config.preferences,
        scheme=next(iter(config.asset.schemes)),
        restricted_scheme=None,
    )


def wrap_profile(profile: PlayerProfile) -> Bindings:
    bindings = object.__new__(Bindings)
    bindings.__wrapped__ = profile
    return bindings


def save_binding_lines(bindings: Bindings) -> str:
    """Return the overridden paths of `bindings` in Vixen's line format."""
    return format_binding_lines(bindings.__wrapped__.config)


def load_binding_lines(bindings: Bindings, text: str) -> LoadReport:
    """Replace the overrides of `bindings` with those in `text`, in Vixen's line format."""
    return apply_binding_lines(bindings.__wrapped__.config, text)
