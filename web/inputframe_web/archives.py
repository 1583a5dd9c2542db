"""Packs and unpacks site archives, which are tar files in a zlib stream.

Gzip is not used, because itch.io serves any file that starts with the gzip signature with
`Content-Encoding: gzip`, so the page would receive different bytes than the build wrote.
"""

import io
import tarfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from inputframe_web.cache import compute_digest, get_or_create_entry

#: Part of the cache key of every archive, so that a build never reuses one in another format.
FORMAT = "tar+zlib"
#: Within the smallest per-file limit among common hosts, which is Cloudflare Pages' 25 MiB.
MAX_PART_BYTES = 25_000_000
GZIP_SIGNATURE = b"\x1f\x8b"


def pack_archive(files: Mapping[str, bytes | Path], level: int = 6) -> bytes:
    """Return an archive of `files` at the zlib compression `level`. The output is deterministic."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, source in sorted(files.items()):
            data = source.read_bytes() if isinstance(source, Path) else source
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return zlib.compress(buffer.getbuffer(), level)


def pack_cached_archive(files: Mapping[str, bytes]) -> bytes:
    """Return an archive of `files`, which are compressed only on a cache miss."""
    key = compute_digest(FORMAT, *files, *files.values())
    return get_or_create_entry("archives", key, lambda: pack_archive(files))


def unpack_archive(data: bytes) -> dict[str, bytes]:
    """Return the files in the archive `data`, by name."""
    return read_tar(zlib.decompress(data))


def read_tar(data: bytes) -> dict[str, bytes]:
    """Return the files in the plain or gzipped tar file `data`, by name."""
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        contents = ((member.name, archive.extractfile(member)) for member in archive)
        return {name: file.read() for name, file in contents if file}


def split_archive(data: bytes) -> Iterator[bytes]:
    """Yield `data` in parts of at most `MAX_PART_BYTES`, none starting with `GZIP_SIGNATURE`."""
    start = 0
    while start < len(data):
        end = start + MAX_PART_BYTES
        if data.startswith(GZIP_SIGNATURE, end):
            end -= 1
        yield data[start:end]
        start = end
