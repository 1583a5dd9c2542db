"""Defines `DriftlandsApp`, which runs the title screen, the game session and the modal panels."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from driftlands.camera import FollowCamera
from driftlands.data import GameRules
from driftlands.input.adapter import InputAdapter, InputContext
from driftlands.input.binding_reset import BindingResetTimer
from driftlands.input.controls import Controls
from driftlands.input.local_players import LocalPlayers
from driftlands.input.panel_stack import PanelStack
from driftlands.options import PlayerOptions
from driftlands.screens.menu import MenuItem, MenuPanel
from driftlands.screens.title import TitleScreen
from inputframe import Host, Vec2

# The session and the settings modules are imported on first use, to shorten the time to the title
# screen's first frame.
if TYPE_CHECKING:
    from driftlands.session import GameSession


class DriftlandsApp:
    """The top-level game object. Call `advance_frame` and then `draw_frame` once per frame."""

    def __init__(self, host: Host[Controls], rules: GameRules) -> None:
        self.local_players = LocalPlayers(host.controls, rules.input)
        self.adapter = self.local_players.first_adapter
        self.panels = PanelStack(self.local_players)
        self.session: GameSession | None = None
        self._host = host
        self._rules = _apply_tunables(rules, host.tunables)
        self._options = PlayerOptions(host)
        self._binding_reset_timer = BindingResetTimer()
        self._title_camera = FollowCamera(Vec2(), host.size)
        items = [
            MenuItem("Play", self._start_session),
            MenuItem("Settings", self._open_settings_panel),
        ]
        self._title = TitleScreen(host, self.adapter, items)
        self.local_players.set_context(InputContext.TITLE)
        host.expose(state=self.get_state, frame=lambda: self.adapter.current_snapshot)

    def advance_frame(self) -> None:
        """Read input, then update the top panel and either the title screen or the session."""
        should_pause = self.local_players.poll_pad_disconnect() or self._host.disturbed
        for adapter in self.local_players.adapters:
            adapter.advance_time(self._host.dt)
        if session := self.session:
            if self.local_players.poll_join():
                session.show_message("Player 2 has joined")
            for survivor, adapter in session.controlled_survivors:
                adapter.update_snapshot(survivor.position, session.camera)
            self._update_world(session, should_pause=should_pause)
            session.update_touch_controls(is_covered=not self.adapter.has_world_input)
        else:
            self.adapter.update_snapshot(Vec2(), self._title_camera)
            self._update_title()

    def draw_frame(self) -> None:
        """Draw the session or the title screen, and then the top panel."""
        painter = self._host.painter
        size = self._host.size
        top_panel = self.panels.top
        if self.session:
            self.session.draw_frame()
        else:
            self._title.draw_screen(
                painter, size, self._binding_reset_timer.progress, is_covered=top_panel is not None
            )
        if top_panel:
            top_panel.draw(painter, size)

    def set_rules(self, rules: GameRules) -> None:
        """Apply reloaded `rules` to the input adapters and the current session."""
        self._rules = _apply_tunables(rules, self._host.tunables)
        self.local_players.set_rules(rules.input)
        if self.session:
            self.session.world.set_rules(self._rules)

    def get_state(self) -> dict[str, object]:
        """Return the game state that tests and replay checksums use."""
        session = self.session
        screen = "world" if session else "title"
        if top_panel := self.panels.top:
            screen = top_panel.name
        state: dict[str, object] = {
            "screen": screen,
            "muted": self._options.is_muted,
            "players": len(self.local_players.adapters),
            "player": {"x": 0.0, "y": 0.0},
        }
        if session:
            state |= session.world.get_summary()
            state["camera"] = {"corner": session.camera.corner, "scale": session.camera.scale}
        return state

    @property
    def _menu_adapter(self) -> InputAdapter:
        return self.local_players.menu_adapter

    def _update_title(self) -> None:
        is_title_active = self.panels.top is None
        if self._binding_reset_timer.poll_hold_completion(
            self.adapter.current_snapshot.menu, is_title_active=is_title_active
        ):
            self._reset_controls()
        if is_title_active:
            self._title.update_screen(self.adapter.menu)
        else:
            self.panels.update_top_panel()

    def _update_world(self, session: GameSession, *, should_pause: bool) -> None:
        session.advance_frame(is_paused=bool(self.panels.top) and not session.world.outcome)
        if self.panels.top:
            self.panels.update_top_panel()
        else:
            self._open_requested_panel(session)
        if session is not self.session:
            return
        if session.world.outcome:
            if session.world.outcome not in self.panels.names:
                self._open_ending_panel(session)
                self.local_players.guard_menus()
        elif should_pause and "pause" not in self.panels.names:
            self.local_players.menu_adapter = self.adapter
            self._open_pause_panel()
            self.local_players.guard_menus()
        elif not self.panels.top and self.local_players.is_second_pad_disconnected():
            self._remove_second_player()

    def _open_requested_panel(self, session: GameSession) -> None:
        for adapter in self.local_players.adapters:
            snapshot = adapter.current_snapshot
            if snapshot.menu.pressed or snapshot.inventory.pressed:
                self.local_players.menu_adapter = adapter
                if snapshot.menu.pressed:
                    self._open_pause_panel()
                else:
                    self._open_bag_panel(session)
                self.local_players.guard_menus(opener=adapter)
                return

    def _start_session(self) -> None:
        from driftlands.session import GameSession

        self.session = GameSession(self._host, self.local_players, self._options, self._rules)
        self.panels.remove_all_panels()
        self.local_players.set_context(InputContext.WORLD)

    def _quit_to_title(self) -> None:
        self.session = None
        self.panels.remove_all_panels()
        self.local_players.set_context(InputContext.TITLE)

    def _remove_second_player(self) -> None:
        self.local_players.remove_second_player()
        self.panels.remove_all_panels()
        if self.session:
            self.session.show_message("Player 2 has left")

    def _open_pause_panel(self) -> None:
        items = [
            MenuItem("Resume", self.panels.remove_all_panels),
            MenuItem("Settings", self._open_settings_panel),
            MenuItem("Share", self._host.share),
            self._require_confirmation(
                MenuItem("Quit to title", self._quit_to_title), "This run will be lost."
            ),
        ]
        if len(self.local_players.adapters) > 1:
            items.insert(-1, MenuItem("Player 2 leaves", self._remove_second_player))
        self.panels.push_panel(MenuPanel(self._host, self._menu_adapter, "pause", "Paused", items))

    def _open_bag_panel(self, session: GameSession) -> None:
        from driftlands.screens.session_panels import BagPanel

        self.panels.push_panel(BagPanel(self._host, self._menu_adapter, session.world))

    def _open_ending_panel(self, session: GameSession) -> None:
        from driftlands.screens.session_panels import EndingPanel

        if session.world.outcome == "won":
            self._host.seed += 1  # Keeps the shared link's seed equal to the next session's.
        self.panels.remove_all_panels()
        self.panels.push_panel(
            EndingPanel(
                self._host,
                self.adapter,
                session.world,
                play_again=self._start_session,
                quit_to_title=self._quit_to_title,
            )
        )

    def _open_settings_panel(self) -> None:
        from driftlands.screens.settings import ControlsPanel, SettingsPanel, TesterPanel

        settings = SettingsPanel(
            self._host,
            self._menu_adapter,
            self._options,
            open_controls=lambda: self.panels.push_panel(
                ControlsPanel(self._host, self.local_players)
            ),
            open_tester=lambda: self.panels.push_panel(TesterPanel(self._host)),
            reset_controls=self._require_confirmation(
                MenuItem("Reset controls", self._reset_controls),
                "Both players' bindings and preferences will be lost.",
            ).callback,
        )
        self.panels.push_panel(settings)

    def _require_confirmation(self, item: MenuItem, warning: str) -> MenuItem:
        def open_confirmation() -> None:
            from driftlands.screens.confirmation import ConfirmDialog

            self.panels.push_panel(ConfirmDialog(self._host, self._menu_adapter, warning, item))

        return MenuItem(item.label, open_confirmation)

    def _reset_controls(self) -> None:
        self.local_players.reset_controls()
        self._host.notify("Controls are back to their defaults.")


def _apply_tunables(rules: GameRules, tunables: Mapping[str, float]) -> GameRules:
    island = rules.island
    wave_multiplier = tunables["creatures"]
    return rules._replace(
        island=island._replace(
            day_length=island.day_length * tunables["daylight"],
            first_wave=round(island.first_wave * wave_multiplier),
            wave_growth=round(island.wave_growth * wave_multiplier),
        )
    )
