"""Compares a game's screenshots with baseline images."""

import io
import os
import re
from dataclasses import dataclass
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

_UPDATE_OPTION = "--update-screenshots"
_NAME_PATTERN = re.compile(r"\w[\w.-]{0,99}")
_DIFFERENCE_COLOR = "#ff00ff"


@dataclass(frozen=True)
class Tolerance:
    """A pixel differs if a channel is off by over `threshold`. Up to `ratio` of them may differ."""

    ratio: float
    threshold: int

    def __post_init__(self) -> None:
        if not 0 <= self.ratio < 1:
            raise ValueError(f"tolerance must be a fraction in [0, 1), not {self.ratio!r}")
        if self.threshold not in range(255):
            raise ValueError(f"threshold must be an integer in [0, 254], not {self.threshold!r}")


def encode_png(size: tuple[int, int], pixels: bytes) -> bytes:
    """Return the PNG file of an image of `size`, whose `pixels` are RGB bytes."""
    return _save_png(pygame.image.frombytes(pixels, size, "RGB"))


def get_baseline_path(directory: Path, name: str) -> Path:
    """Return the file in `directory` for the screenshot `name`. Raises `ValueError`."""
    if not _NAME_PATTERN.fullmatch(name):
        raise ValueError(f"name must have 1 to 100 letters, digits, '_', '-' or '.', not {name!r}")
    return directory / f"{name.removesuffix('.png')}.png"


def compare_screenshot(
    png: bytes, baseline_path: Path, tolerance: Tolerance, output_directory: Path | None
) -> str | None:
    """Return how the image `png` differs from `baseline_path`, or None if within `tolerance`.

    If it differs, write it and a diff image to `output_directory`, if there is one.
    """
    actual = _load_png(png)
    images = {"actual": png}
    try:
        expected = _load_png(baseline_path.read_bytes())
    except FileNotFoundError:
        problem = "has no baseline"
    except pygame.error as error:
        problem = f"has a baseline that is not an image ({error})"
    else:
        problem = f"is {_format_size(actual)}, but its baseline is {_format_size(expected)}"
        if actual.size == expected.size:
            mask = _find_differences(actual, expected, tolerance.threshold)
            ratio = mask.count() / (actual.width * actual.height)
            if ratio <= tolerance.ratio:
                return None
            problem = (
                f"differs from its baseline in {mask.count()} pixels ({ratio:.3%}; "
                f"the tolerance is {tolerance.ratio:.3%})"
            )
            images["diff"] = _save_png(_draw_differences(expected, mask))
    lines = [f"The screenshot {baseline_path.stem!r} {problem}.", f"  baseline: {baseline_path}"]
    if output_directory:
        output_directory.mkdir(parents=True, exist_ok=True)
        for kind, data in images.items():
            path = output_directory / f"{baseline_path.stem}-{kind}.png"
            path.write_bytes(data)
            lines.append(f"  {kind}: {path}")
    lines.append(f"If the actual image is right, run pytest with {_UPDATE_OPTION}.")
    return "\n".join(lines)


def _find_differences(
    actual: pygame.Surface, expected: pygame.Surface, threshold: int
) -> pygame.Mask:
    mask = pygame.mask.from_threshold(actual, "black", [threshold + 1] * 3, expected)
    mask.invert()
    return mask


def _draw_differences(expected: pygame.Surface, mask: pygame.Mask) -> pygame.Surface:
    """Return a faded grayscale copy of `expected`, with the pixels of `mask` highlighted."""
    image = pygame.transform.grayscale(expected)
    image.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
    return mask.to_surface(image, setcolor=_DIFFERENCE_COLOR, unsetcolor=None)


def _load_png(data: bytes) -> pygame.Surface:
    """Return the image `data` in one pixel format, since an optimizer may give a PNG a palette."""
    image = pygame.image.load(io.BytesIO(data), "image.png")
    surface = pygame.Surface(image.size, depth=32)
    surface.blit(image)
    return surface


def _save_png(image: pygame.Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(image, file, "image.png")
    return file.getvalue()


def _format_size(image: pygame.Surface) -> str:
    return f"{image.width}x{image.height}"
