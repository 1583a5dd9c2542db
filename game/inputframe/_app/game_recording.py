"""`GameRecording`, which makes the calls of an unchanged game its session's replay."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from inputframe._app.current_run import begin_run
from inputframe._app.session import HostSession
from inputframe._model.translation import translate
from inputframe._platforms.recording.call_recorder import CLIPBOARD_CALL, STORAGE_CALL, CallRecorder
from inputframe._replay.build_id import get_running_build_id
from inputframe._replay.links import format_fragment, parse_fragment
from inputframe._replay.recorded_files import RecordedFile, describe_files, encode_files


class GameRecording:
    """Begins a run that `recorder` records. `list_files` returns the saves that it began with."""

    def __init__(
        self, recorder: CallRecorder, list_files: Callable[[], Sequence[RecordedFile]]
    ) -> None:
        self.recorder = recorder
        self.run = begin_run(lambda: recorder.seconds, is_playback=False)
        self._list_files = list_files
        recorder.list_saved_files = lambda: encode_files(list_files())
        if build_id := get_running_build_id():
            recorder.event_log.header["build"] = build_id

    async def start_session(self, session: HostSession[Any]) -> None:
        """Start `session`, which only serves the controls, with this recording as its replay."""
        self.recorder.on_full, session.recorder.on_full = session.recorder.on_full, lambda: None
        session.recorder.event_log.stop_recording()
        session.hooks.get_replay = self.recorder.create_replay
        session.hooks.get_personal_text = self.describe_personal_text
        session.hooks.report_crash = self.recorder.record_crash
        session.hooks.get_link = partial(_remove_seed, session.format_link)
        await session.start_session()
        session.crash_reporter.remove_handler()  # The launcher reports the game's crashes.

    def describe_personal_text(self) -> str:
        """Return the typed, pasted and saved text in the recording, for the player to review."""
        typed_text = "".join(filter(str.isprintable, self.recorder.typed_characters)).strip()
        sections = (
            (translate("Keys that you pressed:"), typed_text),
            (
                translate("Text from the clipboard:"),
                "\n".join(self.recorder.read_texts[CLIPBOARD_CALL]),
            ),
            ("localStorage:", "\n".join(self.recorder.read_texts[STORAGE_CALL])),
        )
        texts = (f"{title}\n{text}" for title, text in sections if text)
        return "\n\n".join((*texts, *describe_files(self._list_files())))


def _remove_seed(format_link: Callable[[], str]) -> str:
    """Return the link without its seed, since such a game expects new randomness at each start."""
    url, _, fragment = format_link().partition("#")
    fields = {name: value for name, value in parse_fragment(fragment).items() if name != "seed"}
    return f"{url}#{format_fragment(fields)}".removesuffix("#")
