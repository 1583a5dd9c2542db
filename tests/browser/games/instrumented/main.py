"""A game that exposes the host state and evaluates Python source sent by a test."""

import asyncio
import json

import js
from controls import Controls
from pyodide.code import eval_code_async
from pyodide.ffi import create_proxy

import inputframe


async def main():
    async with inputframe.connect(Controls) as host:
        scope = {"asyncio": asyncio, "host": host, "js": js, "deferred_callbacks": [], "frames": 0}

        async def run_python(source):
            return json.dumps(await eval_code_async(source, scope))

        js.window.runInGame = create_proxy(run_python)
        host.expose(
            state=lambda: {
                "actuated": sorted(map(str, host.controls.raw.actuated())),
                "frames": scope["frames"],
                **{name: getattr(host, name) for name in EXPOSED_ATTRIBUTES},
            }
        )
        while True:
            await host.next_frame()
            scope["frames"] += 1
            while scope["deferred_callbacks"]:
                await scope["deferred_callbacks"].pop()()


EXPOSED_ATTRIBUTES = ("dt", "size", "seed", "focused", "disturbed", "reduced_motion")
asyncio.run(main())
