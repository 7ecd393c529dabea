"""Traces each bundled file to where it came from, and collects that source's licence."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from project import HERE, ROOT, TITLE, VERSION, BuildError

_TEXTS = HERE / "licence-texts"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_MICROSOFT_RUNTIME = re.compile(r"(vcruntime|msvcp|ucrtbase|api-ms-win).*\.dll", re.IGNORECASE)
_QT_WHEEL = re.compile(r"pyside6|shiboken6", re.IGNORECASE)
_SEE_TEXT = "see its file"


class Notice(NamedTuple):
    name: str
    licence: str
    text: str


Source = tuple[set[Path], Notice]
"""Some of the bundled files, and the licence that covers them."""


def standard_text(licence: str) -> str:
    path = _TEXTS / f"{licence}.txt"
    if not path.is_file():
        raise BuildError(f"There is no text of the licence {licence}; add it as {path}.")
    return _read(path)


def trace(files: Iterable[Path]) -> tuple[list[Notice], list[Path]]:
    """The licences of `files`, and those of the files for which none was found."""
    left = {path.resolve() for path in files}
    notices = [Notice(f"{TITLE} {VERSION}", "MIT", _read(ROOT / "LICENSE"))]
    # An environment may lie inside the checkout or Python's folder, so the order matters.
    for finder in (_wheels, _own, _microsoft, _conda_packages, _python, _debian_packages):
        for owned, notice in list(finder(left)):
            if owned and notice.text:
                left -= owned
                notices.append(notice)
    return list(dict.fromkeys(notices)), sorted(left)


def bootloader_notice() -> Notice:
    """PyInstaller's own start-up code is in the program, though in no list of its files."""
    return _wheel_notice(metadata.distribution("pyinstaller"))


def write_licences(folder: Path, notices: list[Notice], untraced: list[Path]) -> None:
    folder.mkdir()
    lines = [f"{TITLE} {VERSION} holds the following. Each has its licence in this folder.", ""]
    for notice in sorted(notices, key=lambda notice: notice.name.lower()):
        name = re.sub(r"[^\w.+]+", "-", notice.name)
        (folder / f"{name}.txt").write_text(notice.text, "utf-8")
        lines.append(f"{notice.name}: {notice.licence}")
    lines += [f"{path.name}: from the build machine; no licence was found" for path in untraced]
    (folder / "00-Contents.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _joined(paths: Iterable[Path]) -> str:
    return "\n\n".join(f"==== {path.name} ====\n\n{_read(path)}" for path in paths)


def _own(files: set[Path]) -> Iterator[Source]:
    owned = {path for path in files if path.is_relative_to(ROOT / "explorer")}
    yield owned, Notice(f"{TITLE} {VERSION}", "MIT", _read(ROOT / "LICENSE"))


def _wheels(files: set[Path]) -> Iterator[Source]:
    for wheel in metadata.distributions():
        base = Path(str(wheel.locate_file(""))).resolve()
        if owned := files & {base / file for file in wheel.files or []}:
            yield owned, _notice_of(wheel)


def _notice_of(wheel: metadata.Distribution) -> Notice:
    if _QT_WHEEL.match(wheel.name):
        return _qt_notice(wheel)
    return _chardet_notice(wheel) if wheel.name == "chardet" else _wheel_notice(wheel)


def _wheel_notice(wheel: metadata.Distribution) -> Notice:
    paths = [
        Path(file.locate())
        for file in wheel.files or []
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
    ]
    stated = wheel.metadata.get_all("License-Expression") or wheel.metadata.get_all("License")
    licence = stated[0] if stated and len(stated[0]) < 80 else _SEE_TEXT
    return Notice(f"{wheel.name} {wheel.version}", licence, _joined(paths))


def _qt_notice(wheel: metadata.Distribution) -> Notice:
    """Qt's wheels hold no licence text."""
    series = ".".join(wheel.version.split(".")[:2])
    parts = [
        standard_text("Qt").format(version=wheel.version, series=series),
        *map(standard_text, ("LGPL-3.0", "GPL-3.0", "Qt-third-party")),
    ]
    return Notice(f"Qt and PySide6 {wheel.version}", "LGPL-3.0-only", "\n\n".join(parts))


def _chardet_notice(wheel: metadata.Distribution) -> Notice:
    """Its change of licence is disputed, so the terms of the old one are met too."""
    own = _wheel_notice(wheel)
    heading = standard_text("chardet").format(version=wheel.version)
    text = "\n\n".join([heading, own.text, standard_text("LGPL-2.1")])
    return Notice(own.name, f"{own.licence}, or LGPL-2.1-or-later (disputed)", text)


def _microsoft(files: set[Path]) -> Iterator[Source]:
    owned = {path for path in files if _MICROSOFT_RUNTIME.fullmatch(path.name)}
    yield owned, Notice("Microsoft C runtime", "redistributable", standard_text("Microsoft"))


def _python(files: set[Path]) -> Iterator[Source]:
    prefix, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    if prefix == Path("/usr"):  # The system's own Python is traced to its packages.
        return
    owned = {p for p in files if p.is_relative_to(prefix) and "site-packages" not in p.parts}
    text = _joined([*prefix.glob("LICENSE*.txt"), *library.glob("LICENSE*.txt")])
    if text and any(path.name.startswith("libssl") for path in owned):
        text += f"\n\n==== OpenSSL ====\n\n{standard_text('Apache-2.0')}"
    yield owned, Notice(f"Python {platform.python_version()}", "PSF-2.0", text)


def _conda_packages(files: set[Path]) -> Iterator[Source]:
    prefix = Path(sys.base_prefix).resolve()
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(_read(record))
        if owned := files & {prefix / name for name in package["files"]}:
            texts = Path(package.get("extracted_package_dir", ""), "info", "licenses").rglob("*")
            text = _joined(sorted(path for path in texts if path.is_file()))
            name = f"{package['name']} {package['version']}"
            yield owned, Notice(name, package.get("license", _SEE_TEXT), text)


def _debian_packages(files: set[Path]) -> Iterator[Source]:
    if not files or not shutil.which("dpkg-query"):
        return
    # A package may list under /lib what is really in /usr/lib.
    names = {name: path for path in files for name in (str(path), str(path).removeprefix("/usr"))}
    owners: dict[str, set[Path]] = {}
    for line in _dpkg("--search", *names).splitlines():
        package, _, name = line.partition(": ")
        if name in names and " " not in package:
            owners.setdefault(package, set()).add(names[name])
    for package, owned in owners.items():
        name, version = _dpkg("--show", "--showformat=${Package} ${Version}", package).split()
        stated = Path("/usr/share/doc", name, "copyright")
        if stated.exists():
            cited = set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", _read(stated)))
            paths = [stated, *(Path(path) for path in sorted(cited) if Path(path).is_file())]
            source = f"Its source is that of the package {name} {version} of {_system()}."
            yield owned, Notice(name, _SEE_TEXT, f"{source}\n\n{_joined(paths)}")


def _system() -> str:
    return platform.freedesktop_os_release()["PRETTY_NAME"]


def _dpkg(*arguments: str) -> str:
    command = ["dpkg-query", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout
