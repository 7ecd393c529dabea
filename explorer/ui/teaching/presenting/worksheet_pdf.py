"""The worksheet on paper: black on white, whatever the theme."""

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QSizeF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QWidget

from explorer.learning.games.worksheet import Worksheet, make_worksheet
from explorer.learning.games.worksheet_html import worksheet_html
from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.ui.theme.theme import MONO_FAMILY, theme
from explorer.ui.widgets.pictures.destination import choose_destination, save_export

_DOTS_AN_INCH = 96
_MARGIN_MM = 14
_BODY_PIXELS = 12
_STYLE = f"""
h1 {{ font-size: 20px; margin: 0 0 6px 0; }}
h2 {{ font-size: 14px; margin: 10px 0 2px 0; }}
p {{ margin: 2px 0 5px 0; }}
table {{ border-collapse: collapse; border-color: #888; border-style: solid; }}
th {{ background-color: #eee; padding: 2px 5px; font-size: 11px; }}
td {{ padding: 5px 5px; }}
.symbols {{ font-family: "{MONO_FAMILY}"; }}
.answer {{ font-weight: 600; }}
"""


def worksheet_pdf(sheet: Worksheet) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(f"Worksheet: {sheet.trace.name}")
    writer.setCreator("Token Explorer")
    writer.setResolution(_DOTS_AN_INCH)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    font = theme().font()
    font.clearFeatures()  # The PDF would spell the alternative l and I with private characters.
    font.setPixelSize(_BODY_PIXELS)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setDefaultFont(font)
    document.setDefaultStyleSheet(_STYLE)
    document.setHtml(worksheet_html(sheet))
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    document.print_(writer)
    return bytes(buffer.data().data())


def export_worksheet(window: QWidget, session: Session) -> None:
    def offer(sheet: Worksheet) -> None:
        content = worksheet_pdf(sheet)
        name = f"worksheet {sheet.trace.name}"
        choose_destination(window, name, "pdf", lambda path: save_export(session, path, content))

    run, sample = session.run, session.document.own_text
    job = Job(session)
    job.failed.connect(session.problem)
    job.run(lambda: make_worksheet(run, sample), offer)
    job.busy_changed.connect(job.deleteLater)
