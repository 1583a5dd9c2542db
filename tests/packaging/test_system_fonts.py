"""Tests for the archive of the fonts that replace a desktop's system fonts."""

from pathlib import PurePosixPath

from inputframe_web import archives
from inputframe_web.packages.system_fonts import pack_system_fonts


def test_a_rebuild_reuses_the_archive_without_reading_a_tarball(create_game, monkeypatch):
    files = {"main.py": create_game({"main.py": "SysFont('arial', 20)"}) / "main.py"}
    archive = pack_system_fonts(files)
    assert archive
    names = {PurePosixPath(name).name for name in archives.unpack_archive(archive)}
    assert names == {"index.json", "Arimo-regular.ttf", "Arimo-bold.ttf", "Arimo-LICENSE.txt"}
    monkeypatch.delattr(archives, "read_tar")

    assert pack_system_fonts(files) == archive
