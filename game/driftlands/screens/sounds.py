"""Synthesizes each sound effect on first use, and plays the effects for world events."""

import wave
from array import array
from io import BytesIO
from math import sin, tau
from random import Random
from typing import Any, NamedTuple

from driftlands.world.entities import EventKind, WorldEvent
from inputframe import Host

_SAMPLE_RATE = 16_000


class _SynthTone(NamedTuple):
    """A decaying tone that sweeps from `start_hz` to `end_hz`, mixed with noise."""

    start_hz: float
    end_hz: float
    seconds: float
    noise_ratio: float = 0.0


def _create_melody(seconds: float, *pitches: float) -> list[_SynthTone]:
    return [_SynthTone(pitch, pitch, seconds) for pitch in pitches]


_NOTES_BY_EVENT = {
    EventKind.SWING: [_SynthTone(500, 200, 0.06, noise_ratio=0.9)],
    EventKind.DASH: [_SynthTone(250, 700, 0.14, noise_ratio=0.7)],
    EventKind.GATHER: [_SynthTone(260, 150, 0.05, noise_ratio=0.25), _SynthTone(660, 700, 0.06)],
    EventKind.HIT: [_SynthTone(320, 120, 0.08, noise_ratio=0.35)],
    EventKind.KILL: [_SynthTone(520, 90, 0.16, noise_ratio=0.2)],
    EventKind.HURT: [_SynthTone(200, 70, 0.2, noise_ratio=0.3)],
    EventKind.REVIVE: _create_melody(0.09, 523, 659, 784, 1047),
    EventKind.BUILD: [
        _SynthTone(180, 140, 0.06, noise_ratio=0.2),
        _SynthTone(270, 220, 0.09, noise_ratio=0.1),
    ],
    EventKind.REFUSE: _create_melody(0.06, 170, 140),
    EventKind.BREAK: [_SynthTone(160, 60, 0.2, noise_ratio=0.6)],
    EventKind.FLARE: [_SynthTone(90, 260, 0.3, noise_ratio=0.7)],
    EventKind.SHOT: [_SynthTone(900, 400, 0.05)],
    EventKind.CRASH: [_SynthTone(110, 45, 0.3, noise_ratio=0.5)],
    EventKind.DUSK: _create_melody(0.16, 330, 262, 220),
    EventKind.DAWN: _create_melody(0.13, 392, 523, 659),
}


class SoundPlayer:
    """Plays the sound effects of world events."""

    def __init__(self, host: Host[Any]) -> None:
        self._host = host
        self._wav_cache: dict[EventKind, bytes] = {}

    def play_event_sounds(self, events: list[WorldEvent]) -> None:
        """Play one sound for each distinct kind in `events`."""
        for kind in dict.fromkeys(event.kind for event in events):
            if kind not in self._wav_cache:
                self._wav_cache[kind] = _synthesize_wav(_NOTES_BY_EVENT[kind])
            self._host.play_sound(self._wav_cache[kind], volume=0.35)


def _synthesize_wav(notes: list[_SynthTone]) -> bytes:
    samples = array("h")
    random = Random(0)
    for start_hz, end_hz, seconds, noise_ratio in notes:
        sample_count = int(seconds * _SAMPLE_RATE)
        phase = 0.0
        filtered_noise = 0.0
        for index in range(sample_count):
            progress = index / sample_count
            phase += (start_hz + (end_hz - start_hz) * progress) * tau / _SAMPLE_RATE
            filtered_noise += (random.random() * 2 - 1 - filtered_noise) * 0.4
            envelope = min(1.0, index / 40) * (1 - progress)
            samples.append(
                int(
                    30_000
                    * envelope
                    * (sin(phase) * (1 - noise_ratio) + filtered_noise * noise_ratio)
                )
            )
    buffer = BytesIO()
    with wave.open(buffer, "wb") as writer:
        writer.setparams((1, 2, _SAMPLE_RATE, len(samples), "NONE", ""))
        writer.writeframes(samples)
    return buffer.getvalue()
