"""Tests that the browser and desktop hosts produce the same frames, saved bytes and images."""

import io
import runpy
from pathlib import Path

import pygame
import pytest

from inputframe._platforms.pygame_rendering.surface_painter import SurfacePainter

GAMES = Path(__file__).parents[1] / "browser" / "games"
SCENE = runpy.run_path(str(GAMES / "gallery" / "scene.py"))
REBIND_STATEMENT = "controls.bindings.override('Reload', '<Keyboard>/f')"
#: A hand-edited file: byte order mark, CRLF, different letter case and an unknown action.
EDITED_BINDINGS = (
    '\ufeff{"version": 1, "bindings": [\r\n'
    '{"action": "Player/Gone é", "id": "x", "path": "<Keyboard>/g"},\r\n'
    '{"action": "Player/Block", "id": "%s", "path": "<keyboard>/LEFTSHIFT"}]}\r\n'
)


def run_input_script(game):
    """Send a fixed input sequence to `game`, on either host, and yield each frame."""
    keyboard, mouse = game.keyboard, game.mouse
    pad = game.plug_pad()
    script = [
        lambda: (keyboard.down("w"), keyboard.down("d"), mouse.move(100, 50)),
        lambda: (keyboard.down("Space"), keyboard.up("Space"), keyboard.up("w")),
        lambda: (mouse.move(130, 45), mouse.down(), mouse.down(button="right")),
        lambda: (mouse.up(), keyboard.up("d"), pad.tilt("leftStick", 0.31, -0.62)),
        lambda: (pad.set("leftTrigger", 0.25), pad.set("rightTrigger", 0.7), pad.press("dpad/up")),
        lambda: (keyboard.down("r"), pad.tilt("rightStick", -1, 0)),
        game.blur,
        lambda: (keyboard.up("r"), mouse.up(button="right"), pad.set("rightTrigger", 0.8)),
        lambda: (pad.release("dpad/up"), pad.press("buttonSouth"), pad.tilt("leftStick", 1, 0)),
        pad.unplug,
        lambda: None,
    ]
    for send_input in script:
        send_input()
        yield game.step()


def test_one_input_script_produces_equal_frames(open_game, unopened_desktop, monkeypatch):
    monkeypatch.setattr(
        "inputframe._platforms.desktop.platform.quantize_seconds", lambda _: 0.016667
    )
    browser_frames = list(run_input_script(open_game(GAMES / "instrumented")))
    unopened_desktop.open_window()
    assert list(run_input_script(unopened_desktop)) == browser_frames
    assert browser_frames[6]["fire"]["interrupted"], "the script must hold Fire when focus is lost"


def test_one_bindings_file_is_saved_as_the_same_bytes(open_game, unopened_desktop, tmp_path):
    unopened_desktop.open_window()
    edited = EDITED_BINDINGS % unopened_desktop.host.controls.bindings.find("Block").id
    unopened_desktop.close()

    file = tmp_path / "config" / "probe" / "bindings.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(edited.encode())
    unopened_desktop.open_window()
    exec(REBIND_STATEMENT, {"controls": unopened_desktop.host.controls})
    unopened_desktop.close()

    game = open_game(GAMES / "instrumented")
    run_script = "(code) => runInGame(code)"
    game.store("bindings.json", edited)
    game.reload()
    game.page.evaluate(run_script, f"host.{REBIND_STATEMENT}; None")
    game.step_until(lambda: game.page.evaluate(run_script, "host.save_state.name") == '"SAVED"')

    assert game.stored("bindings.json").encode() == file.read_bytes()
    assert all(part in file.read_bytes() for part in (b"/f", b"/leftShift", b"Player/Gone"))


def render_to_surface(pixel_ratio=1):
    surface = pygame.Surface([side * pixel_ratio for side in SCENE["SIZE"]])
    painter = SurfacePainter(surface)
    painter.push(scale=pixel_ratio)
    SCENE["draw_scene"](painter, SCENE["create_images"](painter))
    return surface


def take_screenshot(game):
    game.page.add_style_tag(content="button { display: none !important }")
    return pygame.image.load(io.BytesIO(game.page.screenshot()))


@pytest.fixture
def open_gallery(open_game):
    size = dict(zip(("width", "height"), SCENE["SIZE"], strict=True))
    return lambda **options: open_game(GAMES / "gallery", viewport=size, **options)


@pytest.mark.parametrize("pixel_ratio", [1, 2])
def test_both_painters_draw_the_same_image(open_gallery, pixel_ratio):
    canvas, surface = (
        take_screenshot(open_gallery(device_scale_factor=pixel_ratio)),
        render_to_surface(pixel_ratio),
    )
    expected = {
        (10, 10): (255, 0, 0),  # a sharp corner
        (9.5, 9.5): (32, 64, 96),
        (50, 40): (127, 128, 0),  # half green over red
        (121, 11): (32, 64, 96),  # outside a rounded corner
        (260, 10): (255, 204, 0),  # an outline, centred on the edge
        (260, 40): (32, 64, 96),
        (80, 130): (255, 255, 255),  # the arc runs clockwise
        (20, 130): (32, 64, 96),
        (35, 195): (0, 255, 0),  # a loaded image
        (63, 206): (0, 0, 255),  # the same image, nested in a generated one
        (175, 234): (144, 160, 176),  # rotated and translucent
        (300, 230): (255, 0, 0),
        (315, 230): (32, 64, 96),  # clipped
    }
    for image in (canvas, surface):
        for (x, y), color in expected.items():
            actual = image.get_at((int(x * pixel_ratio), int(y * pixel_ratio)))[:3]
            assert actual == pytest.approx(color, abs=2), (x, y)

    # Antialiasing differs between the painters, so compare 8x8 block averages.
    thumbnails = [pygame.transform.smoothscale(image, (80, 50)) for image in (canvas, surface)]
    pairs = zip(*(pygame.image.tobytes(image, "RGB") for image in thumbnails), strict=True)
    assert max(abs(first - second) for first, second in pairs) < 48


def test_canvas_is_unchanged_after_text_cache_overflow_and_memory_growth(open_gallery):
    game = open_gallery()
    before = pygame.image.tobytes(take_screenshot(game), "RGB")
    game.keyboard.down("t")
    game.step(2)
    game.keyboard.up("t")
    assert game.step()["flood"]["released"]
    assert pygame.image.tobytes(take_screenshot(game), "RGB") == before
