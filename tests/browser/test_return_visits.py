"""Tests for offline visits, updates, installation and the snapshot of Python's memory."""

import json
import random

import pytest
from playwright.sync_api import expect

from inputframe_web.site.assemble import build_site
from inputframe_web.site.output_directory import read_site
from inputframe_web.source.game import read_game

STORE_COPY = """Promise.race([
  inputframe.offlineReady,
  new Promise((_, reject) => setTimeout(reject, 60_000, new Error("offlineReady timed out"))),
])"""
LIST_CACHED_PATHS = """async () => {
  const requests = await (await caches.open((await caches.keys())[0])).keys();
  return requests.map(({ url }) => url.split("/inputframe-cache/")[1]);
}"""
REGISTER_OWN_WORKER = """async () => {
  const { installing } = await navigator.serviceWorker.register("own.js");
  await new Promise((resolve) => {
    installing.onstatechange = () => installing.state === "activated" && resolve();
  });
}"""
#: Reports that the stored snapshot was used, and can corrupt it.
DETECT_RESTORE = """const { match } = Cache.prototype;
Cache.prototype.match = async function (key, options) {
  const response = await match.call(this, key, options);
  if (response && key.endsWith("snapshot")) {
    response.arrayBuffer = async () => {
      window.hasReadSnapshot = true;
      const buffer = await Response.prototype.arrayBuffer.call(response);
      if (sessionStorage.corruptSnapshot) new Uint8Array(buffer).fill(255, 4096);
      return buffer;
    };
  }
  return response;
};"""


class SwitchableHost:
    """Serves `files`, which a test may replace. It drops each request that `is_down` matches."""

    def __init__(self, serve_files, files):
        self.files = dict(files)
        self.is_down = lambda path: False
        self.served_paths = []
        self.headers = {"Cache-Control": "no-store"}
        self.url = serve_files(self.files, self._customize_response)

    def _customize_response(self, response):
        if self.is_down(response.path):
            raise ConnectionError
        response.headers |= self.headers
        self.served_paths.append(response.path)

    def publish_site(self, files):
        self.files.clear()
        self.files.update(files)
        self.served_paths.clear()

    def shut_down(self):
        self.is_down = lambda path: True


@pytest.fixture(scope="module")
def game_browser(browser_type, game_launch_args):
    """A new browser. After hundreds of contexts, Firefox fails a service worker's responses."""
    with browser_type.launch(**game_launch_args) as browser:
        yield browser


@pytest.fixture
def build_version(create_game, create_keyed_source):
    """Return a function that builds a game whose code and one asset both hold `version`."""

    def build_files(version, game_id="versions"):
        statement = (
            f"state.update(code={version}, asset=open('level.bin', 'rb').read()[0], "
            "codec='€'.encode('cp1252').hex(), random=__import__('random').random())"
        )
        files = {
            "main.py": create_keyed_source(statement),
            "level.bin": bytes([version]) * 800_000,
            "music.bin": random.Random(0).randbytes(800_000),
            "pyproject.toml": f'[tool.inputframe]\nid = "{game_id}"\ntitle = "<Tide> & \\"Pool\\""',
        }
        return build_site(read_game(create_game(files))).files

    return build_files


@pytest.fixture
def host(serve_files, build_version):
    return SwitchableHost(serve_files, build_version(1))


@pytest.fixture
def game(open_game, host):
    game = open_game(url=host.url, init_scripts=[DETECT_RESTORE])
    assert game.page.evaluate(STORE_COPY)
    return game


def read_versions(game):
    game.tap("Space")
    return game.state()["code"], game.state()["asset"]


def test_a_return_visit_plays_with_the_host_down(game, host):
    host.shut_down()

    game.reload()

    assert read_versions(game) == (1, 1)
    assert game.state()["codec"] == "80"
    assert game.page.evaluate(STORE_COPY)
    game.page.get_by_label("Share").click()
    game.page.get_by_role("dialog").wait_for()


