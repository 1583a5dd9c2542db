import gzip
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from inputframe_web.serving.server import DevServer

FILES = {"index.html": b"<head></head>", "a/b.mjs": b"export {}", "c.js": b"run();" * 99}


@pytest.fixture
def server():
    with DevServer(FILES, on_page_error=print) as dev_server:
        yield dev_server


def send_request(server, path, **headers):
    connection = HTTPConnection(urlsplit(server.url).netloc)
    connection.request(
        "GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


@pytest.mark.parametrize(
    ("path", "content_type"),
    [("/", "text/html"), ("/a/b.mjs", "text/javascript"), ("/c.js", "text/javascript")],
)
def test_files_have_the_content_types_that_browsers_require(server, path, content_type):
    assert send_request(server, path).headers["Content-Type"] == content_type


def test_responses_are_compressed_only_if_the_client_accepts_gzip(server):
    assert (
        gzip.decompress(send_request(server, "/c.js", Accept_Encoding="gzip").body) == FILES["c.js"]
    )
    assert send_request(server, "/c.js").body == FILES["c.js"]


@pytest.mark.parametrize("path", ["/a/", "/notes.txt", "/../notes.txt", "/a/%2e%2e/notes.txt"])
def test_a_path_outside_the_site_returns_404(server, path, tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("private")
    monkeypatch.chdir(tmp_path)

    assert send_request(server, path).status == 404


def test_a_foreign_host_or_origin_is_rejected(server):
    assert send_request(server, "/", Host="other.example").status == 403
    assert send_request(server, "/live", Origin="http://other.example").status == 403


def test_a_port_in_use_falls_back_to_a_free_loopback_port(server):
    with DevServer({"index.html": b"second"}, urlsplit(server.url).port) as second:
        assert urlsplit(second.url).hostname == "127.0.0.1"
        assert second.url != server.url
        assert send_request(second, "/").body == b"second"
