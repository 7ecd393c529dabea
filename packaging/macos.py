"""What the macOS app declares of itself, and whether its libraries bear that out."""

from collections.abc import Iterator
from pathlib import Path

from packaging.version import Version

OLDEST_MACOS = Version("12.0")

INFO_PLIST = {
    "LSMinimumSystemVersion": str(OLDEST_MACOS),
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    # The Dock takes only the kinds declared here, and any file or folder may be a corpus.
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Corpus, project, lesson or tokenizer",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",  # Files stay with the apps that own them.
            "LSItemContentTypes": ["public.data", "public.folder"],
        }
    ],
}


def too_new(folder: Path) -> dict[str, Version]:
    """The programs and libraries that were built for a later macOS than is declared."""
    return {
        path.name: needed
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.is_symlink()
        for needed in _built_for(path)
        if needed > OLDEST_MACOS
    }


def _built_for(path: Path) -> Iterator[Version]:
    """One for each processor. A wheel's tag is no guide: it may claim an older macOS."""
    from macholib.mach_o import LC_BUILD_VERSION, LC_VERSION_MIN_MACOSX
    from macholib.MachO import MachO
    from macholib.util import is_platform_file

    if not is_platform_file(str(path)):
        return
    for header in MachO(str(path), allow_unknown_load_commands=True).headers:
        for load, command, _ in header.commands:
            if load.cmd in (LC_BUILD_VERSION, LC_VERSION_MIN_MACOSX):
                packed = int(command.minos if load.cmd == LC_BUILD_VERSION else command.version)
                yield Version(f"{packed >> 16}.{packed >> 8 & 0xFF}")
