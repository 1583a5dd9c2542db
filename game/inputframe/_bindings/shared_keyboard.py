"""Resolves conflicts between the bindings of players who share a keyboard."""

from inputframe._bindings.config import BindingConfig
from inputframe._bindings.default_conflicts import find_default_conflicts, resolve_default_conflicts
from inputframe._model.translation import translate


def reserve_scheme(config: BindingConfig, scheme: str) -> None:
    """Give the keys of `scheme` to one player, so that they conflict with every other scheme's.

    The first player may have chosen such a key earlier. The other player's default then moves, and
    a notice is added to `config.pending_notices`.
    """
    if scheme not in config.rules.player_schemes:
        accepted_ids = _find_conflicting_defaults(config)
        config.rules.player_schemes.add(scheme)
        _resolve_new_conflicts(config, accepted_ids)


def set_first_player_scheme(config: BindingConfig, scheme: str | None) -> None:
    """Make only the keys of `scheme` the first player's.

    Once the keyboard is shared, a `scheme` of None keeps the previous one.
    """
    rules = config.rules
    if scheme and rules.player_schemes and scheme != rules.first_player_scheme:
        accepted_ids = _find_conflicting_defaults(config)
        rules.first_player_scheme = scheme
        _resolve_new_conflicts(config, accepted_ids)
    elif scheme or not rules.player_schemes:
        rules.first_player_scheme = scheme


def _find_conflicting_defaults(config: BindingConfig) -> set[str]:
    """Return the ids of the defaults whose control the same player has chosen to share."""
    conflicts = find_default_conflicts(config.asset, config.rules, config.overrides)
    return {binding.id for binding, _ in conflicts}


def _resolve_new_conflicts(config: BindingConfig, accepted_ids: set[str]) -> None:
    asset, rules = config.asset, config.rules
    overrides, notices = resolve_default_conflicts(asset, rules, config.overrides, accepted_ids)
    overrides, drop_reasons = rules.drop_invalid_overrides(overrides)
    for binding_id in drop_reasons:
        label = rules.get_row_label(asset.bindings[binding_id])
        notices.append(
            translate("Two players had one control, so {action} has its default.", action=label)
        )
    config.pending_notices += notices
    config.set_overrides(overrides)
