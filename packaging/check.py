"""Unpacks an archive away from the checkout and uses it, as harshly as a workshop might.

python packaging/check.py ARCHIVE [--screenshot F.png]
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from bare_linux import bare_machine, require_only_host_libraries
from project import NAME, TITLE, BuildError

_SAMPLE = "🙂🍎 你好 こんにちは 안녕하세요\nनमस्ते مرحبا สวัสดี မင်္ဂလာပါ ሰላም"


def unpack(archive: Path, target: Path) -> Path:
    """The folder that holds the app and its papers."""
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    if f"{digest}  {archive.name}" not in archive.with_name("SHA256SUMS").read_text("utf-8"):
        raise BuildError(f"{archive.name} does not match SHA256SUMS; build it again.")
    if archive.suffix == ".dmg":
        with tempfile.TemporaryDirectory() as disk:
            attach = ["hdiutil", "attach", "-readonly", "-nobrowse", "-mountpoint"]
            subprocess.run([*attach, disk, archive], check=True)
            try:
                copy_disk(Path(disk), target)
            finally:
                subprocess.run(["hdiutil", "detach", "-force", disk], check=True)
        return target
    shutil.unpack_archive(archive, target)
    return target if archive.suffix == ".zip" else next(target.iterdir())


def copy_disk(disk: Path, target: Path) -> None:
    """Without the system's hidden files at the top. Deeper down, they are the app's own."""

    def hidden(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name.startswith(".") and Path(folder) == disk]

    shutil.copytree(disk, target, symlinks=True, ignore=hidden)


def programs(folder: Path) -> list[Path]:
    """The one for the command line comes first."""
    if sys.platform == "win32":
        return [folder / f"{NAME}.exe", folder / f"{TITLE}.exe"]
    if sys.platform == "darwin":
        return [folder / f"{TITLE}.app" / "Contents" / "MacOS" / NAME]
    return [folder / NAME]


def use(folder: Path, desk: Path, conditions: dict[str, Any]) -> None:
    def run(program: Path, *arguments: str) -> str:
        done = subprocess.run(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            cwd=desk,
            timeout=600,
            check=False,
            **conditions,
        )
        output: str = done.stdout.decode("utf-8")
        if done.returncode:
            raise BuildError(f"{output}{program.name} {arguments[0]} exited {done.returncode}.")
        return output

    for program in programs(folder):
        print(f"{program.name} self-test\n{run(program, 'self-test')}", flush=True)
    command = programs(folder)[0]
    run(command, "train", "--preset", "mixed-scripts", "--out", "modèle 今.json")
    tokens = run(command, "encode", "--tokenizer", "modèle 今.json", "--json", _SAMPLE)
    ids = [str(number) for number in json.loads(tokens)["ids"]]
    decoded = run(command, "decode", "--tokenizer", "modèle 今.json", *ids)
    if decoded.removesuffix("\n") != _SAMPLE:
        raise BuildError(f"{_SAMPLE!a} came back from the command line as {decoded!a}.")
    run(command, "screenshot", "--preset", "mixed-scripts", "--text", _SAMPLE, "--out", "shot.png")


def check(archive: Path, scratch: Path, screenshot: Path | None) -> None:
    folder = unpack(archive, scratch / "Atelier d’été")
    for paper in ("Start here.txt", "Licences/00-Contents.txt"):
        if not (folder / paper).is_file():
            raise BuildError(f"{archive.name} lacks {paper}.")
    desk = scratch / "desk"
    desk.mkdir()
    before = _listing(folder)
    with ExitStack() as stack:
        if sys.platform == "linux":
            require_only_host_libraries(folder)
            conditions = stack.enter_context(bare_machine(scratch, folder, desk))
        else:
            # Without the build machine's certificate settings, as an attendee has none.
            plain = {k: v for k, v in os.environ.items() if not k.startswith("SSL_CERT_")}
            conditions = {"env": plain | {"TOKEN_EXPLORER_HOME": str(scratch / "home")}}
        use(folder, desk, conditions)
    if changed := before ^ _listing(folder):
        raise BuildError(f"The app wrote to its own folder: {min(changed)[0]}.")
    if screenshot:
        shutil.copyfile(desk / "shot.png", screenshot)


def _listing(folder: Path) -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--screenshot", type=Path, help="keep a picture of text in many scripts")
    options = parser.parse_args()
    # On Linux the app may run as another user, who cannot enter a private TMPDIR.
    with tempfile.TemporaryDirectory(dir="/tmp" if sys.platform == "linux" else None) as scratch:
        try:
            check(options.archive, Path(scratch), options.screenshot)
        except BuildError as error:
            sys.exit(str(error))
    print(f"{options.archive.name} works.")


if __name__ == "__main__":
    main()
