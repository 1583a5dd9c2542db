"""Stores every local player's settings in one file, so that a link or a replay carries them all.

The keys of the other players' entries start with a prefix such as `player2:`. A file with no such
key applies to all players, so the bare prefix is written as a marker where that would be wrong.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from inputframe._bindings.config import BindingConfig
from inputframe._persistence.bindings_file import create_entry
from inputframe._persistence.record_format import Entries, RecordFormat
from inputframe._persistence.records import LoadReport, lowercase_keys, read_record, write_record

_PREFIX = re.compile(r"player([2-9]|[1-9][0-9]):")
_MARKER_KEY = "player2:"


class ProfileSections:
    """Extends the format that `create_format` returns for one profile to all profiles of `config`.

    The key of another player's entry is `(index, key)`. `select_shared` returns those of the first
    player's entries that the others inherit from a file with no entry of theirs.
    """

    def __init__(
        self,
        config: BindingConfig,
        create_format: Callable[[BindingConfig], RecordFormat],
        select_shared: Callable[[Entries], Entries],
    ) -> None:
        self._config = config
        self._create_format = create_format
        self._select_shared = select_shared
        self._first = create_format(config)
        self._name = self._first.file_name.removesuffix(".json")
        #: Another tab may have several players although `config` has only one.
        self._has_read_prefix = False

    def create_record_format(self) -> RecordFormat:
        return self._first._replace(
            parse=self._parse_text,
            format=self._format_entries,
            read=lambda: self._combine_profiles(lambda profile: profile.read()),
            load=self._load_text,
            get_resets=lambda: self._combine_profiles(lambda profile: profile.get_resets()),
            list_conflicts=lambda: {
                conflict
                for config in (self._config, *self._config.profiles.values())
                for conflict in self._create_format(config).list_conflicts()
            },
        )

    def copy_shared_entries(self, indexes: Iterable[int]) -> None:
        """Give the players at `indexes` a copy of the first player's shared entries."""
        text = self._first.format(self._select_shared(self._first.read()))
        for index in indexes:
            self._create_format(self._config.get_profile(index)).load(text)

    def _combine_profiles(self, read_table: Callable[[RecordFormat], Entries]) -> Entries:
        return read_table(self._first) | {
            (index, key): value
            for index, profile in self._config.profiles.items()
            for key, value in read_table(self._create_format(profile)).items()
        }

    def _read_table(self, text: str) -> dict[str, Any]:
        """Return the valid file `text` as a table, whether it has a list of bindings or a table."""
        section = read_record(self._first.file_name, text)[self._name]
        if isinstance(section, dict):
            return section
        return {entry["id"]: entry for entry in map(lowercase_keys, section)}

    def _write_table(self, table: dict[str, Any]) -> str:
        if self._name == "bindings":
            return write_record(bindings=[entry | {"id": key} for key, entry in table.items()])
        return write_record(**{self._name: table})

    def _split_text(self, text: str) -> dict[int, str]:
        """Return a file of its own for each player in `text`, by index. Raises `RecordError`."""
        if not _PREFIX.search(text):
            return {0: text}
        self._first.parse(text)
        tables: dict[int, dict[str, Any]] = {0: {}}
        for key, value in self._read_table(text).items():
            match = _PREFIX.match(key)
            table = tables.setdefault(int(match[1]) - 1 if match else 0, {})
            if own_key := key[match.end() if match else 0 :]:
                table[own_key] = value
        self._has_read_prefix |= len(tables) > 1
        return {index: self._write_table(table) for index, table in tables.items()}

    def _parse_text(self, text: str) -> Entries:
        return {
            (index, key) if index else key: value
            for index, section in self._split_text(text).items()
            for key, value in self._first.parse(section).items()
        }

    def _format_entries(self, entries: Entries) -> str:
        sections: dict[int, Entries] = {0: {}}
        for key, value in entries.items():
            index, own_key = key if isinstance(key, tuple) else (0, key)
            sections.setdefault(index, {})[own_key] = value
        table = {
            f"player{index + 1}:{key}" if index else key: value
            for index in sorted(sections)
            for key, value in self._read_table(self._first.format(sections[index])).items()
        }
        has_other_players = self._config.profiles or self._has_read_prefix
        if len(sections) == 1 and has_other_players and self._select_shared(sections[0]):
            table[_MARKER_KEY] = create_entry("", "") if self._name == "bindings" else True
        return self._write_table(table)

    def _load_text(self, text: str) -> LoadReport:
        config, sections = self._config, self._split_text(text)
        if config is not config.root:
            index = next(key for key, other in config.root.profiles.items() if other is config)
            own_text = sections.get(index, self._first.format({}))
            return self._first.load(own_text if len(sections) > 1 else text)
        reports = [self._first.load(sections.pop(0))]
        if not sections:
            self.copy_shared_entries(config.profiles)
            return reports[0]
        for index in sorted({*config.profiles, *sections}):
            record_format = self._create_format(config.get_profile(index))
            reports.append(record_format.load(sections.get(index, self._first.format({}))))
        combined = LoadReport(
            sum(load_report.applied for load_report in reports),
            tuple(entry for load_report in reports for entry in load_report.skipped),
        )
        combined.notices = tuple(
            dict.fromkeys(notice for load_report in reports for notice in load_report.notices)
        )
        return combined
