"""Stores the player options. inputframe stores the bindings and input preferences separately."""

import asyncio
from typing import Any

from inputframe import Host, StoreError

_SOUND_FILE_NAME = "sound.txt"


class PlayerOptions:
    """The player's options. Loads and saves in background tasks, so no frame blocks on storage."""

    def __init__(self, host: Host[Any]) -> None:
        self.is_muted = False
        self._host = host
        self._task = asyncio.create_task(self._load_mute())

    def toggle_mute(self) -> None:
        """Invert `is_muted` and save the new value."""
        self.is_muted = not self.is_muted
        self._task = asyncio.create_task(self._save_mute(previous_task=self._task))

    async def _load_mute(self) -> None:
        try:
            self.is_muted = self.is_muted or await self._host.store.read(_SOUND_FILE_NAME) == "off"
        except StoreError:
            return  # The host has already shown a notice that storage is unavailable.

    async def _save_mute(self, previous_task: asyncio.Task[None]) -> None:
        await previous_task
        try:
            await self._host.store.write(_SOUND_FILE_NAME, "off" if self.is_muted else "on")
        except StoreError as error:
            self._host.notify(f"The sound setting was not saved: {error}")
