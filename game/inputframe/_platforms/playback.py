"""The `Platform` that supplies a game's input from a recorded event log."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import Any

from inputframe._model.translation import DeferredMessage, mark_translatable, translate
from inputframe._model.vec2 import Vec2
from inputframe._persistence.store import Change, Store, StoreError
from inputframe._platform_api.drawing.null_painter import NullPainter
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.game_shell import GameShell
from inputframe._platform_api.overlay_view import OverlayView, create_overlay
from inputframe._platform_api.platform import InspectionHooks
from inputframe._replay.build_id import get_running_build_id
from inputframe._replay.call_chunks import CALLS
from inputframe._replay.event_log import FIRST_PATH, NOTE, EventLog
from inputframe._replay.packing import ReplayError
from inputframe._replay.state_fields import FieldTable, compute_json_checksum

_FRAME = "frame"
_CHECK_NOTES = ("check", "end", "sample", "uncheckable")
# How long to wait for the game to make the next recorded request.
_REQUEST_TIMEOUT_SECONDS = 2.0


class ReplayEnded(BaseException):
    """Stops the game at the end of a replay.

    `except Exception` in the game does not catch this exception.
    """


class _PlaybackStore(Store):
    """Returns the recorded results of storage requests, and never accesses real storage."""

    def __init__(self, request_result: Callable[[str], Awaitable[Any]]) -> None:
        self._request_result = request_result

    async def read(self, name: str) -> str | None:
        text: str | None = await self._request_result(f"read {name}")
        return text

    async def write(self, name: str, text: str) -> None:
        await self._request_result(f"write {name}")

    async def update(self, name: str, change: Change) -> None:
        change(await self._request_result(f"update {name}"))


def describe_other_build(header: dict[str, Any]) -> str | None:
    """Return a sentence if the replay with `header` is not of the running build, or else None."""
    recorded_id, running_id = header.get("build"), get_running_build_id()
    if not recorded_id or not running_id or recorded_id == running_id:
        return None
    return translate(
        "This replay is of build {recorded}, and this game is build {running}.",
        recorded=recorded_id,
        running=running_id,
    )


class PlaybackPlatform:
    """Plays `event_log`. `mismatch` describes the first difference from the recording, if any.

    If `crash_fixed` is true, a recorded crash that does not recur is not a mismatch.
    """

    def __init__(self, event_log: EventLog, *, crash_fixed: bool = False) -> None:
        if CALLS in event_log.header:
            raise ReplayError(
                mark_translatable("this replay is of a version of the game with other input"),
                mark_translatable("Play it with `inputframe replay`."),
            )
        self.event_log = event_log
        #: The name of the exception type with which the recorded run crashed.
        self.crash: str | None = next(
            (note[1][:80] for note in event_log.notes if note[0] == "crash"), None
        )
        self.is_truncated = event_log.notes[-1:] == [["truncated"]]
        self._crash_fixed = crash_fixed
        self.painter: Painter = NullPainter()
        self.store: Store = _PlaybackStore(self._request_result)
        self.seed: int = event_log.header["seed"]
        self.link = self.url = ""
        self.shell = GameShell()
        self.has_debugger = False
        self.game_id: str = event_log.header["game"]
        self.replay_header: dict[str, Any] | None = event_log.header
        self.frames = self.checks = 0
        self.seconds = 0.0
        self.mismatch_message: DeferredMessage | None = None
        self.final_state: Any = None
        self._set_view(*event_log.header["view"])
        #: Empty while the recorded overlay is the game's view.
        self._overlay_geometry: list[float] = event_log.header.get("overlay", [])
        self._entries = event_log.iterate_entries()
        self._next_entry = next(self._entries, None)
        self._pending_requests: dict[str, list[asyncio.Future[Any]]] = {}
        self._last_matching_frame = 0
        #: Empty if the replay lists no fields, so that the whole state is compared.
        self._fields = FieldTable(event_log.header.get("fields", ()))
        self._router: EventRouter | None = None
        self._timeout_handle: asyncio.TimerHandle | None = None

    @property
    def mismatch(self) -> str | None:
        """`mismatch_message` in English."""
        return str(self.mismatch_message) if self.mismatch_message else None

    @property
    def build_notice(self) -> str | None:
        """The sentence to show if another build recorded the replay, or else None."""
        return describe_other_build(self.event_log.header)

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        self._router = router
        self.hooks = hooks

    def get_overlay(self) -> OverlayView:
        if self._overlay_geometry:
            return create_overlay(self.painter, self._overlay_geometry)
        return OverlayView(self.painter, self.size, self.safe_area)

    async def wait_for_frame(self) -> float:
        if (
            self._next_entry is not None
            and self._next_entry[0] == NOTE
            and self._next_entry[1][0] == "check"
        ):
            self._verify_state(*self._next_entry[1][1:])
            self._next_entry = next(self._entries, None)
        # Yield to tasks that the last frame scheduled, as happens between live frames.
        # In a page with pygame, `asyncio.sleep(0)` would wait for a whole frame.
        await asyncio.tasks.sleep(0)
        if isinstance(self.painter, NullPainter):
            self.painter.begin_frame()
        seconds: float = await self._request_result(_FRAME)
        self.frames += 1
        self.seconds += seconds
        return seconds

    def import_file(self, name: str, max_bytes: int) -> Awaitable[str | None]:
        return self._request_result(f"import {name}")

    def ask_text(self, label: str, initial_text: str, max_length: int) -> Awaitable[str | None]:
        return self._request_result("text")

    def export_file(self, name: str, text: str) -> str:
        return translate("Exported {name}.", name=name)

    def share_game(self) -> str:
        self.hooks.sample_state()  # On the desktop, sharing creates the replay at this point.
        return ""

    def _ignore_call(self, *arguments: Any, **options: Any) -> None:
        pass

    close = play_sound = announce_text = lock_pointer = save_crash_replay = _ignore_call

    def _request_result(self, key: str) -> asyncio.Future[Any]:
        future = asyncio.get_running_loop().create_future()
        self._pending_requests.setdefault(key, []).append(future)
        self._advance_playback()
        return future

    def _advance_playback(self) -> None:
        """Apply log entries up to the next frame or result, and resolve the matching request."""
        if self._timeout_handle is not None:
            self._timeout_handle.cancel()
        while self._next_entry is not None:
            code, value = self._next_entry
            if code and (code != NOTE or value[0] != "result"):
                if self._router is None or (
                    code == NOTE and value[0] in _CHECK_NOTES and not self._is_requested(_FRAME)
                ):
                    break
                self._apply_entry(self._router, code, value)
                self._next_entry = next(self._entries, None)
                continue
            key, result, error = value[1:] if code else (_FRAME, value, None)
            if not self._is_requested(key):
                break
            future = self._pending_requests[key].pop(0)
            self._next_entry = next(self._entries, None)
            if error is None:
                future.set_result(result)
            else:
                future.set_exception(StoreError(error))
            if code:
                # Continue only after the task that awaits this result has resumed.
                future.get_loop().call_soon(self._advance_playback)
            return
        if self._next_entry is None and (self.is_truncated or self._is_requested(_FRAME)):
            self._end_playback()
        elif any(map(self._is_requested, self._pending_requests)):
            self._timeout_handle = asyncio.get_running_loop().call_later(
                _REQUEST_TIMEOUT_SECONDS, self._handle_timeout
            )

    def _is_requested(self, key: str) -> bool:
        pending_futures = self._pending_requests.get(key)
        while pending_futures and pending_futures[0].done():
            del pending_futures[0]
        return bool(pending_futures)

    def _apply_entry(self, router: EventRouter, code: int, value: Any) -> None:
        try:
            if code != NOTE:
                router.submit_event(self.event_log.paths[code - FIRST_PATH], value)
                return
            match value:
                case ["interrupt", prefix]:
                    router.interrupt_controls(prefix)
                case ["connect", name, vendor, standard, has_motor]:
                    router.connect_pad(
                        name,
                        vendor,
                        standard=standard,
                        motor=self._ignore_call if has_motor else None,
                    )
                case ["disconnect", slot]:
                    router.disconnect_pad(slot)
                case ["labels", labels]:
                    router.set_key_labels(labels)
                case ["view", *view]:
                    self._set_view(*view)
                case ["overlay", geometry]:
                    self._overlay_geometry = geometry
                case ["sample", *expected]:
                    self._verify_state(*expected, samples=self.hooks.frame_samples)
                case ["check" | "end", *expected]:
                    self._verify_state(*expected)
                case ["uncheckable", error_type]:
                    self.mismatch_message = self.mismatch_message or DeferredMessage(
                        "The recording has no check of frame {frame}: its exposed state "
                        "raised {error}. Expose JSON data, and record again.",
                        frame=self.frames,
                        error=error_type[:80],
                    )
        except (TypeError, ValueError):
            self._record_mismatch(
                DeferredMessage("its entry after frame {frame} is malformed", frame=self.frames)
            )

    def _set_view(
        self,
        size: list[float],
        insets: list[float],
        focused: bool,
        disturbed: bool,
        reduced_motion: bool,
    ) -> None:
        left, top, right, bottom = insets
        self.size = Vec2(*size)
        self.safe_area = (left, top, right, bottom)
        self.focused = focused
        self.disturbed = disturbed
        self.reduced_motion = reduced_motion

    def _verify_state(
        self, checksum: int, digests: str = "", *, samples: Collection[object] = ()
    ) -> None:
        """Record a mismatch unless one of `samples`, or the current state, has `checksum`."""
        try:
            is_match = any(self._has_checksum(sample, checksum) for sample in samples)
            state = None if is_match else self.hooks.get_state()
            is_match = is_match or self._has_checksum(state, checksum)
        except Exception as error:
            self._record_state_error(error)
            return
        if is_match:
            self._last_matching_frame = self.frames
            self.checks += 1
        elif not self.mismatch:
            self._record_state_mismatch([state, *samples][-1], bytes.fromhex(digests))

    def _has_checksum(self, state: object, checksum: int) -> bool:
        return state is not None and (
            compute_json_checksum(state) == checksum
            or compute_json_checksum(self._fields.remove_added_fields(state)) == checksum
        )

    def _record_state_mismatch(self, state: object, digests: bytes) -> None:
        reason = DeferredMessage(
            "its state differs at frame {frame}, and last matched at frame {last_frame}",
            frame=self.frames,
            last_frame=self._last_matching_frame,
        )
        state = self._fields.remove_added_fields(state)
        if difference := self._fields.find_difference(state, digests):
            name, is_missing = difference
            if is_missing:
                reason = DeferredMessage(
                    "`{name}` is missing, so {reason}", name=name, reason=reason
                )
            else:
                reason = DeferredMessage(
                    "`{name}` has changed, so {reason}", name=name, reason=reason
                )
        self._record_mismatch(reason)

    def _record_state_error(self, error: Exception) -> None:
        self._record_mismatch(
            DeferredMessage(
                "its exposed state raises {error} at frame {frame}",
                error=repr(error),
                frame=self.frames,
            )
        )

    def _record_mismatch(self, reason: DeferredMessage) -> None:
        self.mismatch_message = self.mismatch_message or DeferredMessage(
            "The replay no longer matches the game: {reason}.", reason=reason
        )

    def finish_playback(self) -> None:
        """End the playback after the game returns or exits. Unplayed frames are a mismatch."""
        if self._next_entry is not None:
            entries = (self._next_entry, *self._entries)
            unplayed_count = sum(1 for code, _ in entries if not code)
            if unplayed_count:
                self._record_mismatch(
                    DeferredMessage(
                        "it ended at frame {frame} of {total}",
                        frame=self.frames,
                        total=self.frames + unplayed_count,
                    )
                )
            for code, value in entries:
                if self._router and code == NOTE and value[0] in _CHECK_NOTES:
                    self._apply_entry(self._router, code, value)
        self._end_playback()

    def _handle_timeout(self) -> None:
        if self._next_entry is not None:
            self._record_mismatch(
                DeferredMessage(
                    "after frame {frame} its requests differ from the recorded ones",
                    frame=self.frames,
                )
            )
        self._end_playback()

    def _end_playback(self) -> None:
        self._next_entry = None
        self.mismatch_message = self.mismatch_message or self._describe_end_mismatch()
        if self._router is not None:
            try:
                self.final_state = self.hooks.get_state()
            except Exception as error:
                self._record_state_error(error)
        pending_futures = self._pending_requests.get(_FRAME) or [
            future for futures in self._pending_requests.values() for future in futures
        ]
        for future in pending_futures:
            if not future.done():
                future.set_exception(ReplayEnded())

    def _describe_end_mismatch(self) -> DeferredMessage | None:
        if self.crash and not self._crash_fixed:
            return DeferredMessage(
                "The recorded run crashed with {error}, and this playback of "
                "{count} frames did not.",
                error=self.crash,
                count=self.frames,
            )
        if self.is_truncated:
            return DeferredMessage(
                "The recording is truncated: it reached its size limit at frame {frame}, "
                "so the rest of the run cannot be played.",
                frame=self.frames,
            )
        return None
