"""Tests for `inputframe collect`, and for the receiver in `inputframe play`."""

import asyncio
import errno
import json
import os
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from aiohttp import StreamReader
from aiohttp.test_utils import make_mocked_request

from inputframe_web.reports.limits import ReceiverLimits
from inputframe_web.reports.receiver import ReportReceiver
from inputframe_web.reports.report_file import parse_report
from inputframe_web.reports.store import ReportStore
from inputframe_web.serving.server import DevServer
from inputframe_web.serving.watcher import watch_directory

from .processes import INPUTFRAME, post_reports_across_kill, start_server
from .samples import GAME_ID, create_playtest_report, create_report


def send_request(url, body=None, method="POST", headers=None):
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as connection:
        connection.request(method, urlsplit(url).path, data, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
    return response


def open_connection(url, data):
    connection = socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30)
    connection.sendall(data)
    return connection


def read_response(connection):
    with connection, HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.load(response)["error"]


def format_headers(content_length):
    return (
        f"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {content_length}\r\n\r\n".encode()
    )


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return tmp_path_factory.mktemp("receiver") / "reports"


@pytest.fixture(scope="module")
def url(directory):
    options = ("--game-id", GAME_ID, "--timeout=1", "--max-size=2")
    with start_server("collect", directory, *options) as server:
        yield server.url


def test_a_report_is_stored_unchanged_and_only_once(url, directory):
    report = create_report(created="2027-01-08T11:00:00+05:30")
    responses = [send_request(url, report), send_request(url, report | {"comment": "Again"})]

    assert urlsplit(url).hostname == "127.0.0.1"
    assert [(response.status, json.loads(response.text)) for response in responses] == [
        (201, {"id": report["id"]})
    ] * 2
    [path] = directory.glob(f"*{report['id'][:8]}*")
    assert path.name == f"cave-20270108-053000-{report['id'][:8]}.report.json"
    assert path.read_text() == json.dumps(report)


