"""Extracts the translatable messages of Python, JavaScript and HTML sources."""

import io
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser
from pathlib import Path
from tokenize import TokenError
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract

from inputframe._internal_api import CONTROL_CONTEXT, LIBRARY_DIRECTORY
from inputframe_web.errors import BuildError
from inputframe_web.resources import PACKAGE, get_bundled_path

#: Babel's keywords, by the `msgctxt` that their messages get.
_PYTHON_KEYWORDS: dict[str | None, dict[str, Any]] = {
    None: {
        "translate": None,
        "translate_plural": (1, 2),
        "mark_translatable": None,
        "DeferredMessage": None,
    },
    CONTROL_CONTEXT: {"translate_control_name": None, "mark_control_name": None},
}
_JAVASCRIPT_KEYWORDS = {"translate": None, "markTranslatable": None}
#: `translateElements` in bridge/translation.js has the same two constants.
_MARKER_ATTRIBUTE = "data-translate"
_TEXT_ATTRIBUTES = ("aria-label", "placeholder", "title")


class _MarkupExtractor(HTMLParser):
    """Collects the attributes and the leading text of each element that has the marker."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[str] = []
        self._is_in_marked_element = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        self._is_in_marked_element = _MARKER_ATTRIBUTE in attributes
        if self._is_in_marked_element:
            self.messages += filter(None, map(attributes.get, _TEXT_ATTRIBUTES))

    def handle_endtag(self, tag: str) -> None:
        self._is_in_marked_element = False

    def handle_data(self, data: str) -> None:
        if self._is_in_marked_element and any(map(str.isalpha, data)):
            self.messages.append(" ".join(data.split()))


def iterate_page_messages(source: str, *, is_script: bool) -> Iterator[str]:
    """Yield the messages of the HTML in `source` and, if `is_script`, of its function calls."""
    markup = _MarkupExtractor()
    markup.feed(source)
    yield from markup.messages
    if is_script:
        file = io.BytesIO(source.encode())
        for _, message, _, _ in extract(
            "javascript", file, _JAVASCRIPT_KEYWORDS, options={"jsx": False}
        ):
            yield str(message)


def extract_messages(files: Mapping[str, Path]) -> Catalog:
    """Return a template of the messages in `files`, whose keys become the source locations."""
    template = Catalog()
    for name, path in files.items():
        source = path.read_bytes()
        if b"ranslat" not in source and b"control_name" not in source:
            continue
        if path.suffix != ".py":
            for text in iterate_page_messages(source.decode(), is_script=path.suffix == ".js"):
                template.add(text, locations=[(name, 0)])
            continue
        for context, keywords in _PYTHON_KEYWORDS.items():
            try:
                for _, message, _, _ in extract("python", io.BytesIO(source), keywords):
                    template.add(message, locations=[(name, 0)], context=context)
            except (SyntaxError, TokenError, UnicodeDecodeError) as error:
                raise BuildError(f"{path}: cannot extract its messages: {error}") from None
    return template


def extract_library_messages() -> Catalog:
    """Return a template of every message of the library, the launcher and the page."""
    paths = [
        *LIBRARY_DIRECTORY.rglob("*.py"),
        *(PACKAGE / "launcher").rglob("*.py"),
        *(PACKAGE / "bridge").rglob("*.js"),
        *(PACKAGE / "page").rglob("*.js"),
    ]
    files = {
        path.relative_to(PACKAGE if PACKAGE in path.parents else LIBRARY_DIRECTORY).as_posix(): path
        for path in paths
    }
    files["index.tmpl"] = get_bundled_path("static/index.tmpl")
    return extract_messages(dict(sorted(files.items())))
