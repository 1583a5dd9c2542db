"""Runs the receiver as a process, for the tests and the benchmark."""

import asyncio
import json
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import aiohttp

INPUTFRAME = Path(sys.executable).with_name("inputframe")


class ServerProcess(NamedTuple):
    url: str
    process: subprocess.Popen


class KillResult(NamedTuple):
    #: The number of reports that were acknowledged by the killed process.
    acknowledged_count: int
    #: How many of those were missing or damaged after the kill.
    lost_count: int
    #: The number of intact files, and of all files, after the clients sent the remainder.
    intact_count: int
    file_count: int


@contextmanager
def start_server(*arguments):
    """Run `inputframe` with `arguments` on a free port, and kill it on exit."""
    command = [INPUTFRAME, *arguments, "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output_reader = threading.Thread(target=process.stdout.read)
        try:
            matches = (re.search(r" at (http://\S+)", line) for line in process.stdout)
            url = next(filter(None, matches))[1]
            output_reader.start()
            yield ServerProcess(url, process)
        finally:
            process.kill()
            if output_reader.is_alive():
                output_reader.join()


def post_reports_across_kill(directory, reports, client_count):
    """Post `reports`, kill the receiver after half, and send the rest to a new receiver."""
    bodies = {report["id"]: json.dumps(report).encode() for report in reports}

    def count_intact_files(report_ids):
        stored_bodies = {path.read_bytes() for path in directory.glob("*.report.json")}
        return sum(bodies[report_id] in stored_bodies for report_id in report_ids)

    with start_server("collect", directory) as server:
        acknowledged = _run_in_thread(_post_bodies(server, bodies, client_count, len(bodies) // 2))
    lost_count = len(acknowledged) - count_intact_files(acknowledged)
    remaining = {key: body for key, body in bodies.items() if key not in acknowledged}
    with start_server("collect", directory) as server:
        _run_in_thread(_post_bodies(server, remaining, client_count, None))
    file_count = sum(path.name != ".gitignore" for path in directory.iterdir())
    return KillResult(len(acknowledged), lost_count, count_intact_files(bodies), file_count)


def _run_in_thread(coroutine):
    # Playwright keeps an event loop running in the main thread.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


async def _post_bodies(server, bodies, client_count, kill_count):
    pending_bodies, acknowledged = iter(bodies.values()), set()

    async def run_client():
        async with aiohttp.ClientSession(raise_for_status=True) as session:
            for body in pending_bodies:
                try:
                    async with session.post(server.url, data=body) as response:
                        acknowledged.add((await response.json())["id"])
                except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
                    return
                if len(acknowledged) == kill_count:
                    server.process.kill()

    await asyncio.gather(*(run_client() for _ in range(client_count)))
    return acknowledged
