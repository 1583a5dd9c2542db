"""Sound playback through SDL's mixer."""

import logging
from functools import lru_cache
from io import BytesIO

import pygame

_MIN_CHANNEL_COUNT = 32
_MAX_CACHED_SOUNDS = 256
_log = logging.getLogger("inputframe")


class SoundPlayer:
    """Opens the audio device on the first `play_sound`.

    Without an audio device, `play_sound` does nothing.
    """

    def __init__(self) -> None:
        self._is_mixer_open: bool | None = None
        self._decode_sound = lru_cache(_MAX_CACHED_SOUNDS)(_decode_sound)

    def play_sound(self, wav: bytes, volume: float) -> None:
        if self._is_mixer_open is None:
            self._is_mixer_open = _open_mixer()
        sound = self._decode_sound(wav) if self._is_mixer_open and volume > 0 else None
        if sound is not None and (channel := sound.play()):
            channel.set_volume(min(volume, 1))


def _open_mixer() -> bool:
    try:
        pygame.mixer.init()
    except pygame.error as error:
        _log.warning("Cannot open the audio device, so no sound will play: %s", error)
        return False
    # Do not reduce a higher channel count that the game has set.
    pygame.mixer.set_num_channels(max(pygame.mixer.get_num_channels(), _MIN_CHANNEL_COUNT))
    return True


def _decode_sound(wav: bytes) -> pygame.mixer.Sound | None:
    try:
        return pygame.mixer.Sound(file=BytesIO(wav))
    except pygame.error as error:
        _log.error("Cannot decode a sound as WAV: %s", error)
        return None
