"""Size-limited decompression and base64url encoding, for links and replays."""

import binascii
import zlib
from base64 import b64decode, urlsafe_b64encode

from inputframe._model.errors import InputFrameError
from inputframe._model.translation import DeferredMessage, mark_translatable, translate

RESEND_ADVICE = mark_translatable(
    "Ask the sender for it again. Chat programs shorten long links, so a file is safer."
)
UPDATE_ADVICE = mark_translatable("Open it in the latest version of the game.")
# Each subject has whole messages in the catalogs, since its gender can affect the other words.
_CATALOG_MESSAGES = (
    mark_translatable("this link is corrupt"),
    mark_translatable("this link is truncated"),
    mark_translatable("this link exceeds the decompressed size limit of {limit} MB"),
    mark_translatable("this replay is corrupt"),
    mark_translatable("this replay is truncated"),
    mark_translatable("this replay exceeds the decompressed size limit of {limit} MB"),
)


class ReplayError(InputFrameError, ValueError):
    """The exception for an invalid link or replay. `advice` tells the player how to recover.

    A page can raise it before a language is active, so `format_translation` translates it later.
    """

    def __init__(self, message: str | DeferredMessage, advice: str = RESEND_ADVICE) -> None:
        self._message = DeferredMessage(message) if isinstance(message, str) else message
        super().__init__(self.format_translation())
        self.advice = translate(advice)

    def format_translation(self) -> str:
        """Return the message, without `advice`, in the player's language."""
        return self._message.format_translation()


def _create_error(subject: str, predicate: str, **values: object) -> ReplayError:
    """Return the error whose message, one of `_CATALOG_MESSAGES`, is `subject` and `predicate`."""
    message = f"{subject} {predicate}"
    return ReplayError(DeferredMessage(message, **values))


def decompress_data(data: bytes, max_bytes: int, subject: str) -> bytes:
    stream = zlib.decompressobj()
    try:
        decompressed = stream.decompress(data, max_bytes + 1)
    except zlib.error:
        raise _create_error(subject, "is corrupt") from None
    if len(decompressed) > max_bytes:
        raise _create_error(
            subject, "exceeds the decompressed size limit of {limit} MB", limit=max_bytes >> 20
        )
    if not stream.eof:
        raise _create_error(subject, "is truncated")
    return decompressed


def encode_base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode_base64url(text: str, subject: str) -> bytes:
    # A length of 4n + 1 results only from truncation, and its last character encodes no byte.
    if len(text) % 4 == 1:
        text = text[:-1]
    try:
        return b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
    except (binascii.Error, ValueError):
        raise _create_error(subject, "is corrupt") from None
