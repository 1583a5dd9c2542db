"""Reloads a player's asset at run time, after the asset file has changed."""

from typing import Any

from inputframe._assets.frame_class import compile_asset
from inputframe._bindings.rules import RebindRules
from inputframe._persistence.bindings_file import load_bindings, save_bindings
from inputframe._runtime.player_actions import PlayerActions


def reload_asset(player: PlayerActions[Any]) -> None:
    """Reload the asset of `player` and migrate every player's overrides.

    Raises `AssetError` for an invalid asset, before changing anything.
    """
    root, system = player.config.root, player.system
    asset = compile_asset(player.frame_type, root.asset.reload_file())
    if system.cancel_capture is not None:
        system.cancel_capture()
    for config in (root, *root.profiles.values()):
        saved_text, old_rules = save_bindings(config), config.rules
        config.asset = asset
        config.rules = RebindRules(asset)
        config.rules.player_schemes = old_rules.player_schemes
        config.rules.first_player_scheme = old_rules.first_player_scheme
        load_bindings(config, saved_text)
    for action_set in system.action_sets:
        if action_set.config.root is root:
            action_set.rebuild_actions()
