"""Wraps and truncates text to a maximum width."""

import re
from collections.abc import Iterator

from inputframe._platform_api.drawing.painter import Painter

# Any whitespace except the no-break spaces, which French has inside its punctuation.
_SPACE_PATTERN = r"[^\S\xa0\u202f]+"
#: The ranges of Chinese and Japanese characters, on either side of which a line may break.
_UNSPACED_RANGES = (("\u2e80", "\u9fff"), ("\uf900", "\ufaff"), ("\uff00", "\uffef"))
_NEVER_STARTS_LINE = (
    "、。，．・：；？！ー々）」』】〕ぁぃぅぇぉっゃゅょァィゥェォッャュョ…,.:;?!)]”"  # noqa: RUF001
)
_NEVER_ENDS_LINE = "（「『【〔([“"  # noqa: RUF001


def wrap_text(painter: Painter, text: str, max_width: float, size: float) -> list[str]:
    """Return `text` as lines, broken at spaces and between Chinese or Japanese characters."""
    lines: list[str] = []
    for word in filter(None, re.split(_SPACE_PATTERN, text)):
        separator = " "
        for segment in _split_word(word):
            extended_line = f"{lines[-1]}{separator}{segment}" if lines else ""
            if extended_line and painter.text_width(extended_line, size=size) <= max_width:
                lines[-1] = extended_line
            else:
                lines.append(truncate_text(painter, segment, max_width, size))
            separator = ""
    return lines


def truncate_text(
    painter: Painter, text: str, max_width: float, size: float, *, bold: bool = False
) -> str:
    full_width = painter.text_width(text, size=size, bold=bold)
    if full_width <= max_width:
        return text
    length = max(int(len(text) * max_width / full_width) - 2, 1)
    # The estimate is too long if the wide characters come first.
    while length > 1 and painter.text_width(f"{text[:length]}…", size=size, bold=bold) > max_width:
        length -= 1
    return f"{text[:length]}…"


def _split_word(word: str) -> Iterator[str]:
    """Yield the parts of `word` that each must stay on one line."""
    start = 0
    if not word.isascii():
        for index in range(1, len(word)):
            if _can_break_between(word[index - 1], word[index]):
                yield word[start:index]
                start = index
    yield word[start:]


def _can_break_between(before: str, after: str) -> bool:
    if before in _NEVER_ENDS_LINE or after in _NEVER_STARTS_LINE:
        return False
    return any(low <= before <= high or low <= after <= high for low, high in _UNSPACED_RANGES)
