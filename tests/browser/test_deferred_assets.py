"""Tests for assets that the page downloads after the game has started."""

import io
import json
import random
import threading
import zlib

import pytest
from PIL import Image
from playwright.sync_api import expect

from inputframe_web.site.output_directory import read_site
from inputframe_web.testing import GameError

from .frame_tasks import run_task, start_task, wait_for_result
from .init_scripts import NO_STACK_SWITCHING

TIMEOUT_SECONDS = 60
#: Runs the Python source in `window.task` inside a frame, and sets `window.result`.
TASK_RUNNER = """
    import asyncio, js, json, os, pathlib, zlib, pygame

    screen = pygame.display.set_mode((64, 64))
    clock = pygame.time.Clock()
    first = pathlib.Path("first/data.bin").read_bytes()

    async def main():
        js.window.frameCount = 0
        while True:
            if task := getattr(js.window, "task", None):
                js.window.task = None
                exec(task, globals())
                js.window.result = json.dumps(result)
            pygame.display.flip()
            clock.tick(60)
            js.window.frameCount += 1
            await asyncio.sleep(0)

    asyncio.run(main())
"""


def create_noise(seed, size):
    return random.Random(seed).randbytes(size)


def create_png():
    output = io.BytesIO()
    Image.frombytes("RGB", (512, 512), create_noise("png", 3 * 512 * 512)).save(output, "png")
    return output.getvalue()


#: Each is too large to share a chunk.
ASSETS = {
    "first/data.bin": create_noise("first", 710_000),
    "later/Noise.png": create_png(),
    "later/data.bin": create_noise("later", 710_000),
    "later/pack.bin": create_noise("pack", 17_000_000),
}


@pytest.fixture(scope="module")
def site_files(game_site, pygame_wheel, tmp_path_factory):
    base_directory = tmp_path_factory.getbasetemp()
    game_directory = base_directory / "deferred-assets"
    for name, data in (ASSETS | {"main.py": f"if True:{TASK_RUNNER}".encode()}).items():
        (game_directory / name).parent.mkdir(parents=True, exist_ok=True)
        (game_directory / name).write_bytes(data)
    return read_site(game_site(game_directory))


class GatedHost:
    """Withholds every asset's chunk except the first file's, until `release` is called."""

    def __init__(self, files):
        (index_url,) = (url for url in files if url.startswith("index-"))
        index = json.loads(zlib.decompress(files[index_url]))
        self.gated_urls = {
            index["chunks"][chunk_index]["url"]
            for path, pieces in index["files"].items()
            if "/later/" in path
            for chunk_index, *_ in pieces
        }
        self.status = 200
        self._is_released = threading.Event()

    def customize_response(self, response):
        if response.path in self.gated_urls:
            self._is_released.wait(TIMEOUT_SECONDS)
            response.status = self.status

    def release(self):
        self._is_released.set()


@pytest.fixture
def host(site_files):
    host = GatedHost(site_files)
    yield host
    host.release()


@pytest.fixture
def open_site(open_game, serve_files, site_files, host):
    url = serve_files(site_files, host.customize_response)
    return lambda **options: open_game(url=url, paused=False, **options)


