"""Defines `GameSession`, which holds the world state, camera and view of one session."""

from typing import Any

from driftlands.camera import FollowCamera
from driftlands.data import GameRules
from driftlands.input.adapter import DEMOLISH, InputAdapter
from driftlands.input.demolish_confirmation import DemolishConfirmation
from driftlands.input.local_players import LocalPlayers
from driftlands.options import PlayerOptions
from driftlands.screens.layout import HudLayout, compute_layout
from driftlands.screens.rumble import select_rumble
from driftlands.screens.touch import get_touch_controls
from driftlands.screens.view import SessionView
from driftlands.snapshot import InputSnapshot
from driftlands.world import WorldState, step_world
from driftlands.world.building import find_demolish_candidate
from driftlands.world.entities import SurvivorEntity
from inputframe import Host


class GameSession:
    """Steps the world with the players' snapshots, once per rendered frame."""

    def __init__(
        self, host: Host[Any], local_players: LocalPlayers, options: PlayerOptions, rules: GameRules
    ) -> None:
        self.world = WorldState(host.seed, rules)
        self.camera = FollowCamera(self.world.player.position, host.size)
        self._view = SessionView(host, options, self.world, self.camera)
        self._host = host
        self._local_players = local_players
        self._demolish_confirmation = DemolishConfirmation()
        local_players.first_adapter.is_on_hud = lambda point: (
            self._layout.find_slot_at(point) is not None
        )

    @property
    def controlled_survivors(self) -> list[tuple[SurvivorEntity, InputAdapter]]:
        """A (survivor, input adapter) pair for each human player, player one first."""
        return list(zip(self.world.survivors, self._local_players.adapters, strict=False))

    def advance_frame(self, *, is_paused: bool) -> None:
        """Advance the session by one frame. If `is_paused`, update only the camera viewport."""
        host = self._host
        world = self.world
        snapshot = self._local_players.first_adapter.current_snapshot
        if not is_paused:
            self._step_world()
        dt = 0.0 if is_paused or snapshot.ui_captured else host.dt
        is_picker_visible = world.player.build_preview is not None
        self.camera.unobstructed_range = (
            self._layout.unobstructed_range if is_picker_visible else None
        )
        if len(self._local_players.adapters) > 1 and not world.voyage:
            self.camera.follow_pair(world.player.position, world.companion.position, host.size, dt)
        else:
            pointer = None if world.voyage else snapshot.pointer_world
            self.camera.follow_target(
                world.player.position, world.player.aim, pointer, host.size, dt
            )

    def update_touch_controls(self, *, is_covered: bool) -> None:
        """Set the touch controls for the current state, or none if `is_covered` by a panel."""
        first_adapter = self._local_players.first_adapter
        if is_covered:
            self._host.set_touch_controls(())
        elif first_adapter.is_using_touch:
            self._host.set_touch_controls(
                get_touch_controls(self.world, first_adapter.current_snapshot, self._layout)
            )

    def show_message(self, text: str) -> None:
        """Show `text` in the HUD for a few seconds, and send `text` to a screen reader."""
        self._view.show_message(text)
        self._host.announce(text)

    def draw_frame(self) -> None:
        self._view.draw_frame(
            self.controlled_survivors, self._layout, self._local_players.join_prompt
        )

    @property
    def _layout(self) -> HudLayout:
        return compute_layout(
            self._host.size,
            self._host.safe_area,
            self._local_players.first_adapter.is_using_touch,
            len(self._local_players.adapters),
        )

    def _step_world(self) -> None:
        world = self.world
        first_adapter = self._local_players.first_adapter
        if first_adapter.hud_click_position is not None:
            world.player.selected_kind = (
                self._layout.find_slot_at(first_adapter.hud_click_position)
                or world.player.selected_kind
            )
        step_world(
            world,
            self._host.dt,
            self._apply_demolish_confirmation(first_adapter),
            *(adapter.current_snapshot for adapter in self._local_players.adapters[1:]),
        )
        self._view.update_effects()
        for survivor, adapter in self.controlled_survivors:
            adapter.update_revive_hold(
                is_reviving=survivor.revive_seconds > 0, has_ended=survivor.has_revive_ended
            )
            adapter.is_steering = world.voyage is not None
            if rumble := select_rumble(survivor, world.events):
                adapter.play_rumble(*rumble)

    def _apply_demolish_confirmation(self, adapter: InputAdapter) -> InputSnapshot:
        """Return the snapshot of `adapter`, in which demolishing by touch requires two taps."""
        snapshot = adapter.current_snapshot
        if not adapter.is_using_touch or adapter.is_toggle_enabled(DEMOLISH):
            return snapshot
        target = find_demolish_candidate(self.world, self.world.player, snapshot)
        return snapshot._replace(
            demolish=self._demolish_confirmation.filter_button(
                snapshot.demolish, target, self._host.dt
            )
        )
