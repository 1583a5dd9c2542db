"""Seeded drawing operations, whose checksums the tests compare with the desktop's."""

import random
import zlib

import pygame
from pygame import transform

RGB = (0xFF0000, 0xFF00, 0xFF)
BGR = RGB[::-1]
#: Depth and masks by name. The display's format and those of loaded images are listed first.
FORMATS = {
    "XRGB": (32, (*RGB, 0)),
    "ARGB": (32, (*RGB, 0xFF000000)),
    "ABGR": (32, (*BGR, 0xFF000000)),
    "BGR24": (24, (*BGR, 0)),
    "RGB24": (24, (*RGB, 0)),
    "XBGR": (32, (*BGR, 0)),
    "RGBA": (32, (0xFF000000, 0xFF0000, 0xFF00, 0xFF)),
    "RGB565": (16, (0xF800, 0x7E0, 0x1F, 0)),
    "RGB555": (16, (0x7C00, 0x3E0, 0x1F, 0)),
    "indexed": (8, None),
}
BLEND_MODES = [
    *(f"BLEND_{c}_{op}" for c in ("RGB", "RGBA") for op in ("ADD", "SUB", "MULT", "MIN", "MAX")),
    "BLEND_PREMULTIPLIED",
    "BLEND_ALPHA_SDL2",
]
KEY = (255, 0, 255)


def create_surface(rng, format_name):
    """Return a random subsurface in `format_name`, with opaque, transparent and key pixels."""
    depth, masks = FORMATS[format_name]
    size = rng.randint(4, 41), rng.randint(4, 12)
    if masks:
        surface = pygame.Surface(size, pygame.SRCALPHA if masks[3] else 0, depth, masks)
    else:
        surface = pygame.Surface(size, 0, depth)
    for y in range(size[1]):
        for x in range(size[0]):
            rgb = KEY if rng.random() < 0.2 else rng.randbytes(3)
            surface.set_at((x, y), (*rgb, rng.choice((0, 255, rng.randrange(256)))))
    x, y = rng.randrange(4), rng.randrange(4)
    return surface.subsurface(x, y, size[0] - x, size[1] - y)


def blit_surface(rng, source, target, *, flags=0, colorkey=False, alpha=False, rle=False):
    rle_flag = pygame.RLEACCEL if rle else 0
    source = source.copy() if rle else source
    if flags == pygame.BLEND_PREMULTIPLIED and source.get_masks()[3]:
        source = source.copy().premul_alpha()
    if colorkey:
        source.set_colorkey(KEY, rle_flag)
    if alpha:
        source.set_alpha(rng.choice((0, 128, 255, *rng.randbytes(5))), rle_flag)
    target.blit(source, (rng.randint(-3, 5), rng.randint(-2, 2)), None, flags)
    return target


BLITS = {
    "plain": {},
    "colorkey": {"colorkey": True},
    "set_alpha": {"alpha": True},
    "colorkey and set_alpha": {"colorkey": True, "alpha": True},
    "RLE colorkey": {"colorkey": True, "rle": True},
    "RLE set_alpha": {"alpha": True, "rle": True},
    **{name: {"flags": getattr(pygame, name)} for name in BLEND_MODES},
}


def choose_size(rng):
    return rng.randint(1, 90), rng.randint(1, 40)


def fill_surface(rng, surface, flags):
    surface.fill(tuple(rng.randbytes(4)), (rng.randint(-3, 3), 1, *choose_size(rng)), flags)
    return surface


TRANSFORMS = {
    "scale": lambda rng, surface: transform.scale(surface, choose_size(rng)),
    "smoothscale": lambda rng, surface: transform.smoothscale(surface, choose_size(rng)),
    "scale2x": lambda rng, surface: transform.scale2x(surface),
    "rotate": lambda rng, surface: transform.rotate(surface, rng.randrange(720) / 2),
    "rotozoom": lambda rng, surface: transform.rotozoom(surface, rng.randrange(360), 1.5),
    "flip": lambda rng, surface: transform.flip(surface, *rng.choices((False, True), k=2)),
    "chop": lambda rng, surface: transform.chop(surface, (1, 1, 2, 2)),
    "grayscale": lambda rng, surface: transform.grayscale(surface.copy()),
    "invert": lambda rng, surface: transform.invert(surface.copy()),
    # pygame-ce reads uninitialized memory for the first column, and beyond a surface of one row.
    "laplacian": lambda rng, surface: transform.chop(transform.laplacian(surface), (0, 0, 1, 0)),
    "box_blur": lambda rng, surface: transform.box_blur(transform.scale_by(surface, 2), 1),
    "gaussian_blur": lambda rng, surface: transform.gaussian_blur(surface, 2),
    "hsl": lambda rng, surface: transform.hsl(surface.copy(), rng.randrange(360), 0.2, -0.1),
    "solid_overlay": lambda rng, surface: transform.solid_overlay(surface, KEY),
    "pixelate": lambda rng, surface: transform.pixelate(surface, 1 + rng.randrange(3)),
    "premul_alpha": lambda rng, surface: surface.copy().premul_alpha(),
    "convert": lambda rng, surface: surface.convert(),
    "convert_alpha": lambda rng, surface: surface.convert_alpha(),
    "fill": lambda rng, surface: fill_surface(rng, surface, 0),
    **{
        f"fill {name}": lambda rng, surface, name=name: fill_surface(
            rng, surface, getattr(pygame, name)
        )
        for name in BLEND_MODES[:10]
    },
}


def compute_checksum(label, seed_count, operation, *format_names, **options):
    """Return a checksum of the results of `operation`, or of its errors, over `seed_count` runs."""
    checksum = 0
    for seed in range(seed_count):
        rng = random.Random(f"{label} {seed}")
        surfaces = [create_surface(rng, name) for name in format_names]
        try:
            result = operation(rng, *surfaces, **options)
            data = pygame.image.tobytes(result, "RGBA") + repr(result.get_masks()).encode()
        except (ValueError, pygame.error) as error:
            data = str(error).encode()
        checksum = zlib.crc32(data, checksum)
    return checksum


def compute_blit_checksums(seed_count):
    """Return a checksum for each kind of blit between each pair of formats."""
    return {
        (label := f"{name}: {source} onto {target}"): compute_checksum(
            label, seed_count, blit_surface, source, target, **options
        )
        for name, options in BLITS.items()
        for source in FORMATS
        for target in FORMATS
    }


def compute_transform_checksums(seed_count):
    """Return a checksum for each transform and fill of each format."""
    return {
        (label := f"{name}: {format_name}"): compute_checksum(
            label, seed_count, operation, format_name
        )
        for name, operation in TRANSFORMS.items()
        for format_name in FORMATS
    }
