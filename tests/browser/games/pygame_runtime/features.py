"""Uses pygame's formats and optional modules, and returns values for the tests to compare."""

import array
import gc
import io
import math
import zlib
from pathlib import Path

import pygame

DATA_DIRECTORY = Path(__file__).with_name("data")
#: Keeps a window open between calls.
live_objects = []


def open_source(name, as_file_object):
    path = DATA_DIRECTORY / name
    return io.BytesIO(path.read_bytes()) if as_file_object else path


def describe_surface(surface):
    checksum = zlib.crc32(pygame.image.tobytes(surface, "RGBA"))
    return [surface.size, surface.get_bitsize(), surface.get_masks(), checksum]


def load_images(names, as_file_object):
    return {
        name: describe_surface(pygame.image.load(open_source(name, as_file_object), name))
        for name in names
    }


def save_and_load_images():
    surface = pygame.image.load(DATA_DIRECTORY / "alien1.png")
    results = {}
    for name in ("a.bmp", "a.jpg", "a.png", "a.tga"):
        file = io.BytesIO()
        pygame.image.save(surface, file, name)
        results[name] = describe_surface(pygame.image.load(io.BytesIO(file.getvalue()), name))
    return results


def load_sounds(names, as_file_object):
    """Return the length in seconds and the RMS amplitude of each of the sounds `names`."""
    results = {}
    for name in names:
        pygame.mixer.music.load(open_source(name, as_file_object), name)
        sound = pygame.mixer.Sound(open_source(name, as_file_object))
        samples = array.array("h", sound.get_raw())[::101]
        amplitude = math.sqrt(sum(sample * sample for sample in samples) / len(samples))
        results |= {f"{name} length": sound.get_length(), f"{name} amplitude": amplitude}
    return results


def measure_text(font_name):
    """Return the sizes of kerned text from pygame.font and from pygame.freetype."""
    import pygame.freetype

    pygame.freetype.init()
    font = pygame.font.Font(open_source(font_name, True), 30)
    freetype_font = pygame.freetype.Font(open_source(font_name, True), 30)
    return [font.render("AVATAR fin", True, "white").size, freetype_font.render("AVATAR")[0].size]


def is_text_reversed_right_to_left():
    font = pygame.font.Font(None, 30)
    expected = describe_surface(font.render("cba", True, "white"))
    font.set_direction(pygame.DIRECTION_RTL)
    return describe_surface(font.render("abc", True, "white")) == expected


def count_sdl2_devices():
    from pygame._sdl2 import controller, mixer, touch

    controller.init()
    return [controller.get_count(), touch.get_num_devices() >= 0, callable(mixer.set_post_mix)]


def update_one_rectangle():
    screen = pygame.display.get_surface()
    screen.fill((200, 100, 50))
    pygame.display.flip()
    screen.fill((1, 2, 3))
    pygame.display.update(10, 10, 5, 5)


def draw_with_renderer():
    from pygame._sdl2.video import Renderer, Texture

    pygame.display.quit()
    pygame.display.init()
    renderer = Renderer(pygame.Window(size=(64, 48)))
    image = pygame.Surface((2, 2))
    image.fill((200, 100, 50))
    renderer.draw_color = (1, 2, 3, 255)
    renderer.clear()
    Texture.from_surface(renderer, image).draw(dstrect=(10, 10, 5, 5))
    renderer.present()
    live_objects.append(renderer)


def draw_on_window_surface():
    pygame.display.quit()
    live_objects.clear()
    gc.collect()
    pygame.display.init()
    window = pygame.Window(size=(64, 48))
    live_objects.append(window)
    window.get_surface().fill((9, 8, 7))
    window.flip()


def restart_mixer(frequency, sample_size, channel_count):
    """Reopen the mixer in the given format, start a sound, and return the actual format."""
    pygame.mixer.quit()
    pygame.mixer.init(frequency, sample_size, channel_count)
    pygame.mixer.Sound(DATA_DIRECTORY / "boom.wav").play()
    return pygame.mixer.get_init()


def is_mixer_busy():
    return pygame.mixer.get_busy()
