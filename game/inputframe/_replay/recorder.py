"""`ReplayRecorder`, which records frames, view changes and state checksums in an event log."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from inputframe._model.translation import SOURCE_LANGUAGE, get_language
from inputframe._model.vec2 import Vec2
from inputframe._replay.build_id import get_running_build_id
from inputframe._replay.codec import encode_replay
from inputframe._replay.event_log import EventLog
from inputframe._replay.key_recorder import KeyRecorder
from inputframe._replay.state_fields import FieldTable, compute_json_checksum
from inputframe._runtime.input_system import InputSystem

#: Frames between two checksums of the game's state.
CHECK_INTERVAL_FRAMES = 120


class RecordedOverlay(Protocol):
    def get_geometry(self) -> tuple[float, ...]: ...


class RecordedPlatform(Protocol):
    """The attributes of `Platform` that `ReplayRecorder` records."""

    game_id: str
    seed: int
    size: Vec2
    safe_area: tuple[float, float, float, float]
    focused: bool
    disturbed: bool
    reduced_motion: bool

    def get_overlay(self) -> RecordedOverlay: ...


class ReplayRecorder:
    """Records frames, view changes and state checksums in `event_log`.

    The event router and `RecordedStore` append to the same `event_log`.
    """

    def __init__(
        self,
        platform: RecordedPlatform,
        system: InputSystem,
        tunables: Mapping[str, float],
        settings: Mapping[str, str],
    ) -> None:
        self._platform = platform
        self._system = system
        self._view = get_view_fields(platform)
        self._overlay = get_overlay_fields(platform)
        self._frames_until_check = CHECK_INTERVAL_FRAMES
        self.has_crashed = self._has_reported_full = self._has_reported_state_error = False
        self.get_state: Callable[[], object] = lambda: None
        self.on_full: Callable[[], object] = lambda: None
        self.is_between_frames = False
        #: The state at each request for a replay during the current frame.
        self.frame_samples: list[object] = []
        self._fields = FieldTable()
        self.event_log = EventLog(
            {
                "game": platform.game_id,
                "seed": platform.seed,
                "view": self._view,
                "tunables": dict(tunables),
                "settings": dict(settings),
            }
        )
        if build_id := get_running_build_id():
            self.event_log.header["build"] = build_id
        if self._overlay:
            self.event_log.header["overlay"] = self._overlay
        if get_language() != SOURCE_LANGUAGE:
            self.event_log.header["language"] = get_language()
        self.keys = KeyRecorder(system, self.event_log)

    def end_frame(self) -> None:
        self.is_between_frames = True
        self._frames_until_check -= 1
        if self._frames_until_check:
            return
        self._frames_until_check = CHECK_INTERVAL_FRAMES
        if not self.event_log.is_stopped and (note := self._create_checksum_event("check")):
            self.event_log.append_metadata_event(*note)
        if self.event_log.is_full:
            self.event_log.stop_recording()
        if self.event_log.is_stopped and not self._has_reported_full:
            self._has_reported_full = True
            self.on_full()

    def begin_frame(self, dt: float) -> None:
        self.is_between_frames = False
        self.frame_samples.clear()
        view = get_view_fields(self._platform)
        if view != self._view:
            self._view = view
            self.event_log.append_metadata_event("view", *view)
        overlay = get_overlay_fields(self._platform)
        if overlay != self._overlay:
            self._overlay = overlay
            self.event_log.append_metadata_event("overlay", overlay)
        self.event_log.append_numbers((-dt,))

    def record_crash(self, error_type: str) -> None:
        """Record only `error_type`, since an exception's message may contain typed text."""
        self.has_crashed = True
        self.event_log.append_metadata_event("crash", error_type)

    def create_replay(self) -> bytes:
        self.keys.restore_observed_presses()
        closing_event: list[Any] | None = None
        if self.event_log.is_stopped:
            closing_event = ["truncated"]
        elif not self.has_crashed:
            is_final = self.is_between_frames
            closing_event = self._create_checksum_event("end") if is_final else self.sample_state()
        return encode_replay(
            self.event_log,
            [closing_event] if closing_event else [],
            self._system.key_labels.read_names,
        )

    def sample_state(self) -> list[Any] | None:
        """Return a "sample" event with the game state's checksum, or None if no state is exposed.

        During playback, the game makes the same request at the same point in the frame, which
        repeats the sample.
        """
        return self._create_checksum_event("sample")

    def _create_checksum_event(self, kind: str) -> list[Any] | None:
        """Return a `kind` event with the game state's checksum, or None if no state is exposed."""
        try:
            state = self.get_state()
            if state is None:
                return None
            checksum = compute_json_checksum(state)
            digests = self._fields.compute_digests(state, add_paths=True)
        except Exception as error:  # An error in the game's state callback must not crash the game.
            if not self._has_reported_state_error:
                self._has_reported_state_error = True
                logging.getLogger("inputframe").error(
                    "A replay cannot check the state given to host.expose: %r", error
                )
            return ["uncheckable", type(error).__name__]
        self.event_log.header["fields"] = self._fields.paths
        if kind == "sample":
            self.frame_samples.append(state)
        return [kind, checksum, digests.hex()]


def get_view_fields(platform: RecordedPlatform) -> tuple[Any, ...]:
    return (
        platform.size,
        platform.safe_area,
        platform.focused,
        platform.disturbed,
        platform.reduced_motion,
    )


def get_overlay_fields(platform: RecordedPlatform) -> tuple[float, ...]:
    """Return the geometry of the overlay of `platform`, or () if the overlay is the game's view."""
    geometry = platform.get_overlay().get_geometry()
    return () if geometry == (*platform.size, *platform.safe_area, 0, 0, 1) else geometry
