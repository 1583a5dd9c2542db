"""Creates the URLs of a site's archives, and the manifest entries that verify each download."""

import base64
import hashlib
import zlib
from collections.abc import Mapping

from inputframe_web.archives import split_archive
from inputframe_web.cache import compute_digest, get_or_create_entry


def create_archive_entries(
    archives: Mapping[str, bytes],
) -> tuple[list[list[dict[str, object]]], dict[str, bytes]]:
    """Return the entries of the parts of each of `archives`, and those parts by URL.

    A URL is made of the archive's name and a content hash.
    """
    # Some hosts decompress or rename a file by its extension; they all leave .bin alone.
    groups = [
        {
            f"{name}-{compute_digest(str(index), part)}.bin": part
            for index, part in enumerate(split_archive(archive))
        }
        for name, archive in archives.items()
    ]
    entries = [[create_file_entry(*part) for part in parts.items()] for parts in groups]
    return entries, {url: part for parts in groups for url, part in parts.items()}


def create_file_entry(url: str, data: bytes) -> dict[str, object]:
    """Return the `SiteFile` entry (see page/types.d.ts) for `data` at `url`.

    The checksum is Adler-32, because `crypto.subtle` requires HTTPS.
    """
    return {"url": url, "size": len(data), "checksum": zlib.adler32(data)}


def create_compressed_entry(url: str, data: bytes) -> tuple[dict[str, object], dict[str, bytes]]:
    """Return the entry for `data` at `url` with its `compressed` field, and that form by URL."""
    compressed = get_or_create_entry("zlib", compute_digest(data), lambda: zlib.compress(data, 9))
    compressed_url = f"{url}-{compute_digest(compressed)}.bin"
    compressed_entry = create_file_entry(compressed_url, compressed)
    return create_file_entry(url, data) | {"compressed": compressed_entry}, {
        compressed_url: compressed
    }


def compute_integrity(data: bytes) -> str:
    """Return the value of an `integrity` attribute for `data`."""
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
