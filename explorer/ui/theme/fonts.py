"""Hands Qt the fonts that ship with the app."""

import sys

from PySide6.QtGui import QFontDatabase

from explorer.storage.resources import resource_path

_EMOJI_FILE = "NotoColorEmoji.ttf"
_SYSTEM_EMOJI = {"win32": "Segoe UI Emoji", "darwin": "Apple Color Emoji"}


def load_fonts() -> None:
    """Only the standalone app has fonts/fallback, for the scripts that a machine may lack."""
    for path in sorted(resource_path("fonts").rglob("*.[ot]t[fc]")):
        if path.name != _EMOJI_FILE:
            QFontDatabase.addApplicationFont(str(path))
        elif not _has_system_emoji():
            for family in QFontDatabase.applicationFontFamilies(
                QFontDatabase.addApplicationFont(str(path))
            ):
                QFontDatabase.addApplicationEmojiFontFamily(family)


def _has_system_emoji() -> bool:
    """Windows and macOS may draw Noto's colour bitmaps blank, so their own font is preferred."""
    return sys.platform in _SYSTEM_EMOJI and QFontDatabase.hasFamily(_SYSTEM_EMOJI[sys.platform])
