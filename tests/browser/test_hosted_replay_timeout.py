"""Tests that a `#watch=` download times out after 30 s without data, not 30 s in total."""

import threading

import pytest

from inputframe._internal_api import encode_base64url
from inputframe_web.site.scripts import build_page_scripts

REPLAY_CHUNKS = [b"IFR", b"first", b"second", b"third"]
SERVER_TIMEOUT_SECONDS = 60
START_DOWNLOAD = """async () => {
  delete URL.canParse; // As in Safari 16.
  // Counts calls, so that the test advances the clock only while the page awaits a chunk.
  window.readCount = 0;
  const { prototype } = ReadableStreamDefaultReader;
  const originalRead = prototype.read;
  prototype.read = function () {
    window.readCount++;
    return originalRead.call(this);
  };
  const { fetchHostedReplay } = await import("./dialog.js");
  fetchHostedReplay({ magic: "IFR", maxFileBytes: 1000 })
    .catch((error) => error.message)
    .then((result) => (window.result = result));
}"""


@pytest.fixture
def start_download(tab, serve_files):
    """Return a function that starts a replay download under a fake clock.

    That function returns a callback that sends the next chunk.
    """
    chunk_permits = threading.Semaphore(1)

    def yield_chunks(body):
        for chunk in REPLAY_CHUNKS:
            chunk_permits.acquire(timeout=SERVER_TIMEOUT_SECONDS)
            yield chunk

    def start_download(*, sends_headers=True):
        def throttle_replay(reply):
            if reply.path == "run.replay":
                reply.headers["X-Content-Type-Options"] = "nosniff"
                reply.split_body = yield_chunks
                if not sends_headers:
                    chunk_permits.acquire()
                    chunk_permits.acquire(timeout=SERVER_TIMEOUT_SECONDS)

        files = {
            "index.html": b"<!doctype html>",
            "dialog.js": build_page_scripts(has_pygame=False)["share"].data,
            "run.replay": b"".join(REPLAY_CHUNKS),
        }
        tab.clock.install()
        tab.goto(serve_files(files, throttle_replay) + "#watch=run.replay")
        tab.evaluate(START_DOWNLOAD)
        return chunk_permits.release

    yield start_download
    chunk_permits.release(len(REPLAY_CHUNKS) + 1)


def wait_for_chunks(tab, chunk_count):
    tab.wait_for_function("(count) => window.readCount > count", arg=chunk_count)


def wait_for_result(tab):
    return tab.wait_for_function("window.result").json_value()


def test_a_slow_download_completes_while_data_keeps_arriving(tab, start_download):
    send_next_chunk = start_download()

    for chunk_count in range(1, len(REPLAY_CHUNKS)):
        wait_for_chunks(tab, chunk_count)
        tab.clock.fast_forward(20_000)
        send_next_chunk()

    assert wait_for_result(tab) == f"replay={encode_base64url(b''.join(REPLAY_CHUNKS))}"


def test_a_download_that_stalls_in_the_body_times_out(tab, start_download):
    start_download()
    wait_for_chunks(tab, 1)

    tab.clock.fast_forward(30_000)

    assert wait_for_result(tab) == "“run.replay” could not be read."


def test_a_request_with_no_response_times_out(tab, start_download):
    start_download(sends_headers=False)

    tab.clock.fast_forward(30_000)

    assert wait_for_result(tab) == "The replay “run.replay” could not be fetched."