def test_a_game_starts_and_lists_its_files_before_they_are_downloaded(open_site):
    game = open_site()

    sizes = run_task(
        game, "result = {str(p): p.stat().st_size for p in pathlib.Path().glob('*/*')}"
    )

    assert sizes == {name: len(data) for name, data in ASSETS.items()}
    assert run_task(game, "result = zlib.crc32(first)") == zlib.crc32(ASSETS["first/data.bin"])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "result = zlib.crc32(open('later/data.bin', 'rb').read())",
            zlib.crc32(ASSETS["later/data.bin"]),
        ),
        (r"result = pygame.image.load('LATER\\noise.png').size", [512, 512]),
    ],
    ids=["open", "pygame"],
)
def test_opening_a_file_that_is_not_downloaded_shows_progress_and_runs_no_frame(
    open_site, host, source, expected, tmp_path
):
    game = open_site()
    start_task(game, source)
    expect(game.page.locator("#assets")).to_be_visible()
    expect(game.page.locator("#assets")).to_have_text("Loading the game's files: 0.7 of 19.2 MB")
    frame_count = game.page.evaluate("frameCount")
    game.page.screenshot(path=tmp_path / "waiting.png")
    assert game.page.evaluate("frameCount") == frame_count

    host.release()

    assert wait_for_result(game) == expected
    expect(game.page.locator("#assets")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("init_script", ["", NO_STACK_SWITCHING], ids=["suspending", "blocking"])
def test_a_large_file_reads_the_same_at_every_opening(open_site, host, init_script):
    host.release()
    game = open_site(init_scripts=[init_script])

    checksums = run_task(
        game, "result = [zlib.crc32(pathlib.Path('later/pack.bin').read_bytes()) for _ in 'abc']"
    )

    assert checksums == [zlib.crc32(ASSETS["later/pack.bin"])] * 3


def test_a_changed_or_renamed_asset_keeps_its_contents_across_a_reload(open_site, host):
    host.release()
    game = open_site()
    read_files = (
        "result = [zlib.crc32(pathlib.Path(name).read_bytes()) for name in ('later/data.bin', 'x')]"
    )
    expected = [zlib.crc32(ASSETS["later/data.bin"] + b"!"), zlib.crc32(ASSETS["later/Noise.png"])]
    changes = (
        "with open('later/data.bin', 'ab') as f: f.write(b'!')\nos.rename('later/Noise.png', 'x')"
    )

    assert run_task(game, f"{changes}\n{read_files}") == expected
    game.reload()

    assert run_task(game, read_files) == expected


def test_no_other_task_runs_while_a_file_is_downloaded(open_site, host):
    game = open_site()
    start_task(
        game,
        "def publish_result(): js.window.resultAtCallback = json.dumps(result)\n"
        "result = []; asyncio.get_event_loop().call_soon(publish_result)\n"
        "open('later/data.bin').close(); result.append('opened')",
    )
    expect(game.page.locator("#assets")).to_be_visible()

    host.release()

    assert game.page.wait_for_function("window.resultAtCallback").json_value() == '["opened"]'


def test_a_reload_during_a_download_keeps_finished_saves_and_no_unfinished_one(open_site):
    game = open_site()
    read_save = "result = pathlib.Path('save.txt').read_text()"
    for source in (
        "pathlib.Path('save.txt').write_text('level 9'); open('later/data.bin')",
        "with open('save.txt', 'w') as file: open('later/data.bin')",
    ):
        start_task(game, source)
        expect(game.page.locator("#assets")).to_be_visible()

        game.reload()

        assert run_task(game, read_save) == "level 9"


def test_deleting_an_asset_needs_no_download(open_site, host):
    host.status = 404
    host.release()
    game = open_site()
    list_files = "result = sorted(os.listdir('later'))"

    run_task(game, f"os.remove('later/data.bin'); {list_files}")
    game.reload()

    assert run_task(game, list_files) == ["Noise.png", "pack.bin"]


def test_a_game_waits_for_a_failing_server_and_then_continues(open_site, host):
    host.status = 503
    host.release()
    game = open_site()
    start_task(game, "result = len(open('later/data.bin', 'rb').read())")
    expect(game.page.get_by_text("A download stalled")).to_be_visible(timeout=30_000)

    host.status = 200

    assert wait_for_result(game) == len(ASSETS["later/data.bin"])
    expect(game.page.get_by_text("A download stalled")).to_be_hidden()


@pytest.mark.parametrize("init_script", ["", NO_STACK_SWITCHING], ids=["suspending", "blocking"])
def test_a_missing_chunk_is_a_download_error_that_the_game_cannot_handle(
    open_site, host, init_script
):
    host.status = 404
    host.release()
    game = open_site(init_scripts=[init_script], expect_error=True)

    start_task(game, "try: open('later/data.bin')\nexcept OSError: pass\nresult = 1")

    expect(game.page.get_by_role("alert")).to_contain_text("the server answered 404")
    with pytest.raises(GameError, match=r"could not be loaded\nchunk-\w+\.bin"):
        game.frame()


def test_a_game_without_pygame_reads_its_assets_at_start_up_and_in_a_frame(
    open_game, create_game, create_keyed_source
):
    source = "early = open('a.bin', 'rb').read()\n" + create_keyed_source(
        "state['ends'] = [early[-1], open('b.bin', 'rb').read()[-1]]"
    )
    assets = {name: create_noise(name, 800_000) for name in ("a.bin", "b.bin")}
    game = open_game(create_game({"main.py": source, **assets}))

    game.tap("Space")

    assert game.state()["ends"] == [data[-1] for data in assets.values()]


def test_unicode_names_and_cjk_codecs_equal_the_desktops(
    open_game, create_game, create_keyed_source
):
    """Their tables are downloaded only when their modules are imported."""
    probe = """
        import unicodedata, zlib

        def compute_checksums():
            text = "".join(map(chr, range(0x20, 0xD800)))
            old_text = [c for c in text if unicodedata.ucd_3_2_0.category(c) != "Cn"]
            values = [unicodedata.name(c, "") + unicodedata.normalize("NFKD", c) for c in old_text]
            results = ["".join(values).encode(), unicodedata.lookup("ZEBRA FACE").encode()]
            for codec in ("big5", "big5hkscs", "cp949", "euc_jis_2004", "gb18030", "iso2022_kr"):
                data = text.encode(codec, "ignore")
                results += [data, data.decode(codec, "replace").encode()]
            return list(map(zlib.crc32, results))
    """
    source = create_keyed_source("import probe; state['sums'] = probe.compute_checksums()")
    game_directory = create_game({"main.py": source, "probe.py": probe})
    namespace = {}
    exec((game_directory / "probe.py").read_text(), namespace)
    game = open_game(game_directory)
    assert not any("chunk-" in url for url in game.requests)

    game.tap("Space")

    assert game.state()["sums"] == namespace["compute_checksums"]()
