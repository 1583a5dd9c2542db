"""Normalizes language tags, and matches a player's tags with the available ones."""

import re
from collections.abc import Collection

_TAG_PATTERN = r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*"


def normalize_language(text: str) -> str | None:
    """Return a tag or locale name such as "pt_br.UTF-8" as "pt-BR", or None if it is neither."""
    tag = text.partition(".")[0].partition("@")[0]
    if not re.fullmatch(_TAG_PATTERN, tag):
        return None
    language, *subtags = tag.lower().replace("_", "-").split("-")
    cased_subtags = (part.title() if len(part) == 4 else part.upper() for part in subtags)
    return "-".join((language, *cased_subtags))


def list_fallback_languages(language: str) -> list[str]:
    """Return `language` and each shorter prefix of it: "pt-BR", then "pt"."""
    subtags = language.split("-")
    return ["-".join(subtags[:count]) for count in range(len(subtags), 0, -1)]


def match_language(requested: str, available: Collection[str]) -> str | None:
    """Return the longest prefix of `requested` in `available`, or else another of its regions.

    page/languages.js applies the same rule before Python starts.
    """
    language = normalize_language(requested)
    if language is None:
        return None
    prefixes = list_fallback_languages(language)
    variants = sorted(tag for tag in available if tag.startswith(f"{prefixes[-1]}-"))
    return next((tag for tag in (*prefixes, *variants) if tag in available), None)
