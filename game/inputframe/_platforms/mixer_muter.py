"""`MixerMuter`, which silences the sounds that a game plays directly through `pygame.mixer`."""

import sys
from typing import Any

#: A shorter sound is assumed to be an effect, which would be late if it resumed after a seek.
_MIN_RESUMED_SOUND_SECONDS = 2


class MixerMuter:
    """Does nothing unless the game has initialized `pygame.mixer`."""

    def __init__(self) -> None:
        self._music_volume = 0.0
        self._channel_volumes: dict[int, float] = {}

    def set_muted(self, is_muted: bool) -> None:
        """Mute or unmute. Call this after every frame, since `Sound.play` resets a volume."""
        mixer = sys.modules.get("pygame.mixer")
        if mixer is None or not mixer.get_init():
            return
        if is_muted:
            self._mute_mixer(mixer)
        elif self._music_volume or self._channel_volumes:
            self._unmute_mixer(mixer)

    def _mute_mixer(self, mixer: Any) -> None:
        self._music_volume = mixer.music.get_volume() or self._music_volume
        mixer.music.set_volume(0)
        for index in range(mixer.get_num_channels()):
            channel = mixer.Channel(index)
            if volume := channel.get_volume():
                self._channel_volumes[index] = volume
                channel.set_volume(0)

    def _unmute_mixer(self, mixer: Any) -> None:
        mixer.music.set_volume(mixer.music.get_volume() or self._music_volume)
        for index in range(mixer.get_num_channels()):
            channel = mixer.Channel(index)
            sound = channel.get_sound()
            if sound and sound.get_length() < _MIN_RESUMED_SOUND_SECONDS:
                channel.stop()
            channel.set_volume(channel.get_volume() or self._channel_volumes.get(index, 0))
        self._music_volume = 0.0
        self._channel_volumes.clear()
