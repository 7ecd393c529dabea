"""Text draws in the app's own fonts, and no script shows as boxes."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontInfo, QImage, QPainter, QTextLayout

from explorer.ui.headless.scripted import ScriptedWindow
from explorer.ui.headless.self_test.check import Check, expect
from explorer.ui.theme.theme import MONO_FAMILY, UI_FAMILY, theme

SAMPLES = {
    "emoji": "🙂🍎🥖",
    "Chinese": "你好这個",
    "Japanese": "ひらがなカタカナ",
    "Korean": "안녕하세요",
    "Devanagari": "नमस्ते",
    "Arabic": "مرحبا",
    "Hebrew": "שלום",
    "Thai": "สวัสดี",
    "Myanmar": "မင်္ဂလာပါ",
    "Ethiopic": "ሰላም",
}
_MISSING_GLYPH = 0


def draws(text: str, font: QFont) -> bool:
    """Whether each character has a glyph, and the glyphs leave ink."""
    layout = QTextLayout(text, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    if any(_MISSING_GLYPH in run.glyphIndexes() for run in layout.glyphRuns()):
        return False
    blank = QImage(400, 100, QImage.Format.Format_RGB32)
    blank.fill(Qt.GlobalColor.white)
    image = blank.copy()
    with QPainter(image) as painter:
        layout.draw(painter, QPointF(10, 10))
    return image != blank


def _own_fonts(_: ScriptedWindow) -> None:
    expect(QFontInfo(theme().font()).family(), UI_FAMILY)
    expect(QFontInfo(theme().mono()).family(), MONO_FAMILY)


def _every_script_draws(_: ScriptedWindow) -> None:
    fonts = theme().font(), theme().font(bold=True), theme().mono()
    undrawn = [name for name, text in SAMPLES.items() if not all(draws(text, f) for f in fonts)]
    expect(undrawn, [])


CHECKS = (
    Check("the app's fonts load", _own_fonts),
    Check(f"draws {', '.join(SAMPLES)}", _every_script_draws, standalone_only=True),
)
