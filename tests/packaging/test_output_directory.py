import pytest

from inputframe_web.errors import BuildError
from inputframe_web.layout import MANIFEST
from inputframe_web.site.output_directory import read_site, write_site


def list_paths(directory):
    return {path.relative_to(directory).as_posix() for path in directory.rglob("*")} - {MANIFEST}


def test_a_directory_with_other_files_is_rejected_and_unchanged(tmp_path):
    (tmp_path / "index.html").write_text("my home page")

    with pytest.raises(BuildError, match="did not create"):
        write_site({"index.html": b"game"}, tmp_path)

    assert [path.read_text() for path in tmp_path.iterdir()] == ["my home page"]


def test_a_rebuild_removes_stale_files_and_preserves_user_files(tmp_path):
    write_site({"index.html": b"1", "old/page/a.js": b""}, tmp_path)
    (tmp_path / "CNAME").write_text("example.org")

    write_site({"index.html": b"2", "new.bin": b""}, tmp_path)

    assert list_paths(tmp_path) == {"index.html", "new.bin", "CNAME"}
    assert read_site(tmp_path) == {"index.html": b"2", "new.bin": b""}


def test_an_edited_manifest_cannot_delete_files_outside_the_site(tmp_path):
    (tmp_path / "diary.txt").write_text("keep")
    write_site({"index.html": b""}, tmp_path / "site")
    (tmp_path / "site" / MANIFEST).write_text(f"../diary.txt\n{tmp_path / 'diary.txt'}\n\n")

    write_site({"index.html": b""}, tmp_path / "site")

    assert (tmp_path / "diary.txt").exists()


def test_a_failed_write_preserves_the_old_site_and_the_next_cleans_up(tmp_path):
    write_site({"index.html": b"1", "one.bin": b""}, tmp_path)
    with pytest.raises(TypeError):
        write_site({"index.html": b"2", "two.bin": b"", "unwritable.bin": None}, tmp_path)
    assert (tmp_path / "index.html").read_bytes() == b"1"
    assert (tmp_path / "one.bin").exists()

    write_site({"index.html": b"3"}, tmp_path)

    assert list_paths(tmp_path) == {"index.html"}
