"""`GamePlayback`, which shows the replay of an unchanged game while that game's own loop runs."""

from collections.abc import Callable
from time import perf_counter
from typing import NoReturn

from inputframe._app.current_run import begin_run
from inputframe._app.language_selection import activate_language
from inputframe._model.translation import mark_translatable
from inputframe._platform_api.platform import InspectionHooks, Platform
from inputframe._platforms.mixer_muter import MixerMuter
from inputframe._platforms.playback import describe_other_build
from inputframe._platforms.recording.call_player import CallPlayer
from inputframe._replay.call_chunks import CALLS
from inputframe._replay.links import format_seed_fragment, parse_fragment, read_start_time
from inputframe._replay.loading import decode_replay_field
from inputframe._replay.packing import ReplayError, decode_base64url
from inputframe._replay.recorded_files import decode_files, describe_files
from inputframe._ui.replay_controls import ReplayControls


class GamePlayback:
    """Plays the replay in `link` on the game `game_id`. Raises `ReplayError` if it cannot.

    `wait_for_refresh` suspends the game's stack until `run_viewer` has run one more frame.
    """

    def __init__(self, link: str, game_id: str, wait_for_refresh: Callable[[], None]) -> None:
        fields = parse_fragment(link)
        self._event_log = event_log = decode_replay_field(fields["replay"], game_id)
        if not isinstance(calls := event_log.header.get(CALLS), dict):
            raise ReplayError(
                mark_translatable("this replay is of a version of the game with other input")
            )
        self.files = decode_files(calls.get("files"))
        self.player = player = CallPlayer(event_log, self._wait_until_due, self._finish_playback)
        self._replay = decode_base64url(fields["replay"], "this replay")
        self._seed_fragment = format_seed_fragment(f"#seed={player.seed}", link)
        self._wait_for_refresh = wait_for_refresh
        self._mixer_muter = MixerMuter()
        self._controls = ReplayControls(
            player.total_seconds,
            read_start_time(fields),
            restart_replay=lambda seconds: self._platform.shell.restart_replay(seconds),
            play_seed=lambda: self._platform.shell.open_fragment(self._seed_fragment),
            get_real_time=perf_counter,
        )
        self._run = begin_run(lambda: player.seconds, is_playback=True)
        self._has_viewer = False

    def attach_platform(self, platform: Platform) -> None:
        """Take the viewer's input from `platform`, and draw on its overlay."""
        self._platform = platform
        activate_language(platform)
        platform.attach_router(self._controls.create_router(), self._create_hooks())
        platform.shell.offer_replay_actions(self._seed_fragment)
        self._has_viewer = True

    async def run_viewer(self) -> None:
        """Draw the controls and handle their input in each frame, until the task is cancelled."""
        platform, controls = self._platform, self._controls
        build_notice = describe_other_build(self._event_log.header)
        while True:
            overlay = platform.get_overlay()
            controls.update_bar(overlay, platform.shell, build_notice, self.player.mismatch_message)
            controls.draw(overlay)
            controls.update(await platform.wait_for_frame(), platform.get_overlay())

    def mark_ended(self) -> None:
        """Show the end of the replay, as the game exits or reaches the recording's end."""
        self._mixer_muter.set_muted(False)
        self._controls.finish("" if self.player.mismatch else None)

    def _wait_until_due(self) -> None:
        while not (self._has_viewer and self._controls.request_frame(self.player.seconds)):
            self._mixer_muter.set_muted(self._controls.is_seeking)
            self._wait_for_refresh()

    def _finish_playback(self) -> NoReturn:
        self.mark_ended()
        while True:
            self._wait_for_refresh()

    def _get_result(self) -> dict[str, object]:
        player = self.player
        fields = (
            "frames",
            "recorded_frames",
            "seconds",
            "checks",
            "mismatch",
            "crash",
            "is_truncated",
        )
        return {"has_ended": self._controls.has_ended} | {
            name: getattr(player, name) for name in fields
        }

    def _create_hooks(self) -> InspectionHooks:
        return InspectionHooks(
            get_frame=lambda: None,
            get_state=self._get_result,
            get_link=lambda: f"{self._platform.url}#{self._seed_fragment}",
            get_replay=lambda: self._replay,
            get_personal_text=lambda: "\n\n".join(describe_files(self.files)),
            run=self._run,
            sample_state=lambda: None,
            frame_samples=(),
            report_crash=lambda error_type: None,
            notify=lambda text: None,
            watched_files=(),
            on_file_changed=lambda path: None,
            draw_overlays=lambda: None,
        )
