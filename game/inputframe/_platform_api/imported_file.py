"""Decodes a file that the player imports."""

from inputframe._model.text_decoding import decode_text
from inputframe._model.translation import translate
from inputframe._persistence.store import StoreError


def decode_imported_file(data: bytes, max_bytes: int) -> str:
    """Return the text of `data`, the first `max_bytes + 1` bytes of a file.

    Raises `StoreError` if the file is too large or cannot be decoded.
    """
    if len(data) > max_bytes:
        raise StoreError(
            translate(
                "The imported file exceeds the limit of {limit} bytes.",
                limit=format(max_bytes, ","),
            )
        )
    try:
        return decode_text(data)
    except UnicodeDecodeError:
        raise StoreError(translate("The imported file is not valid UTF-8.")) from None
