import plistlib
import struct

import pytest
from archives import start_here
from macos import INFO_PLIST, OLDEST_MACOS, too_new
from packaging.version import Version
from project import ROOT


def library(command):
    """A 64-bit Mach-O library with one load command."""
    return struct.pack("<8I", 0xFEEDFACF, 0x0100000C, 0, 6, 1, len(command), 0, 0) + command


def build_version(major, minor):
    return struct.pack("<6I", 0x32, 24, 1, major << 16 | minor << 8, 26 << 16, 0)


def version_min(major, minor):
    return struct.pack("<4I", 0x24, 16, major << 16 | minor << 8, 26 << 16)


def test_a_library_for_a_later_macos_is_named(tmp_path):
    pytest.importorskip("macholib")
    oldest = OLDEST_MACOS.major
    (tmp_path / ".dylibs").mkdir()
    (tmp_path / ".dylibs" / "QtCore").write_bytes(library(build_version(oldest + 2, 4)))
    (tmp_path / "just.so").write_bytes(library(version_min(oldest, 1)))
    (tmp_path / "fits.so").write_bytes(library(build_version(oldest, 0)))
    (tmp_path / "old.so").write_bytes(library(version_min(10, 9)))
    (tmp_path / "notes.txt").write_text("no library")
    (tmp_path / "empty").touch()
    assert too_new(tmp_path) == {
        "QtCore": Version(f"{oldest + 2}.4"),
        "just.so": Version(f"{oldest}.1"),
    }


def test_the_oldest_macos_is_the_same_wherever_it_is_stated():
    major = OLDEST_MACOS.major
    assert f"macOS {major} " in start_here("macos")
    assert f"macOS {major} or later" in (ROOT / "docs/workshops.md").read_text("utf-8")
    for name in (".github/workflows/release.yml", "docs/development.md"):
        assert f"macosx_{major}_0_" in (ROOT / name).read_text("utf-8")


def test_the_dock_takes_any_file_or_folder_without_the_app_claiming_it():
    (kind,) = plistlib.loads(plistlib.dumps(INFO_PLIST))["CFBundleDocumentTypes"]
    assert kind["LSItemContentTypes"] == ["public.data", "public.folder"]
    assert kind["LSHandlerRank"] == "Alternate"
