import asyncio
import sys

import inputframe

inputframe.log_event("imported")
if sys.platform == "emscripten":
    import js

    if hasattr(js, "failsAtImport"):
        raise ImportError("injected failure")


class Controls(inputframe.InputFrame):
    jump = inputframe.button("<Keyboard>/space")
    crash = inputframe.button("<Keyboard>/x")
    end = inputframe.button("<Keyboard>/e")


async def main():
    async with inputframe.connect(Controls) as host:
        state = {"jumps": 0}
        host.expose(state=lambda: state)
        while not (frame := await host.next_frame()).end.pressed:
            if frame.crash.pressed:
                raise RuntimeError("injected failure")
            if frame.jump.pressed:
                state["jumps"] += 1
                host.log_event("jumped", label="<b>high</b>")
            host.painter.rect(0, 0, *host.size, "#2060c0")


asyncio.run(main())
