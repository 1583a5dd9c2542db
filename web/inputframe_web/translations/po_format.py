"""Formats .po files so that they change only when a message or a translation does."""

import io

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from inputframe._internal_api import get_message_key


def format_header(language: str, comment: str) -> str:
    """Return the header of a new catalog for `language`, below the lines of `comment`."""
    locale_name = language.replace("-", "_")
    fields = {
        "Language": locale_name,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": Catalog(locale=locale_name).plural_forms,
    }
    lines = [
        *(f"# {line}" for line in comment.splitlines()),
        'msgid ""',
        'msgstr ""',
        *(f'"{name}: {value}\\n"' for name, value in fields.items()),
    ]
    return "\n".join(lines) + "\n"


def format_entries(catalog: Catalog) -> str:
    """Return the entries of `catalog`, after a blank line and without a header."""
    buffer = io.BytesIO()
    write_po(buffer, catalog, width=0, omit_header=True, include_lineno=False)
    return f"\n{buffer.getvalue().decode().strip()}\n"


def get_entry_key(entry: Message) -> str:
    """Return the key of `entry` in a compiled catalog."""
    forms = [entry.id] if isinstance(entry.id, str) else entry.id
    return get_message_key(*forms, context=entry.context)
