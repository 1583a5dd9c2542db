"""Translates the text that a player sees, with the active catalog."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

SOURCE_LANGUAGE = "en"
#: The `msgctxt` of control names, since the key "Back" and a "Back" button translate differently.
CONTROL_CONTEXT = "control"


class Catalog(NamedTuple):
    """The validated translations of one language. Both tables are keyed by `get_message_key`."""

    language: str
    messages: Mapping[str, str]
    #: For each message, gettext's plural expression and then the forms that it selects from.
    plurals: Mapping[str, Sequence[str]]


SOURCE_CATALOG = Catalog(SOURCE_LANGUAGE, {}, {})
# Not a `ContextVar`, since a page calls the game's callbacks from outside the game's task.
_catalog = SOURCE_CATALOG


def get_catalog() -> Catalog:
    return _catalog


def set_catalog(catalog: Catalog) -> None:
    global _catalog
    _catalog = catalog


def get_language() -> str:
    """Return the tag of the language that `translate` uses, such as "en", "fr" or "pt-BR"."""
    return _catalog.language


def get_message_key(*forms: str, context: str | None = None) -> str:
    """Return the key of a message's singular and optional plural `forms`, as in a .mo file."""
    return (f"{context}\x04" if context else "") + "\0".join(forms)


def translate(message: str, /, **values: object) -> str:
    """Return `message` in the player's language, with its `{name}` fields set from `values`."""
    translation = _catalog.messages.get(message, message)
    return translation.format_map(values) if values else translation


def translate_plural(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Return the form of a message for `count`, which also sets its `{count}` field."""
    translation = singular if count == 1 else plural
    if entry := _catalog.plurals.get(get_message_key(singular, plural)):
        expression, *forms = entry
        translation = forms[get_plural_index(expression, count)]
    return translation.format_map({"count": count, **values})


def translate_control_name(name: str, /, **values: object) -> str:
    """Return the control's `name` as `translate` would, but from `CONTROL_CONTEXT`."""
    translation = _catalog.messages.get(get_message_key(name, context=CONTROL_CONTEXT), name)
    return translation.format_map(values) if values else translation


class DeferredMessage:
    """A `message` for the catalogs, with its `values`, which may be deferred messages too.

    `str` returns it in English, for a programmer.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        self._message = message
        self._values = values

    def __str__(self) -> str:
        return self._message.format_map(self._values) if self._values else self._message

    def format_translation(self) -> str:
        """Return the message in the language that is active at the time of this call."""
        values = {
            name: value.format_translation() if isinstance(value, DeferredMessage) else value
            for name, value in self._values.items()
        }
        return translate(self._message, **values)


def mark_translatable(message: str) -> str:
    """Return `message`, which the catalogs then include, for a later call of `translate`."""
    return message


def mark_control_name(name: str) -> str:
    """Return `name`, which the catalogs then include, for `translate_control_name`."""
    return name


@lru_cache(256)
def get_plural_index(expression: str, count: int) -> int:
    """Return the value of a plural `expression` for `count`. Raises `ValueError` if invalid."""
    import gettext  # Here, so that a player in English never loads it.

    return gettext.c2py(expression)(count)
