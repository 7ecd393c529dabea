"""Says which Linux packages Qt lacks, where Qt itself would abort. Imports no Qt."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from explorer.core.errors import ExplorerError

_INSTALLERS = ("apt install", "dnf install", "pacman -S")

# A library, and the package that holds it for each of the installers. The libraries are those
# that `readelf -d` lists for the Qt in PySide6's wheels.
_Packages = dict[str, tuple[str, str, str]]
_FOR_WIDGETS: _Packages = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libX11", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "libzstd", "zstd"),
}
_FOR_XCB: _Packages = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": (
        "libxcb-render-util0",
        "xcb-util-renderutil",
        "xcb-util-renderutil",
    ),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxcb.so.1": ("libxcb1", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
_FOR_WAYLAND: _Packages = {
    "libwayland-client.so.0": ("libwayland-client0", "libwayland-client", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor", "wayland"),
}
_PLATFORMS = {
    "xcb": ("libQt6XcbQpa.so.6", _FOR_XCB),
    "wayland": ("libQt6WaylandClient.so.6", _FOR_WAYLAND),
}


def require_qt_libraries() -> None:
    """Raise ExplorerError unless Qt can open a window here. Call it before importing PySide6."""
    if sys.platform != "linux":
        return
    for_widgets = _missing("libQt6Widgets.so.6", _FOR_WIDGETS)
    platforms = _platforms()
    # Qt tries each platform in turn, so one that works is enough.
    for_platforms = [
        _missing(*_PLATFORMS[name]) if name in _PLATFORMS else {} for name in platforms
    ]
    if missing := for_widgets | min(for_platforms, key=len):
        raise ExplorerError(_advice(missing))
    if not any(
        _has_display(name)
        for name, lacks in zip(platforms, for_platforms, strict=True)
        if not lacks
    ):
        raise ExplorerError(
            "There is no display to open a window on: start Token Explorer from a desktop, "
            "or use its train, encode and decode commands, which need none."
        )


def _platforms() -> list[str]:
    """The platform plugins that Qt is about to try."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        names = [entry.partition(":")[0].lower() for entry in chosen.split(";")]
        return ["wayland" if name.startswith("wayland") else name for name in names]
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return ["wayland", "xcb"]
    return ["xcb"]


def _missing(qt_library: str, packages: _Packages) -> _Packages:
    """The packages that keep one of Qt's libraries from loading.

    Qt's own library is asked first, because releases differ in what they need. A Qt that is not
    from a wheel came through a package manager, along with what it needs.
    """
    spec = find_spec("PySide6")
    if spec is None or spec.origin is None:
        return {}
    path = Path(spec.origin).parent / "Qt" / "lib" / qt_library
    if not path.exists() or _loads(str(path)):
        return {}
    return {library: names for library, names in packages.items() if not _loads(library)}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_display(platform: str) -> bool:
    if platform == "wayland":
        folder = Path(os.environ.get("XDG_RUNTIME_DIR", ""))
        socket = folder / (os.environ.get("WAYLAND_DISPLAY") or "wayland-0")
        return "WAYLAND_SOCKET" in os.environ or socket.exists()
    if platform == "xcb":
        return bool(os.environ.get("DISPLAY")) and _x_server_answers()
    return True


def _x_server_answers() -> bool:
    """DISPLAY can outlive its server, as after a dropped ssh connection."""
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True  # This Qt finds its libraries elsewhere; let it try.
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, and would refuse Qt meanwhile.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _advice(missing: _Packages) -> str:
    commands = "\n".join(
        f"  sudo {installer} {' '.join(sorted({names[index] for names in missing.values()}))}"
        for index, installer in enumerate(_INSTALLERS)
    )
    return (
        f"The window needs {', '.join(missing)}, which this system cannot load; "
        f"run the line for Debian or Ubuntu, for Fedora, or for Arch:\n{commands}"
    )
