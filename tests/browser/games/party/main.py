"""A game for up to four players, with touch controls, that exposes each player's frame."""

import asyncio

from controls import TOUCH_LAYOUT, Controls

import inputframe


async def main():
    async with inputframe.connect(Controls) as host:
        host.set_touch_controls(TOUCH_LAYOUT)
        players = inputframe.Players(host.controls)
        players.joining = True
        host.expose(
            state=lambda: {
                "frames": [player.frame.to_data() for player in players],
                "dropped": [list(players).index(player) for player in players.dropped],
                "pads": len(host.controls.pads),
                "prompt": str(host.controls.prompt("Jump")),
                "safe_area": host.safe_area,
                "saving": host.save_state is inputframe.SaveState.SAVING,
            }
        )
        while True:
            await host.next_frame()
            left, top, right, bottom = host.safe_area
            host.painter.clear("#000000")
            width, height = host.size - (left + right, top + bottom)
            host.painter.rect(left, top, width, height, "#2c5d63")


asyncio.run(main())