@pytest.mark.only_browser("chromium")
def test_garbage_collection_does_not_stop_the_reading_of_stored_files(game, host):
    host.shut_down()
    game.page.reload(wait_until="commit")

    for _ in range(2000):
        game.page.request_gc()
        if game.page.evaluate("document.documentElement?.dataset.state == 'playing'"):
            break

    assert read_versions(game) == (1, 1)


def test_a_new_build_plays_at_once_and_replaces_the_stored_one(game, host, build_version):
    old_files, new_files = dict(host.files), build_version(2)
    host.publish_site(new_files)

    game.reload()
    assert read_versions(game) == (2, 2)
    assert game.page.evaluate(STORE_COPY)

    unchanged_paths = {
        path for path in host.served_paths if path.endswith(".bin")
    } & old_files.keys()
    assert unchanged_paths == set()
    cached_paths = {path.removeprefix("files/") for path in game.page.evaluate(LIST_CACHED_PATHS)}
    assert cached_paths & (old_files.keys() - new_files.keys()) == set()
    host.shut_down()
    game.reload()
    assert read_versions(game) == (2, 2)


def test_a_build_with_a_new_game_id_replaces_the_stored_one(game, host, build_version):
    host.publish_site(build_version(2, game_id="renamed"))
    game.reload()
    assert game.page.evaluate(STORE_COPY)
    host.shut_down()

    game.reload()

    assert read_versions(game) == (2, 2)


def test_a_return_visit_starts_offline_under_a_strict_csp(open_game, host):
    host.headers["Content-Security-Policy"] = (
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
    )
    game = open_game(url=host.url)
    assert game.page.evaluate(STORE_COPY)
    host.shut_down()

    game.reload()

    assert game.state() == {"presses": 0}


@pytest.mark.only_browser("chromium")
def test_the_stored_build_is_deleted_when_a_save_needs_its_space(
    open_game, serve_files, game_site, create_game, create_keyed_source
):
    source = create_keyed_source(
        "open('save.bin', 'wb').write(__import__('os').urandom(3_000_000))"
    )
    url = serve_files(read_site(game_site(create_game({"main.py": source}))))
    game = open_game(url=url)
    assert game.page.evaluate(STORE_COPY)
    session, origin = game.page.context.new_cdp_session(game.page), url.partition("/html")[0]
    usage = session.send("Storage.getUsageAndQuota", {"origin": origin})["usage"]
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": usage + 1e5})
    notice = game.page.locator("#storage-notice")

    game.tap("Space")

    expect(notice).to_contain_text("storage is full")
    expect(notice).to_be_hidden(timeout=30_000)
    assert game.page.evaluate(LIST_CACHED_PATHS) == []


def test_a_partly_downloaded_build_is_not_mixed_with_the_stored_one(game, host, build_version):
    host.publish_site(build_version(2))
    host.is_down = lambda path: path.startswith("chunk-")
    game.reload()
    host.shut_down()

    game.reload()

    assert read_versions(game) == (1, 1)


def test_a_tab_with_the_previous_build_keeps_its_files(game, open_game, host, build_version):
    old_paths = set(game.page.evaluate(LIST_CACHED_PATHS))
    host.publish_site(build_version(2))

    new_tab = open_game(url=host.url, context=game.page.context)

    assert new_tab.page.evaluate(STORE_COPY)
    assert old_paths < set(new_tab.page.evaluate(LIST_CACHED_PATHS))


def test_other_pages_below_the_site_come_from_the_host(game, host):
    host.files["manual/index.html"] = b"<h1>Manual</h1>"

    game.page.goto(host.url.replace("index.html", "manual/index.html"))

    assert game.page.inner_text("h1") == "Manual"


@pytest.mark.slow
@pytest.mark.parametrize(
    "init_script",
    [
        "navigator.serviceWorker.register = () => Promise.reject(new DOMException('', 'Security'))",
        "Object.defineProperty(window, 'caches', { get() { throw new DOMException('') } })",
        "Cache.prototype.put = () => Promise.reject(new DOMException('', 'QuotaExceededError'))",
    ],
    ids=["refused worker", "no cache", "full storage"],
)
def test_the_site_plays_again_without_an_offline_copy(open_game, host, init_script):
    game = open_game(url=host.url, init_scripts=[init_script])
    assert game.page.evaluate(STORE_COPY) is False

    game.reload()

    assert read_versions(game) == (1, 1)
    assert game.console_errors == []


