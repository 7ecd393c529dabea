"""Real processes, killed while they write."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from explorer.storage.atomic import write_atomically
from explorer.storage.scratch import remove_abandoned

SLOW_DISK = """
import os, pathlib, sys
from explorer.storage.atomic import write_atomically
os.fsync = lambda _: sys.stdin.read()
write_atomically(pathlib.Path(sys.argv[1]), b"new")
"""


@contextmanager
def killed_while_writing(folder, *arguments):
    command, root = [sys.executable, *map(str, arguments)], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE) as process:
        try:
            while not (found := list(folder.glob(".*.tmp"))):
                assert process.poll() is None
                time.sleep(0.01)
            yield found[0]
        finally:
            process.kill()


def test_a_killed_save_is_cleared_by_a_save_anywhere_and_a_living_one_is_not(
    tmp_path, user_folders
):
    path = tmp_path / "project.json"
    path.write_bytes(b"old")
    with killed_while_writing(tmp_path, "-c", SLOW_DISK, path) as scratch:
        remove_abandoned()
        assert scratch.exists()
    write_atomically(user_folders / "elsewhere", b"")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
    assert list((user_folders / "cache" / "writing").iterdir()) == []


def test_a_killed_download_is_cleared(mirror, user_folders):
    mirror.manner, catalog = "stalling", user_folders / "cache" / "catalog"
    with killed_while_writing(catalog, "-m", "explorer", "fetch", "cl100k_base") as scratch:
        pass
    assert scratch.exists()
    remove_abandoned()
    assert list(catalog.iterdir()) == []


def test_one_without_a_note_goes_when_it_is_old_and_other_files_never(tmp_path):
    old, fresh, other = (tmp_path / f".{key}.tmp" for key in ("a" * 16, "b" * 16, "theirs"))
    for path in (old, fresh, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (1e9, 1e9))
    write_atomically(tmp_path / "new", b"")
    assert sorted(tmp_path.glob(".*")) == [fresh, other]
