"""Paths and markers shared by the code that reads sites and the code that writes them."""

import zipfile
from pathlib import Path

#: The directory that pygbag packs all files under, and thus their root in the browser.
ROOT = "/assets"
#: The directory of the game's files. `ROOT` is on `sys.path`, so this must not be an identifier.
GAME_DIRECTORY_NAME = "game-root"
GAME_ROOT = f"{ROOT}/{GAME_DIRECTORY_NAME}"
#: Lists the files that builds wrote, one per line. Its presence marks a directory as a site.
MANIFEST = ".inputframe-site"
#: Marks a zip as a site.
ZIP_COMMENT = b"A site built by inputframe"


def is_site_zip(path: Path) -> bool:
    """Return whether `path` is a zip file that `build --zip` wrote."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == ZIP_COMMENT
    except (OSError, zipfile.BadZipFile):
        return False
