# PyInstaller's recipe. build.py runs it, with the folder that it has prepared as the argument.
import gc
import json
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

from contents import excluded_modules, is_wanted, own_modules
from macos import INFO_PLIST
from project import HERE, NAME, ROOT, TITLE, VERSION
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

gc.disable()  # The collector would walk the whole module graph again and again.
work = Path(sys.argv[1])
icon = str(ROOT / "resources" / "icons" / "icon.png")

found = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(ROOT)],
    hookspath=[str(HERE / "hooks")],
    datas=[
        (str(work / "resources"), "explorer/_resources"),
        *collect_data_files("chardet", include_py_files=True),  # Also of its compiled modules.
    ],
    hiddenimports=[
        *own_modules(),
        *collect_submodules("chardet"),  # Compiled, so its imports cannot be read.
        "ijson.backends.python",
        *(["certifi"] if sys.platform == "linux" else []),
        "ssl",
    ],
    excludes=excluded_modules(),
    module_collection_mode={
        "explorer": "pyz+py",  # The app shows some of its own source.
        "chardet": "py",  # Outside the program, so that it can be replaced, as the LGPL asks.
    },
)
binaries = [entry for entry in found.binaries if is_wanted(entry[0])]
datas = [entry for entry in found.datas if is_wanted(entry[0])]
sources = {
    source
    for _, source, kind in (*found.pure, *binaries, *datas)
    if kind != "SYMLINK" and source not in (None, "-")
}
(work / "sources.json").write_text(json.dumps(sorted(sources)))
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


def version_information(name):
    from PyInstaller.utils.win32 import versioninfo as info
    from packaging.version import Version

    numbers = (*Version(VERSION).release, 0, 0, 0)[:4]
    fields = {
        "FileDescription": TITLE,
        "FileVersion": VERSION,
        "InternalName": NAME,
        "LegalCopyright": "Free software under the MIT licence",
        "OriginalFilename": f"{name}.exe",
        "ProductName": TITLE,
        "ProductVersion": VERSION,
    }
    # 0409 is English, and 04B0 (1200) is Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])]),
        ],
    )


if sys.platform == "win32":
    programs = [
        program(name, console=console, icon=icon, version=version_information(name))
        for name, console in ((TITLE, False), (NAME, True))
    ]
else:
    programs = [program(NAME, console=sys.platform != "darwin")]

folder = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=icon,
        version=VERSION,
        bundle_identifier="app.token-explorer",
        info_plist=INFO_PLIST,
    )
