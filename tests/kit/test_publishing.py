"""Tests for zip archives, link previews, and serving on the local network."""

import re
import subprocess
import sys
import tomllib
import zipfile
from html.parser import HTMLParser
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pytest
import segno

from inputframe_web import archives
from inputframe_web.archives import unpack_archive
from inputframe_web.errors import BuildError
from inputframe_web.serving import lan
from inputframe_web.serving.server import DevServer
from inputframe_web.site.itch_zip import write_zip
from inputframe_web.site.output_directory import read_site
from inputframe_web.site.sharing import get_public_url, render_link_preview
from inputframe_web.source.game import read_game

CHECKOUT = Path(__file__).parents[2]
SETTINGS = re.search(
    r"```toml\n(.*?)```", (CHECKOUT / "docs/publishing.md").read_text("utf-8"), re.DOTALL
)[1]
open_url = build_opener(ProxyHandler({})).open


def parse_meta_tags(page):
    tags = {}
    parser = HTMLParser()

    def handle_start_tag(tag, attributes):
        if "property" in (values := dict(attributes)):
            tags[values["property"]] = values["content"]

    parser.handle_starttag = handle_start_tag
    parser.feed(page)
    return tags


def build_zip(game_directory):
    command = [Path(sys.executable).with_name("inputframe"), "build", game_directory, "--zip"]
    return subprocess.run(command, cwd=game_directory, capture_output=True, text=True)


def test_the_archive_is_the_site_with_its_preview_and_can_be_built_again(create_game):
    title = '"><script>{{site.shell}} é'
    settings = SETTINGS.replace('"Tide Pool"', f"'{title}'")
    game_directory = create_game(
        {"main.py": "", "pyproject.toml": settings, "link-preview.png": b"crabs"}
    )

    assert [build_zip(game_directory).stderr for _ in range(2)] == ["", ""]

    with zipfile.ZipFile(game_directory / "dist/web.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == read_site(game_directory / "dist/web")
    tags = parse_meta_tags(files["index.html"].decode())
    tool_settings = tomllib.loads(settings)["tool"]
    assert tags["og:title"] == title
    assert tags["og:description"] == tool_settings["inputframe"]["description"]
    assert tags["og:image"].startswith(tool_settings["inputframe"]["url"])
    assert files[tags["og:image"].rpartition("/")[2]] == b"crabs"
    packed = unpack_archive(next(data for name, data in files.items() if name.startswith("game-")))
    assert b"crabs" not in packed.values()


def test_no_file_of_a_site_starts_with_the_gzip_signature(game_site):
    files = read_site(game_site())

    assert [name for name, data in files.items() if data.startswith(b"\x1f\x8b")] == []


def test_an_archive_is_never_split_just_before_a_gzip_signature(monkeypatch):
    monkeypatch.setattr(archives, "MAX_PART_BYTES", 4)

    parts = list(archives.split_archive(b"abcd\x1f\x8b\x08efg"))

    assert parts == [b"abc", b"d\x1f\x8b\x08", b"efg"]


@pytest.mark.parametrize(
    ("sizes", "expected_message"),
    [
        ([(200 << 20) + 1], "0.png in the site has 209,715,201 bytes, .* at most 209,715,200"),
        ([25 << 20] * 20 + [7], "at most 524,288,000. Remove 7 bytes"),
    ],
)
def test_a_site_over_itchs_limits_is_rejected_and_no_zip_is_written(
    tmp_path, sizes, expected_message
):
    files = {f"{index}.png": bytes(size) for index, size in enumerate(sizes)}

    with pytest.raises(BuildError, match=expected_message):
        write_zip(files, tmp_path / "web.zip")

    assert list(tmp_path.iterdir()) == []


def test_a_zip_that_is_not_a_build_output_is_not_overwritten(create_game):
    game_directory = create_game({"main.py": "", "dist/web.zip": b"existing"})

    assert "web.zip is not a site that inputframe built" in build_zip(game_directory).stderr
    assert (game_directory / "dist/web.zip").read_bytes() == b"existing"


@pytest.mark.parametrize("suffix", ["", "/", "/index.html"])
def test_the_preview_image_url_is_absolute_when_inputframe_url_is_set(monkeypatch, suffix):
    monkeypatch.setenv("INPUTFRAME_URL", f"https://pages.example/island{suffix}")

    tags, files = render_link_preview(read_game(None), "icon.png")

    [(name, image)] = files.items()
    assert parse_meta_tags(tags)["og:image"] == f"https://pages.example/island/{name}"
    assert image == (CHECKOUT / "docs/images/driftlands.png").read_bytes()


@pytest.mark.parametrize("url", ["example.org/game", "javascript:alert(1)", "https://[oops"])
def test_a_url_that_is_not_http_is_rejected(create_game, url):
    game_directory = create_game(
        {"main.py": "", "pyproject.toml": f'[tool.inputframe]\nurl = "{url}"'}
    )

    with pytest.raises(BuildError, match=r"url in pyproject\.toml must be an HTTP\(S\) URL"):
        get_public_url(read_game(game_directory))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address.")
def test_a_lan_address_is_served_only_when_requested():
    files = {"index.html": b"page"}
    with DevServer(files) as server, pytest.raises(URLError, match="refused"):
        open_url(f"http://127.0.0.2:{urlsplit(server.url).port}/")
    with DevServer(files, lan_addresses=["127.0.0.2"]) as server:
        [lan_url] = server.lan_urls
        assert lan_url == server.url.replace("127.0.0.1", "127.0.0.2")
        assert [open_url(url).read() for url in (server.url, lan_url)] == [b"page", b"page"]


def test_only_private_addresses_are_listed_with_home_networks_first(monkeypatch):
    def select_addresses(*addresses):
        adapter = ifaddr.Adapter("a", "a", [ifaddr.IP(ip, 24, "a") for ip in addresses])
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
        return lan.find_local_addresses()

    unusable_addresses = ("127.0.0.1", "11.1.1.1", "169.254.1.1", ("::1", 0, 0))
    assert select_addresses("172.17.0.1", *unusable_addresses, "192.168.1.9") == [
        "192.168.1.9",
        "172.17.0.1",
    ]
    with pytest.raises(BuildError, match="no local network"):
        select_addresses(*unusable_addresses)


def test_qr_code_renders_dark_modules_as_spaces_inside_a_light_border():
    url = "http://192.168.1.9:8000/"

    rows = [
        [int(character not in light_characters) for character in line]
        for line in lan.render_qr_code(url).split("\n")
        for light_characters in ("█▀", "█▄")
    ]

    assert rows[:-1] == [list(row) for row in segno.make_qr(url).matrix_iter(border=4)]
