"""Reads and writes the sections, vectors and integers of WebAssembly's binary format."""

import io
from collections.abc import Iterator
from typing import BinaryIO

HEADER_BYTES = 8
DATA_SECTION = 11


def iterate_sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the id and the contents of each section of `module`."""
    stream = io.BytesIO(module[HEADER_BYTES:])
    while section_id := stream.read(1):
        yield section_id[0], read_vector(stream)


def read_vector(stream: BinaryIO) -> bytes:
    """Read and return length-prefixed bytes from `stream`."""
    return stream.read(read_integer(stream))


def read_integer(stream: BinaryIO) -> int:
    """Read and return a non-negative LEB128 integer from `stream`."""
    value = shift = 0
    while True:
        byte = stream.read(1)[0]
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return value


def encode_vector(data: bytes) -> bytes:
    """Return `data`, prefixed with its length in LEB128."""
    prefix, length = bytearray(), len(data)
    while length >= 0x80:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*prefix, length]) + data
