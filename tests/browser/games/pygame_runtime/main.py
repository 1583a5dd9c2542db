"""Lets a test call the functions of `drawing` and `features`, in a page or from a command line."""

import asyncio
import json
import sys

import drawing
import features
import pygame


def call_function(name, arguments):
    function = getattr(features, name, None) or getattr(drawing, name)
    return json.dumps(function(*json.loads(arguments)))


async def main():
    while True:
        await asyncio.sleep(0)


pygame.init()
pygame.display.set_mode((64, 48))
if sys.platform == "emscripten":
    import js
    from pyodide.ffi import create_proxy

    js.callFunction = create_proxy(call_function)
    asyncio.run(main())
else:
    print(call_function(*sys.argv[1:]))