def test_reports_with_the_same_file_name_are_both_kept(url, directory):
    for last_digit in "121":
        assert send_request(url, create_report(id="a" * 31 + last_digit)).status == 201

    assert len(list(directory.glob("*aaaaaaaa.report.json"))) == 2


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (create_report(game="other"), "game id 'other'; expected 'cave'"),
        (create_report(game="../cave"), "field game"),
        (create_report(id="../" * 11), "field id"),
        (create_report(format="other"), "not a report"),
        (create_report(version=2), "version 2; expected 1, so upgrade"),
        (create_report(seconds=float("nan")), "field seconds"),
        (create_report(created="0001-01-01T00:00:00+05:00"), "field created"),
        (create_report(replay="%%%"), "field replay"),
        (create_report(events=[{"name": 1}]), "field events.0.name"),
        (json.dumps(create_report()).encode()[:-20], "truncated"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[" + b"[]," * 600_000, "more than 1,000,000 JSON values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_invalid_report_is_refused_with_the_reason(url, directory, body, reason):
    paths = set(directory.iterdir())
    response = send_request(url, body)

    assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (400, "*")
    assert reason in response.text
    assert set(directory.iterdir()) == paths


def test_an_oversized_report_is_refused_before_its_body_is_sent(url):
    status, reason = read_response(open_connection(url, format_headers(10**10)))

    assert (status, reason) == (413, "The report was refused: it is over the limit of 2 MB.")


def test_an_oversized_chunked_report_is_refused(url):
    assert send_request(url, iter([b" " * (1 << 20)] * 3)).status == 413


def test_stalled_connections_time_out_and_do_not_block_other_clients(url):
    stalled_body = open_connection(url, format_headers(100) + b"{")
    stalled_headers = open_connection(url, b"POST / HT")

    assert send_request(url, create_report()).status == 201
    assert read_response(stalled_body)[0] == 408
    with stalled_headers:
        assert stalled_headers.recv(1) == b""


def test_a_disconnected_upload_is_not_stored(url, directory):
    report = create_report()
    body = json.dumps(report).encode()
    open_connection(url, format_headers(len(body) + 1) + body).close()

    assert send_request(url, create_report()).status == 201
    assert not list(directory.glob(f"*{report['id'][:8]}*"))


def test_reports_are_never_served(url, directory):
    send_request(url, create_report(comment="private"))

    for path in ("", next(directory.glob("*.json")).name):
        response = send_request(url + path, method="GET")
        assert response.status == 405
        assert "private" not in response.text


def test_a_sandboxed_iframe_on_another_origin_can_post(url, origin_page):
    origin_page.set_content("<iframe sandbox=allow-scripts srcdoc=game></iframe>")
    report = create_report()
    script = "async ([url, body]) => (await fetch(url, { method: 'POST', body })).json()"

    receipt = origin_page.frames[1].evaluate(script, [url, json.dumps(report)])
    assert receipt == {"id": report["id"]}


@pytest.fixture
def origin_page(game_browser):
    with DevServer({"index.html": b""}) as server, game_browser.new_page() as page:
        page.goto(server.url)
        yield page


@pytest.mark.parametrize(("options", "expected"), [((), 429), (("--behind-proxy",), 201)])
def test_the_rate_limit_trusts_forwarded_addresses_only_behind_a_proxy(tmp_path, options, expected):
    with start_server("collect", tmp_path, "--max-rate=1", *options) as server:
        first, second, other = (
            send_request(server.url, create_report(), headers={"X-Forwarded-For": addresses})
            for addresses in ("192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2")
        )

    assert (first.status, second.status, other.status) == (201, 429, expected)
    assert 0 < int(second.headers["Retry-After"]) <= 60


def test_the_disk_limit_refuses_new_reports_until_files_are_removed(
    game_directory, reports_directory
):
    first, second = create_report(), create_report()
    with start_server("collect", game_directory, "--max-disk=0.005") as server:
        statuses = [send_request(server.url, report).status for report in (first, second, first)]
        next(reports_directory.glob("*.json")).unlink()

        assert statuses == [201, 507, 201]
        assert send_request(server.url, second).status == 201


def test_an_unavailable_port_is_an_error(url, tmp_path):
    command = [INPUTFRAME, "collect", tmp_path, f"--port={urlsplit(url).port}"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)

    assert result.returncode == 1
    assert "Pass another --host or --port" in result.stderr


def test_a_killed_receiver_loses_no_acknowledged_report(tmp_path):
    reports = list(map(create_playtest_report, range(100)))
    result = post_reports_across_kill(tmp_path, reports, client_count=20)

    assert 50 <= result.acknowledged_count < 100
    assert (result.lost_count, result.intact_count, result.file_count) == (0, 100, 100)


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a directory")
def test_saving_syncs_the_file_and_then_its_directory(tmp_path, monkeypatch):
    synced_types = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced_types.append(stat.S_IFMT(os.fstat(fd)[0])))
    data = json.dumps(create_report()).encode()
    ReportStore(tmp_path, GAME_ID, 1 << 20).save_report(parse_report(data), data)

    assert synced_types == [stat.S_IFREG, stat.S_IFDIR]


def test_the_development_server_refuses_reports_from_other_origins(reports_directory):
    receiver = ReportReceiver(reports_directory, GAME_ID, ReceiverLimits(), print)
    with DevServer({"index.html": b""}, receive_report=receiver.receive_report) as server:
        statuses = [
            send_request(f"{server.url}reports", create_report(), headers={"Origin": origin}).status
            for origin in ("https://example.org", "null", server.url.rstrip("/"))
        ]

    assert statuses == [403, 403, 201]
    assert len(list(reports_directory.glob("*.json"))) == 1


def test_play_stores_reports_in_the_games_directory(game_directory, reports_directory):
    with start_server("play", game_directory) as server:
        assert not reports_directory.exists()
        assert send_request(f"{server.url}reports", create_report(game="other")).status == 400
        assert send_request(f"{server.url}reports", create_report()).status == 201

    assert len(list(reports_directory.glob("*.json"))) == 1


def test_a_stored_report_does_not_trigger_a_rebuild(game_directory, reports_directory):
    data = json.dumps(create_report()).encode()
    with closing(watch_directory(game_directory)) as changes, ThreadPoolExecutor() as pool:
        next(changes)
        next_change = pool.submit(next, changes)
        ReportStore(reports_directory, GAME_ID, 1 << 20).save_report(parse_report(data), data)
        has_changed = bool(wait([next_change], timeout=0.7).done)
        (game_directory / "main.py").write_text("print(1)")
        next_change.result(timeout=30)

    assert not has_changed


def test_a_network_error_during_an_upload_is_reported_as_truncation(reports_directory):
    messages = []
    receiver = ReportReceiver(reports_directory, GAME_ID, ReceiverLimits(), messages.append)

    async def post_report():
        payload = StreamReader(Mock(), 1024)
        payload.set_exception(OSError(errno.EHOSTUNREACH, "No route to host"))
        return await receiver.receive_report(make_mocked_request("POST", "/", payload=payload))

    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread.
        assert pool.submit(asyncio.run, post_report()).result().status == 400
    assert messages == ["The report was refused: its upload was truncated."]
