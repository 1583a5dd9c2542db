"""Functions that convert between action names, attribute names and labels."""

import re
from collections import Counter
from collections.abc import Sequence
from keyword import iskeyword

#: The attributes that `InputFrame` itself defines.
RESERVED_ATTRIBUTES = frozenset({"frame_index", "scheme", "get", "per_axis", "status", "to_data"})
_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def derive_attribute_names(actions: Sequence[tuple[str, str]]) -> list[str]:
    """Return a unique identifier for each `(map, name)` pair in `actions`.

    An identifier includes the map name only if the action name alone is ambiguous.
    """
    bare_names = [_convert_to_snake_case(name) for _, name in actions]
    map_names = [map_name for map_name, _ in actions]
    map_counts = Counter(name for name, _ in set(zip(bare_names, map_names, strict=True)))
    used_attributes: set[str] = set()
    collision_counts: Counter[str] = Counter()
    attributes = []
    for (map_name, _), name in zip(actions, bare_names, strict=True):
        stem = f"{_convert_to_snake_case(map_name)}_{name}" if map_counts[name] > 1 else name
        if not stem.isidentifier():
            stem = f"action_{stem}"
        attribute = f"{stem}_" if iskeyword(stem) or stem in RESERVED_ATTRIBUTES else stem
        while attribute in used_attributes:
            collision_counts[stem] += 1
            attribute = f"{stem}_{collision_counts[stem] + 1}"
        used_attributes.add(attribute)
        attributes.append(attribute)
    return attributes


def derive_action_name(attribute: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in attribute.split("_"))


def derive_label(name: str) -> str:
    """Return the display label for `name`, such as "Build toggle" for "BuildToggle"."""
    first_word, *other_words = _WORD_BREAK.sub(" ", name).replace("_", " ").split() or [name]
    words = (word if word.isupper() else word.lower() for word in other_words)
    return " ".join((first_word[:1].upper() + first_word[1:], *words))


def _convert_to_snake_case(name: str) -> str:
    name = _WORD_BREAK.sub("_", name).lower()
    if not name.isascii():
        from unicodedata import normalize

        # Python normalizes identifiers to NFKC, so an attribute name must be in that form.
        name = normalize("NFKC", normalize("NFKC", name).lower())
    sanitized = "".join(char if f"a{char}".isidentifier() else "_" for char in name)
    return re.sub("_+", "_", sanitized).strip("_") or "action"