def test_an_authors_own_service_worker_is_not_replaced(open_game, serve_files, build_version):
    url = serve_files(
        build_version(1) | {"own.js": b"self.skipWaiting()", "own.html": b"<p>Setup</p>"}
    )
    game = open_game(url=url)
    game.page.evaluate(STORE_COPY)
    game.page.goto(url.replace("index.html", "own.html"))
    game.page.evaluate(REGISTER_OWN_WORKER)

    game.goto(url)

    assert game.page.evaluate(STORE_COPY) is False
    assert game.page.evaluate("navigator.serviceWorker.controller.scriptURL").endswith("own.js")


def test_the_kits_own_servers_register_no_service_worker(open_game):
    game = open_game()

    assert game.page.evaluate(STORE_COPY) is False
    assert game.page.evaluate("navigator.serviceWorker.getRegistrations()") == []


@pytest.mark.only_browser("chromium")
def test_chromium_finds_the_site_installable(open_game, host, tmp_path):
    game = open_game(url=host.url, profile=tmp_path / "profile")
    game.page.evaluate(STORE_COPY)
    session = game.page.context.new_cdp_session(game.page)

    manifest = session.send("Page.getAppManifest")

    assert json.loads(manifest["data"])["name"] == '<Tide> & "Pool"'
    assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_restored_visits_have_different_random_numbers(game):
    numbers = set()
    for _ in range(2):
        game.reload()
        assert game.page.evaluate("window.hasReadSnapshot")
        game.tap("Space")
        numbers.add(game.state()["random"])

    assert len(numbers) == 2


def test_a_snapshot_outlives_an_edit_of_the_game(game, host, build_version):
    host.publish_site(build_version(2))

    game.reload()

    assert game.page.evaluate("window.hasReadSnapshot")
    assert read_versions(game) == (2, 2)


def test_a_corrupt_snapshot_is_replaced_by_a_normal_start(game):
    game.page.evaluate("sessionStorage.corruptSnapshot = true")
    game.expect_error = True

    game.page.reload()

    game.page.wait_for_function("document.documentElement.dataset.state === 'playing'")
    assert read_versions(game) == (1, 1)


@pytest.mark.slow
def test_a_restored_pygame_game_draws_plays_sound_and_keeps_its_saves(
    open_game, serve_files, game_site, create_game, pygame_wheel
):
    source = """
        import js, pathlib, pygame, pygame.freetype, pygame.gfxdraw

        pygame.init()
        screen = pygame.display.set_mode((64, 64))
        pygame.mixer.Sound(buffer=bytes(4000)).play()
        save = pathlib.Path("visits.txt")
        save.write_text(save.read_text() + "x" if save.exists() else "x")
        js.window.visits = save.read_text()
        while True:
            pygame.event.pump()
            screen.blit(pygame.font.Font(None, 40).render("A", True, "red"), (0, 0))
            pygame.gfxdraw.pixel(screen, 60, 60, (0, 255 * pygame.key.get_pressed()[pygame.K_a], 0))
            js.window.green = screen.get_at((60, 60)).g
            pygame.display.flip()
    """
    host = SwitchableHost(serve_files, read_site(game_site(create_game({"main.py": source}))))
    game = open_game(url=host.url, init_scripts=[DETECT_RESTORE])
    first_screenshot = game.screenshot()
    assert game.page.evaluate(STORE_COPY)
    host.shut_down()

    game.reload()

    assert game.page.evaluate("[window.hasReadSnapshot, visits]") == [True, "xx"]
    assert game.screenshot() == first_screenshot
    game.keyboard.down("a")
    game.step(2)
    assert game.page.evaluate("green") == 255
