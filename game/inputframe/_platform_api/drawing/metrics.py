"""Constants and validation that the canvas and pygame painters share."""

from math import ceil
from os import PathLike
from pathlib import Path

#: The baseline's offset below a line's vertical center, in ems: half the cap height.
BASELINE_OFFSET_EMS = 0.35
MAX_IMAGE_SIDE_PIXELS = 8192
FOREIGN_IMAGE_MESSAGE = (
    "image must come from this painter's load_image or make_image, got {image!r}"
)
UNMATCHED_POP_MESSAGE = "pop() was called with no push() to match"

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def compute_pixel_size(width: float, height: float, detail: float) -> tuple[int, int]:
    """Return the pixel size of a `width` by `height` image at `detail` pixels per unit.

    Raises `ValueError` if a side is too small or exceeds `MAX_IMAGE_SIDE_PIXELS`.
    """
    pixel_width = width * detail
    pixel_height = height * detail
    if not (
        detail > 0
        and 0 < pixel_width <= MAX_IMAGE_SIDE_PIXELS
        and 0 < pixel_height <= MAX_IMAGE_SIDE_PIXELS
    ):
        raise ValueError(
            f"Invalid image size {width} by {height} with detail={detail}: "
            f"each side must be 1 to {MAX_IMAGE_SIDE_PIXELS} pixels"
        )
    return ceil(pixel_width), ceil(pixel_height)


def read_png(path: str | PathLike[str]) -> tuple[bytes, int, int]:
    """Return the bytes, width and height of the PNG at `path`.

    Raises `ValueError` if the file is not a PNG.
    """
    data = Path(path).read_bytes()
    if not data.startswith(_PNG_SIGNATURE):
        raise ValueError(f"{path} is not a PNG file")
    return data, int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
