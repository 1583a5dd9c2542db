"""`TextLine`, the contents of a text field and its editing operations."""

from typing import NamedTuple


class TextLine(NamedTuple):
    """The text `before` and `after` the caret, of at most `max_length` characters in total."""

    before: str
    after: str
    max_length: int

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert_text(self, text: str) -> "TextLine":
        """Return this line with as much of `text` as fits, and spaces for its line breaks."""
        remaining_length = max(self.max_length - len(self.text), 0)
        return self._replace(before=self.before + " ".join(text.splitlines())[:remaining_length])

    def delete_backward(self) -> "TextLine":
        return self._replace(before=self.before[:-1])

    def delete_forward(self) -> "TextLine":
        return self._replace(after=self.after[1:])

    def move_caret(self, offset: int) -> "TextLine":
        index = max(len(self.before) + offset, 0)
        return self._replace(before=self.text[:index], after=self.text[index:])
