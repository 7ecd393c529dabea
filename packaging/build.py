"""Builds the standalone app for this system into dist/. See docs/development.md."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

if not all(map(find_spec, ("PyInstaller", "fontTools"))):
    sys.exit('The build tools are not installed; run: pip install ".[package]"')

# The checkout is what gets built, whichever release of it is installed.
sys.path.insert(1, str(Path(__file__).resolve().parents[1]))

from archives import archive_name, lay_out, pack
from kit import gather_resources, write_sums
from licences import bootloader_notice, trace, write_licences
from macos import OLDEST_MACOS, too_new
from pins import not_as_pinned
from project import HERE, NAME, ROOT, TITLE, VERSION, BuildError

from explorer.core.errors import ExplorerError


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--fonts", type=_folder, metavar="DIR", help="take the Noto fonts from here")
    add("--vocabularies", type=_folder, metavar="DIR", help="take published tokenizers from here")
    add("--out", type=Path, default=ROOT / "dist", metavar="DIR", help="default: dist")
    add("--quick", action="store_true", help="pack lightly")
    add("--strict", action="store_true", help="stop at an unpinned package or a missing licence")
    return parser.parse_args()


def _folder(name: str) -> Path:
    if not Path(name).is_dir():
        raise argparse.ArgumentTypeError(f"{name} is not a folder")
    return Path(name).resolve()


def build(options: argparse.Namespace, work: Path) -> Path:
    if unpinned := not_as_pinned():
        _object(
            f"What is installed differs from {', '.join(unpinned)}; "
            "run: pip install -r packaging/requirements.txt",
            options.strict,
        )
    os.environ["TOKEN_EXPLORER_HOME"] = str(work / "home")  # Leave the user's own cache alone.
    notices = gather_resources(work / "resources", options.fonts, options.vocabularies)
    _freeze(work)
    sources = map(Path, json.loads((work / "sources.json").read_text()))
    traced, untraced = trace(path for path in sources if not path.is_relative_to(work))
    if untraced:
        _object(
            f"No licence was found for {', '.join(map(str, untraced[:5]))}; "
            "teach packaging/licences.py where to look.",
            options.strict,
        )
    folder = work / f"{NAME}-{VERSION}"
    lay_out(work / "frozen", folder)
    if sys.platform == "darwin" and (newer := too_new(folder / f"{TITLE}.app")):
        _object(
            f"{', '.join(list(newer)[:5])} need up to macOS {max(newer.values())}, not "
            f"{OLDEST_MACOS}; install the wheels for that as docs/development.md shows.",
            options.strict,
        )
    write_licences(folder / "Licences", [*notices, *traced, bootloader_notice()], untraced)
    packed = work / archive_name()
    pack(folder, packed, options.quick)
    options.out.mkdir(parents=True, exist_ok=True)
    archive = Path(shutil.move(packed, options.out / packed.name))
    write_sums(options.out, filter(Path.is_file, options.out.glob(f"{NAME}-{VERSION}-*")))
    return archive


def _object(sentence: str, strict: bool) -> None:
    if strict:
        raise BuildError(sentence)
    print(f"Warning: {sentence}", file=sys.stderr)


def _freeze(work: Path) -> None:
    command = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", str(HERE / "app.spec")]
    folders = [f"--distpath={work / 'frozen'}", f"--workpath={work / 'analysis'}"]
    environment = os.environ | {"PYINSTALLER_CONFIG_DIR": str(work / "cache")}
    if subprocess.call([*command, *folders, "--", str(work)], cwd=work, env=environment):
        raise BuildError("PyInstaller failed; its message is above.")


def main() -> None:
    options = parse_arguments()
    try:
        with tempfile.TemporaryDirectory() as work:
            archive = build(options, Path(work).resolve())
    except (BuildError, ExplorerError) as error:
        sys.exit(str(error))
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
