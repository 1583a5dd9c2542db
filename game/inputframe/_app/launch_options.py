"""Parses the options in a game's launch link."""

from collections.abc import Mapping

from inputframe._model.translation import translate
from inputframe._persistence.records import RecordError
from inputframe._platform_api.platform import Platform
from inputframe._replay.links import (
    Tunable,
    get_tunable_texts,
    parse_fragment,
    read_settings,
    read_start_time,
    read_tunable,
)
from inputframe._replay.loading import (
    decode_replay_field,
    describe_replay_error,
    describe_settings_error,
    validate_shared_settings,
)
from inputframe._replay.packing import ReplayError, decode_base64url


class LaunchOptions:
    """The initial platform, tunables and settings. `errors` has a message per invalid option."""

    def __init__(self, platform: Platform, tunables: Mapping[str, Tunable]) -> None:
        self.platform = platform
        #: Messages for the player.
        self.errors: list[str] = []
        self.tunable_defaults = {name: tunable.default for name, tunable in tunables.items()}
        self.tunables = dict(self.tunable_defaults)
        #: The texts of the settings files in the link, by file name.
        self.settings: dict[str, str] = {}
        fields = parse_fragment(platform.link)
        if "replay" in fields:
            self._open_replay(fields)
        self._read_settings(fields)
        texts = get_tunable_texts(fields)
        for name, tunable in tunables.items():
            if not (name.isascii() and name.isidentifier()):
                raise ValueError(f"a tunable's name must be an ASCII identifier, not {name!r}")
            try:
                self._read_tunable(name, tunable, texts.get(name))
            except ReplayError as error:
                self._add_field_error(error)

    def _open_replay(self, fields: Mapping[str, str]) -> None:
        from inputframe._platforms.replay_viewer import ReplayViewer

        try:
            event_log = decode_replay_field(fields["replay"], self.platform.game_id)
            replay = decode_base64url(fields["replay"], "this replay")
            start_seconds = self._read_start_time(fields)
            self.platform = ReplayViewer(event_log, replay, self.platform, start_seconds)
        except ReplayError as error:
            self.errors.append(describe_replay_error(error))

    def _read_start_time(self, fields: Mapping[str, str]) -> float:
        try:
            return read_start_time(fields)
        except ReplayError as error:
            self._add_field_error(error)
            return 0

    def _add_field_error(self, error: ReplayError) -> None:
        self.errors.append(
            translate(
                "A setting was not used: {error}. Correct the link to use another value.",
                error=error,
            )
        )

    def _read_settings(self, fields: Mapping[str, str]) -> None:
        header = self.platform.replay_header
        try:
            texts = read_settings(fields) if header is None else header["settings"]
            self.settings = validate_shared_settings(texts)
        except (RecordError, ReplayError) as error:
            self.errors.append(describe_settings_error(error))

    def _read_tunable(self, name: str, tunable: Tunable, text: str | None) -> None:
        header = self.platform.replay_header
        if header is None:
            if text is not None:
                self.tunables[name] = read_tunable(text, name, tunable)
        elif name in header["tunables"]:
            # The recorded type is preserved, since 2 and 2.0 have different checksums.
            value = header["tunables"][name]
            if value != tunable.default:
                read_tunable(str(value), name, tunable)
            self.tunables[name] = value
