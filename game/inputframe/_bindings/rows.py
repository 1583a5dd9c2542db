"""`BindingRow` and `list_rows`, which list the bindings for a controls screen."""

from typing import NamedTuple

from inputframe._assets.secondary_bindings import pair_bindings
from inputframe._bindings.config import BindingConfig
from inputframe._model.asset import InputBinding


class BindingRow(NamedTuple):
    """One row of a controls screen. `binding.control` is the control after overrides.

    `secondary` is another binding with the same effect, or None if the game provides none. Its
    `control` is None while it is not set.
    """

    label: str
    map: str
    binding: InputBinding
    read_only: bool
    changed: bool
    secondary: InputBinding | None = None


def list_rows(config: BindingConfig, scheme_name: str) -> list[BindingRow]:
    """Return a row per part of each action's first editable entry in `config` for `scheme_name`."""
    asset, scheme = config.asset, config.asset.get_scheme(scheme_name)
    return [
        BindingRow(
            config.rules.get_row_label(primary),
            action.map,
            config.get_effective_binding(primary),
            read_only=action.protected,
            changed=any(binding and binding.id in config.overrides for binding in (primary, other)),
            secondary=other and config.get_effective_binding(other),
        )
        for action in asset.actions.values()
        if not action.linked_to and asset.maps[action.map].rebindable
        for primary, other in pair_bindings(action, scheme)
    ]
