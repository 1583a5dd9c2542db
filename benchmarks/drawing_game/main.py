"""Exposes `measure_workloads` to the page."""

import asyncio

import js
from pyodide.ffi import create_proxy
from workloads import measure_workloads


async def main() -> None:
    """Wait for frames indefinitely."""
    while True:
        await asyncio.sleep(0)


js.measureWorkloads = create_proxy(measure_workloads)
asyncio.run(main())
