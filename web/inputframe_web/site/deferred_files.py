"""Packs the files that a page downloads only after it has started, into content-addressed chunks.

A chunk is a sequence of zlib streams, called pieces. It holds one piece for each of several small
files, or one piece of a large file. page/deferred-files reads the index that `pack_files` returns.
"""

import io
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.site.downloads import create_file_entry

#: Assets up to this total take less time to download than an additional request would.
MAX_EAGER_BYTES = 256_000
#: An edit of a small file makes players download its whole chunk again.
MAX_GROUP_BYTES = 700_000
MAX_PIECE_BYTES = 2_000_000
#: itch.io accepts 1,000 files. Above this count, groups are made larger.
MAX_CHUNK_COUNT = 900
_SAMPLE_BYTES = 16_384
_MAX_USEFUL_RATIO = 0.95


class DeferredFiles(NamedTuple):
    """The zlib-compressed JSON index of the files, and their chunks by URL."""

    index_archive: bytes
    chunks: dict[str, bytes]


class _FileRange(NamedTuple):
    path: str
    start: int
    size: int


def select_assets(files: Mapping[str, Path]) -> dict[str, Path]:
    """Return the entries of `files` that are not modules, or none if they are small in total."""
    assets = {name: path for name, path in files.items() if not name.endswith(".py")}
    return assets if sum(path.stat().st_size for path in assets.values()) > MAX_EAGER_BYTES else {}


def pack_files(
    assets: Mapping[str, Path | bytes], *runtime_files: Mapping[str, Path | bytes]
) -> DeferredFiles:
    """Pack the game's `assets`, and each group of `runtime_files`, all by browser path.

    A page prefetches only the assets. No chunk has files of two groups.
    """
    files = {path: file for group in (assets, *runtime_files) for path, file in group.items()}
    asset_plans = _plan_chunks(assets)
    plans = asset_plans + [plan for group in runtime_files for plan in _plan_chunks(group)]
    with ThreadPoolExecutor() as pool:
        packed_chunks = list(pool.map(lambda ranges: _pack_chunk(ranges, files), plans))
        checksums = list(pool.map(_compute_crc, (files[path] for path in sorted(files))))
    pieces: dict[str, list[list[int]]] = {path: [] for path in files}
    for chunk_index, (ranges, (_, _, offsets)) in enumerate(zip(plans, packed_chunks, strict=True)):
        for (path, _, size), (start, end) in zip(ranges, pairwise(offsets), strict=True):
            pieces[path].append([chunk_index, start, end, size])
    index = {
        "chunks": [create_file_entry(url, data) for url, data, _ in packed_chunks],
        "assetChunkCount": len(asset_plans),
        "files": dict(sorted(pieces.items())),
        "checksums": checksums,
    }
    return DeferredFiles(
        zlib.compress(json.dumps(index, separators=(",", ":")).encode()),
        {url: data for url, data, _ in packed_chunks},
    )


def unpack_files(index_archive: bytes, site_files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the files that `index_archive` lists, by browser path, from `site_files` by URL."""
    index = json.loads(zlib.decompress(index_archive))
    chunks = [site_files[entry["url"]] for entry in index["chunks"]]
    return {
        path: b"".join(zlib.decompress(chunks[chunk][start:end]) for chunk, start, end, _ in pieces)
        for path, pieces in index["files"].items()
    }


def _compute_crc(file: Path | bytes) -> int:
    return zlib.crc32(file.read_bytes() if isinstance(file, Path) else file)


def _plan_chunks(files: Mapping[str, Path | bytes]) -> list[list[_FileRange]]:
    """Return the ranges of each chunk, in the order of their paths."""
    ranges = [
        _FileRange(path, 0, file.stat().st_size if isinstance(file, Path) else len(file))
        for path, file in sorted(files.items())
    ]
    max_group_bytes = MAX_GROUP_BYTES
    while True:
        plans = [
            plan for group in _group_files(ranges, max_group_bytes) for plan in _split_group(group)
        ]
        if len(plans) <= MAX_CHUNK_COUNT:
            return plans
        max_group_bytes *= 2


def _group_files(ranges: list[_FileRange], max_bytes: int) -> Iterator[list[_FileRange]]:
    """Yield runs of `ranges` that have one element, or at most `max_bytes`.

    A run that is too large is split at the path with the lowest hash. A boundary thus depends on
    neither position nor size, and a change to one file leaves the groups of other files intact.
    """
    priorities = [compute_digest(file_range.path) for file_range in ranges]
    offsets = [0, *accumulate(file_range.size for file_range in ranges)]
    pending = [(0, len(ranges))] if ranges else []
    while pending:
        start, end = pending.pop()
        if end - start == 1 or offsets[end] - offsets[start] <= max_bytes:
            yield ranges[start:end]
        else:
            middle = min(range(start + 1, end), key=priorities.__getitem__)
            pending += [(middle, end), (start, middle)]


def _split_group(group: list[_FileRange]) -> list[list[_FileRange]]:
    path, _, size = group[0]
    if len(group) > 1 or size <= MAX_PIECE_BYTES:
        return [group]
    starts = range(0, size, MAX_PIECE_BYTES)
    return [[_FileRange(path, start, min(MAX_PIECE_BYTES, size - start))] for start in starts]


def _pack_chunk(
    ranges: Sequence[_FileRange], files: Mapping[str, Path | bytes]
) -> tuple[str, bytes, list[int]]:
    """Return the URL and the data of a chunk, and the offsets of its pieces and of its end."""
    pieces = []
    for path, start, size in ranges:
        source = files[path]
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            file.seek(start)
            # A file that is being saved may have shrunk. Its next build is correct.
            pieces.append(_compress_piece(file.read(size).ljust(size, b"\0")))
    data = b"".join(pieces)
    return f"chunk-{compute_digest(data)}.bin", data, [0, *accumulate(map(len, pieces))]


def _compress_piece(data: bytes) -> bytes:
    if len(data) <= 2 * _SAMPLE_BYTES:
        return zlib.compress(data)
    # Most assets are compressed already, apart from their headers.
    sample = data[len(data) // 2 :][:_SAMPLE_BYTES]
    if len(zlib.compress(sample, 1)) > _MAX_USEFUL_RATIO * len(sample):
        return zlib.compress(data, 0)
    return get_or_create_entry("pieces", compute_digest(data), lambda: zlib.compress(data))
