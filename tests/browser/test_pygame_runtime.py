"""Tests for the tuned pygame-ce wheel. The desktop's pygame-ce is the reference."""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

pytestmark = pytest.mark.usefixtures("pygame_wheel")

PYGAME_DIRECTORY = Path(pygame.__file__).parent
IMAGES = [
    *("BGR.png", "alien1.gif", "alien1.jpg", "alien1.png", "arraydemo.webp", "asprite.bmp"),
    *("black.ppm", "brick.png", "chimp.webp", "city.png", "green.pcx", "magenta.lbm"),
    *("peppers3.tif", "purple.qoi", "purple.xpm", "teal.svg", "tomato.xcf", "turquoise.tif"),
    "yellow.tga",
]
SOUNDS = [f"house_lo.{suffix}" for suffix in ("flac", "mp3", "ogg", "opus", "wav", "wv")]
SOUNDS += ["boom.wav", "surfonasinewave.xm"]
FONTS = ["PlayfairDisplaySemibold.ttf", "test_fixed.otf"]
GET_PIXEL = "([x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]"
# With alpha in the lowest byte, the desktop's own SIMD and scalar code disagree on these.
UNDEFINED_RESULTS = (
    *("BLEND_PREMULTIPLIED: RGBA ", "premul_alpha: RGBA"),
    *("BLEND_ALPHA_SDL2: RGBA onto RGBA", "RLE set_alpha: RGBA onto RGBA"),
)


@pytest.fixture(scope="module")
def game_directory(tmp_path_factory):
    """Return a copy of the test game, with sample files from the installed pygame-ce."""
    directory = tmp_path_factory.mktemp("runtime") / "game"
    shutil.copytree(Path(__file__).parent / "games/pygame_runtime", directory)
    (directory / "data").mkdir()
    for name in IMAGES + SOUNDS:
        shutil.copy(PYGAME_DIRECTORY / "examples/data" / name, directory / "data")
    for name in FONTS:
        shutil.copy(PYGAME_DIRECTORY / "tests/fixtures/fonts" / name, directory / "data")
    return directory


@pytest.fixture
def runtime_game(open_game, game_directory):
    game = open_game(game_directory)
    yield game
    assert game.console_errors == []


@pytest.fixture
def call_in_browser(runtime_game):
    return lambda name, *arguments: json.loads(
        runtime_game.page.evaluate("(call) => callFunction(...call)", [name, json.dumps(arguments)])
    )


@pytest.fixture
def call_on_desktop(game_directory):
    def call_function(name, *arguments):
        command = [sys.executable, game_directory / "main.py", name, json.dumps(arguments)]
        environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        return json.loads(subprocess.check_output(command, env=environment).splitlines()[-1])

    return call_function


@pytest.mark.skipif(platform.machine() != "x86_64", reason="SDL rounds differently on ARM")
@pytest.mark.parametrize("function", ["compute_blit_checksums", "compute_transform_checksums"])
@pytest.mark.slow
def test_pixels_equal_the_desktops(call_in_browser, call_on_desktop, function):
    expected, actual = call_on_desktop(function, 4), call_in_browser(function, 4)

    differences = [name for name in expected if actual[name] != expected[name]]

    assert len(set(expected.values())) > len(expected) * 0.8
    assert [name for name in differences if not name.startswith(UNDEFINED_RESULTS)] == []


@pytest.mark.parametrize("as_file_object", [False, True])
def test_each_image_format_decodes_as_on_the_desktop(
    call_in_browser, call_on_desktop, as_file_object
):
    call = "load_images", IMAGES, as_file_object

    assert call_in_browser(*call) == call_on_desktop(*call)


def test_images_save_to_file_objects_as_on_the_desktop(call_in_browser, call_on_desktop):
    assert call_in_browser("save_and_load_images") == call_on_desktop("save_and_load_images")


@pytest.mark.slow
@pytest.mark.parametrize("as_file_object", [False, True])
def test_each_sound_format_decodes_as_on_the_desktop(
    call_in_browser, call_on_desktop, as_file_object
):
    call = "load_sounds", SOUNDS, as_file_object

    assert call_in_browser(*call) == pytest.approx(call_on_desktop(*call), rel=0.02)


@pytest.mark.parametrize("font_name", FONTS)
def test_fonts_from_file_objects_have_the_desktops_metrics(
    call_in_browser, call_on_desktop, font_name
):
    assert call_in_browser("measure_text", font_name) == call_on_desktop("measure_text", font_name)


def test_text_is_shaped_by_harfbuzz(call_in_browser):
    assert call_in_browser("is_text_reversed_right_to_left") is True


def test_the_sdl2_modules_are_usable(call_in_browser):
    assert call_in_browser("count_sdl2_devices") == [0, True, True]


def test_update_presents_only_the_given_rectangle(runtime_game, call_in_browser):
    call_in_browser("update_one_rectangle")

    assert runtime_game.page.evaluate(GET_PIXEL, [14, 14]) == [1, 2, 3, 255]
    assert runtime_game.page.evaluate(GET_PIXEL, [15, 14]) == [200, 100, 50, 255]


def test_a_renderer_and_then_a_window_surface_draw_on_the_canvas(runtime_game, call_in_browser):
    call_in_browser("draw_with_renderer")
    assert runtime_game.page.evaluate(GET_PIXEL, [14, 14]) == [200, 100, 50, 255]
    assert runtime_game.page.evaluate(GET_PIXEL, [15, 14]) == [1, 2, 3, 255]

    call_in_browser("draw_on_window_surface")

    assert runtime_game.page.evaluate(GET_PIXEL, [14, 14]) == [9, 8, 7, 255]


def test_the_mixer_reopens_in_each_requested_format(runtime_game, call_in_browser):
    for audio_format in ([44100, -16, 2], [22050, 8, 1], [48000, -16, 1], [8000, -8, 2]) * 3:
        assert call_in_browser("restart_mixer", *audio_format) == audio_format

    runtime_game.page.wait_for_function("callFunction('is_mixer_busy', '[]') === 'false'")
