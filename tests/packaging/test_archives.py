import os
import tarfile

import pytest
from archives import pack_tar, pack_zip, start_here
from check import copy_disk, unpack
from kit import write_sums
from large_fonts import copy_fonts
from project import VERSION, BuildError


@pytest.fixture
def app(tmp_path):
    folder = tmp_path / "app"
    folder.mkdir()
    (folder / "Start here.txt").write_text("café", "utf-8")
    (folder / "Start here.txt").chmod(0o600)
    return folder


@pytest.mark.parametrize(("pack", "name"), [(pack_tar, "a.tar.xz"), (pack_zip, "a.zip")])
def test_an_archive_unpacks_until_it_is_changed(app, tmp_path, pack, name):
    archive = tmp_path / name
    pack(app, archive, quick=True)
    write_sums(tmp_path, [archive])
    assert (unpack(archive, tmp_path / "out") / "Start here.txt").read_text("utf-8") == "café"
    archive.write_bytes(archive.read_bytes()[:-1])
    with pytest.raises(BuildError, match="does not match"):
        unpack(archive, tmp_path / "again")


def test_a_disk_keeps_the_hidden_files_of_the_app_but_not_of_the_system(app, tmp_path):
    (app / ".fseventsd").mkdir()
    (app / "PIL" / "__dot__dylibs").mkdir(parents=True)
    (app / "PIL" / "__dot__dylibs" / "libjpeg.dylib").write_text("library")
    (app / "PIL" / ".dylibs").symlink_to("__dot__dylibs")
    copy = tmp_path / "copy"
    copy_disk(app, copy)
    assert sorted(path.name for path in copy.iterdir()) == ["PIL", "Start here.txt"]
    assert (copy / "PIL" / ".dylibs").is_symlink()
    assert (copy / "PIL" / ".dylibs" / "libjpeg.dylib").read_text() == "library"


def test_anyone_can_read_what_was_built_in_private(app, tmp_path):
    pack_tar(app, tmp_path / "a.tar.xz", quick=True)
    with tarfile.open(tmp_path / "a.tar.xz") as packed:
        assert [(member.mode, member.uname) for member in packed] == [(0o755, ""), (0o644, "")]


def test_an_archive_over_the_limit_is_refused(app, tmp_path):
    (app / "noise").write_bytes(os.urandom(5000))
    with pytest.raises(BuildError, match="over the limit of 4,000"):
        pack_tar(app, tmp_path / "a.tar.xz", quick=True, limit=4000)
    assert not (tmp_path / "a.tar.xz").exists()


@pytest.mark.parametrize("system", ["linux", "windows", "macos"])
def test_start_here_fits_a_page(system):
    lines = start_here(system).splitlines()
    assert VERSION in lines[0]
    assert len(lines) <= 50
    assert max(map(len, lines)) <= 80


def test_missing_fonts_are_named(tmp_path):
    with pytest.raises(BuildError, match=r"NotoColorEmoji.*--fonts DIR"):
        copy_fonts(tmp_path / "out", tmp_path)
