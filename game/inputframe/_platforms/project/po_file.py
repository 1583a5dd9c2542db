"""Reads a .po file with Babel, and rejects entries that would produce incorrect text."""

import re
from collections.abc import Iterable
from pathlib import Path
from string import Formatter

from babel import messages as babel_messages
from babel.messages.pofile import PoFileError, PoFileParser

from inputframe._model.spelling import format_value
from inputframe._model.text_decoding import decode_text
from inputframe._model.translation import Catalog, get_message_key, get_plural_index

# Babel removes the first and last character of a string without checking that they are quotes.
_LINE_PATTERN = re.compile(
    r'(#.*|((?P<keyword>msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)\s+)?"([^"\\]|\\[\\"nrt])*")?'
)
#: What may follow each keyword. Babel would attach a misplaced line to another entry.
_NEXT_KEYWORDS = {
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[N]",),
    "msgstr": ("msgid", "msgctxt"),
    "msgstr[N]": ("msgstr[N]", "msgid", "msgctxt"),
}
#: The counts for which a plural expression must select an existing form.
_SAMPLE_COUNTS = (*range(200), 1000, 1_000_000)


def _create_line_error(line_number: int | None, reason: str) -> SyntaxError:
    """Return an error that Babel propagates. It would report a `ValueError` at a later line."""
    return SyntaxError(f"{line_number or 1}: {reason}")


class _UniqueCatalog(babel_messages.Catalog):
    """Rejects a repeated message, of which Babel would keep the first translation."""

    def __setitem__(
        self, key: str | tuple[str, ...] | list[str], entry: babel_messages.Message
    ) -> None:
        if previous := self.get(key, entry.context):
            raise _create_line_error(entry.lineno, f"this msgid is also on line {previous.lineno}")
        if not key and entry.string and ":" not in entry.string:
            raise _create_line_error(entry.lineno, "only the header may have an empty msgid")
        try:
            super().__setitem__(key, entry)
        except (LookupError, ValueError) as error:
            raise _create_line_error(entry.lineno, f"the header is invalid: {error}") from None


def parse_po_file(path: Path, language: str) -> babel_messages.Catalog:
    """Return the entries of `path`. Raises `ValueError`, with the file and line, for bad syntax.

    `language` supplies the plural rule if the header has none.
    """
    try:
        catalog = _UniqueCatalog(locale=language.replace("-", "_"))
        PoFileParser(catalog, abort_invalid=True).parse(_read_lines(path))
    except SyntaxError as error:
        raise ValueError(f"{path}:{error}") from None
    except PoFileError as error:
        reason = str(error).rpartition(" on ")[0]
        raise ValueError(f"{path}:{error.lineno + 1}: {reason}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    return catalog


def read_translations(path: Path, language: str) -> Catalog:
    """Return the non-empty translations in `path`. Raises `ValueError` with the file and line."""
    entries = parse_po_file(path, language)
    messages: dict[str, str] = {}
    plurals: dict[str, list[str]] = {}
    for entry in entries:
        sources, translations = list_forms(entry.id), list_forms(entry.string or "")
        if not (entry.id and any(translations)):
            continue
        try:
            if entry.fuzzy:
                raise ValueError("this entry is fuzzy: check its msgstr, then remove `fuzzy`")
            _check_fields(sources, translations)
            key = get_message_key(*sources, context=entry.context)
            if entry.pluralizable:
                _check_plural_forms(entries.plural_expr, translations)
                plurals[key] = [entries.plural_expr, *translations]
            else:
                messages[key] = translations[0]
        except ValueError as error:
            raise ValueError(f"{path}:{entry.lineno}: {error}") from None
    return Catalog(language, messages, plurals)


def list_forms(text: str | Iterable[str]) -> list[str]:
    """Return Babel's `id` or `string` of a singular or a plural entry as a list."""
    return [text] if isinstance(text, str) else list(text)


def _read_lines(path: Path) -> list[str]:
    lines = []
    expected_keywords = _NEXT_KEYWORDS["msgstr"]
    for line_number, data in enumerate(path.read_bytes().splitlines(), 1):
        try:
            line = decode_text(data).strip()
        except UnicodeDecodeError:
            raise _create_line_error(
                line_number, "this is not UTF-8: save the file as UTF-8"
            ) from None
        if not (match := _LINE_PATTERN.fullmatch(line)):
            raise _create_line_error(
                line_number,
                f'expected a comment, or a keyword and a "quoted string", not {format_value(line)}',
            )
        if keyword := re.sub(r"\d", "N", match["keyword"] or ""):
            if keyword not in expected_keywords:
                expected = " or ".join(expected_keywords)
                raise _create_line_error(
                    line_number, f"expected {expected}, not {match['keyword']}"
                )
            expected_keywords = _NEXT_KEYWORDS[keyword]
        lines.append(line)
    return lines


def _parse_fields(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _check_fields(sources: list[str], translations: list[str]) -> None:
    try:
        source_fields = [_parse_fields(source) for source in sources]
    except ValueError:
        return  # Such a message cannot be formatted, so its braces are plain text.
    allowed = set().union(*source_fields)
    required = set.intersection(*source_fields)
    if len(sources) > 1:  # A form may spell out its number, or add it.
        allowed.add("{count}")
        required.discard("{count}")
    for translation in filter(None, translations):
        try:
            fields = _parse_fields(translation)
        except ValueError:
            raise ValueError("msgstr has an unmatched { or }") from None
        if unknown := sorted(fields - allowed):
            expected = ", ".join(sorted(allowed)) or "no field"
            raise ValueError(f"msgstr has {format_value(unknown[0])}, but msgid has {expected}")
        if missing := sorted(required - fields):
            raise ValueError(f"msgstr lacks the field {missing[0]}")


def _check_plural_forms(expression: str, translations: list[str]) -> None:
    try:
        indexes = {get_plural_index(expression, count) for count in _SAMPLE_COUNTS}
    except (ArithmeticError, SyntaxError, ValueError) as error:
        raise ValueError(f"the header's Plural-Forms is invalid: {error}") from None
    for index in sorted(indexes):
        if not (0 <= index < len(translations) and translations[index]):
            raise ValueError(f"msgstr[{index}] is missing or empty, but Plural-Forms selects it")
