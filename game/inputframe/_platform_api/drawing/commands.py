"""Encoders for the drawing commands that JavaScript runs: an opcode, then arguments, as doubles."""

from collections.abc import Callable
from functools import partial
from struct import Struct

#: Indexed by opcode. `bridge/painter.js` has a function of each name.
NAMES: list[str] = []


def _define_command(name: str, arguments: str = "") -> Callable[..., bytes]:
    NAMES.append(name)
    return partial(Struct(f"<{1 + len(arguments.split())}d").pack, float(len(NAMES) - 1))


encode_clear = _define_command("clear", "color")
encode_fill_rect = _define_command("fillRect", "x y width height color")
encode_rect = _define_command("drawRect", "x y width height radius color stroke")
encode_ellipse = _define_command("drawEllipse", "x y rx ry color stroke")
encode_arc = _define_command("drawArc", "x y radius start end color stroke")
encode_line = _define_command("drawLine", "x1 y1 x2 y2 color stroke")
encode_polygon = _define_command("drawPolygon", "vertex_count color stroke")  # then the vertices
encode_vertex = Struct("<2d").pack
encode_glow = _define_command("drawGlow", "x y radius color")
# Followed by the text in UTF-8, padded to a multiple of 8 bytes.
encode_define_text = _define_command("defineText", "id length")
encode_text = _define_command("drawText", "id x baseline color size bold align")
encode_image = _define_command("drawImage", "id x y width height")
encode_begin_image = _define_command("beginImage", "id width height scale_x scale_y")
encode_end_image = _define_command("endImage")
encode_free_image = _define_command("freeImage", "id")
encode_push = _define_command("pushState", "x y scale angle alpha")
encode_clip = _define_command("clipRect", "x y width height")
encode_pop = _define_command("popState")
