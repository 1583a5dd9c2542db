"""The Driftlands entry point, for the browser and the desktop."""

import asyncio
from pathlib import Path

import inputframe
from driftlands import TUNABLES
from driftlands.app import DriftlandsApp
from driftlands.data import list_data_files, load_rules
from driftlands.input.controls import Controls

OVERRIDES_DIRECTORY = Path(__file__).with_name("data-overrides")


async def main() -> None:
    rules = load_rules(OVERRIDES_DIRECTORY)
    async with inputframe.connect(Controls, tunables=TUNABLES) as host:
        app = DriftlandsApp(host, rules)
        for path in list_data_files(OVERRIDES_DIRECTORY):
            host.watch(path, lambda: app.set_rules(load_rules(OVERRIDES_DIRECTORY)))
        while True:
            await host.next_frame()
            app.advance_frame()
            app.draw_frame()


asyncio.run(main())
