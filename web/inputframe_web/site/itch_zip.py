"""Writes a site as a zip file for upload to itch.io."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from inputframe._internal_api import remove_partial_files, write_file_atomically
from inputframe_web.cache import create_lock
from inputframe_web.errors import BuildError
from inputframe_web.layout import ZIP_COMMENT, is_site_zip

# itch.io's limits. A site within them also meets those on file count and path length.
MAX_FILE_BYTES = 200 << 20
MAX_TOTAL_BYTES = 500 << 20


def get_zip_path(site_directory: Path) -> Path:
    """Return `site_directory` with .zip appended.

    Raises `BuildError` if a file that is not a site zip exists at that path.
    """
    directory = site_directory.resolve()
    path = directory.with_name(f"{directory.name}.zip")
    if path.exists() and not is_site_zip(path):
        raise BuildError(
            f"{path} is not a site that inputframe built and will not be overwritten. "
            "Move it, or pass a different --out."
        )
    return path


def check_itch_limits(files: Mapping[str, bytes]) -> None:
    """Raise `BuildError` if itch.io would reject an archive of `files`."""
    for name, data in files.items():
        if len(data) > MAX_FILE_BYTES:
            raise BuildError(
                f"{name} in the site has {len(data):,} bytes, and itch.io accepts at most "
                f"{MAX_FILE_BYTES:,} in one file. Use a smaller favicon.png or link-preview.png."
            )
    if (total_bytes := sum(map(len, files.values()))) > MAX_TOTAL_BYTES:
        raise BuildError(
            f"The site has {total_bytes:,} bytes with its dependencies and Python, and itch.io "
            f"accepts at most {MAX_TOTAL_BYTES:,}. Remove {total_bytes - MAX_TOTAL_BYTES:,} bytes "
            "of assets or dependencies, or build without --zip for another host."
        )


def write_zip(files: Mapping[str, bytes], path: Path) -> None:
    """Write a deterministic zip of `files` to `path`, with index.html at the archive root."""
    check_itch_limits(files)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = ZIP_COMMENT
        for name, data in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            # The site's own archives are compressed already.
            method = zipfile.ZIP_STORED if name.endswith(".bin") else zipfile.ZIP_DEFLATED
            archive.writestr(member, data, method)
    with create_lock(path):
        remove_partial_files(path)
        write_file_atomically(path, buffer.getvalue())
