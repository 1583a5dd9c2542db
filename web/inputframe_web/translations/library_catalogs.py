"""Updates the library's .po files from its source, for `python3 build.py translations`."""

from pathlib import Path

from babel.messages import Catalog

from inputframe._internal_api import LIBRARY_DIRECTORY, find_catalog_files, parse_catalog_file
from inputframe_web.translations.extraction import extract_library_messages
from inputframe_web.translations.po_format import format_entries, format_header

_HEADER_COMMENT = """\
The text of inputframe's screens and page.
Model-translated: written by a language model, and not reviewed by a native speaker."""


def update_library_catalog(path: Path, language: str, template: Catalog) -> int:
    """Make `path` list exactly the messages of `template`, and return how many are untranslated."""
    previous = parse_catalog_file(path, language)
    updated = Catalog(locale=previous.locale_identifier)
    untranslated_count = 0
    for entry in filter(lambda entry: entry.id, template):
        match = previous.get(entry.id, entry.context)
        string = match.string if match and match.id == entry.id else None
        untranslated_count += not any(string or "")
        updated.add(entry.id, string, entry.locations, context=entry.context)
    text = format_header(language, _HEADER_COMMENT) + format_entries(updated)
    path.write_bytes(text.encode())
    return untranslated_count


def main() -> None:
    template = extract_library_messages()
    for language, (path,) in find_catalog_files(LIBRARY_DIRECTORY).items():
        untranslated_count = update_library_catalog(path, language, template)
        print(f"{path}: {len(template)} messages, {untranslated_count} untranslated")


if __name__ == "__main__":
    main()
