import os
import sys
from unittest.mock import Mock

import pytest

from explorer.core.errors import ExplorerError
from explorer.storage.atomic import require_writable, write_atomically

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@posix
def test_replacing_keeps_links_and_permissions_and_leaves_no_draft(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)
    assert link.is_symlink()
    assert sorted(tmp_path.iterdir()) == [link, real]


@posix
def test_a_write_that_runs_out_of_room_leaves_the_earlier_file(tmp_path):
    import resource

    path = tmp_path / "project.json"
    path.write_bytes(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(ExplorerError, match=r"Cannot save .*project\.json: .*elsewhere"):
            write_atomically(path, bytes(5000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@posix
def test_a_read_only_folder_leaves_the_earlier_file(tmp_path):
    folder = tmp_path / "locked"
    folder.mkdir()
    (folder / "project.json").write_bytes(b"old")
    folder.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or 65534)  # Permissions do not bind root.
    try:
        with pytest.raises(ExplorerError, match="read-only"):
            write_atomically(folder / "project.json", b"new")
    finally:
        os.seteuid(user)
        folder.chmod(0o755)
    assert (folder / "project.json").read_bytes() == b"old"


@pytest.mark.parametrize(("name", "cause"), [(".", "is a folder"), ("no/file", "does not exist")])
def test_impossible_places_are_refused_early_and_late(tmp_path, name, cause):
    with pytest.raises(ExplorerError, match=cause):
        require_writable(tmp_path / name)
    with pytest.raises(ExplorerError, match=cause):
        write_atomically(tmp_path / name, b"new")


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"new")
    assert os.read(reader, 10) == b"new"
    os.close(reader)
    assert pipe.is_fifo()


def test_a_file_that_excel_holds_is_not_called_read_only(tmp_path, monkeypatch):
    path = tmp_path / "table.csv"
    path.write_bytes(b"old")
    with path.open("rb"):
        if sys.platform != "win32":  # Answer as Windows does.
            refusal = PermissionError(13, "The file is being used by another process")
            refusal.winerror = 32
            monkeypatch.setattr(os, "rename", Mock(side_effect=refusal))
        with pytest.raises(ExplorerError, match="such as Excel, has it open; close it"):
            write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
