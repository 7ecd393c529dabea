"""Says where the selected piece or token came from, and offers to go there."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QSizePolicy, QWidget

from explorer.analysis.explain.explainers import explainer_for
from explorer.core.text.labels import shortened, standalone
from explorer.state.session import Session
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.text import (
    ElidedLabel,
    PlainLabel,
    in_reading_order,
    make_button,
    plain_tooltip,
)
from explorer.ui.widgets.tiles.tile import (
    TileStyle,
    paint_tile,
    shorten,
    tile_height,
    tile_style,
    tile_width,
)
from explorer.ui.workspaces.train.kinds import views_of

_LONGEST_TILE = 7


class _Tile(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown = "", TileStyle.BASE, 0
        theme().changed.connect(self._resize)

    def show_piece(self, label: str, style: TileStyle, piece: int) -> None:
        self._shown = shorten(label, _LONGEST_TILE), style, piece
        self.setAccessibleName(label)
        self._resize()

    def paintEvent(self, event: QPaintEvent) -> None:
        label, style, piece = self._shown
        with QPainter(self) as painter:
            paint_tile(painter, QRectF(self.rect()), label, theme().mono(16), style, piece)

    def _resize(self) -> None:
        font = theme().mono(16)
        self.setFixedSize(
            max(tile_width(self._shown[0], font), tile_height(font)), tile_height(font)
        )
        self.update()


class Inspector(Card):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__("", parent)
        self._session = session
        self._step: int | None = None
        self._sentences: list[str] = []
        self.tile = _Tile()
        self.explanation = PlainLabel(wrap=True)
        self.apart = PlainLabel("", "muted", wrap=True)
        self.link = make_button("", "link")
        self.status = ElidedLabel("", "muted")
        self._lay_out()
        self.link.clicked.connect(self._go_to_step)
        session.document.selection_changed.connect(self._explain)
        session.training.replaced.connect(self._explain)
        session.training.advanced.connect(self._on_advanced)
        session.playhead.moved.connect(self._show_status)
        session.encoder.changed.connect(self._show_boundary)
        theme().changed.connect(self._scale)
        self._explain()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_boundary()

    def _lay_out(self) -> None:
        top = Qt.AlignmentFlag.AlignTop
        self.explanation.setAlignment(
            top | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute
        )
        self.explanation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.explanation.setMinimumWidth(1)
        content = QWidget()
        self._row = QHBoxLayout()
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.addWidget(self.tile, 0, top)
        self._row.addWidget(self.explanation, 1)
        self.apart.setMinimumWidth(1)
        content.setLayout(column(self._row, self.apart, None, gap=2))
        self._scroller = QScrollArea()
        self._scroller.setProperty("variant", "bare")
        self._scroller.setAccessibleName("Explanation")
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroller.setWidgetResizable(True)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(content)
        content.setAutoFillBackground(False)
        self.link.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        footer = QHBoxLayout()
        footer.addWidget(self.link)
        footer.addStretch()
        footer.addWidget(self.status)
        self.body.addWidget(self._scroller, 1)
        self.body.addLayout(footer)
        self._scale()

    def _scale(self) -> None:
        self._row.setSpacing(theme().px(10))
        self.body.setSpacing(0)
        self._scroller.setMinimumHeight(theme().px(38))

    def _explain(self) -> None:
        session = self._session
        selection, run = session.document.selection, session.run
        self.tile.setVisible(selection is not None)
        self.explanation.set_role("muted" if selection is None else "body")
        if selection is None:
            self._step = None
            self.set_title("Why this token?")
            self.set_note("")
            self.explanation.setText(views_of(run).invitation)
        else:
            piece, span = selection
            label = standalone(run.label(piece))
            offsets = session.encoder.encoding.offsets
            self._sentences, self._step = views_of(run).origin(run, piece, offsets, span)
            self.set_title(f"Why {shortened(label, 16)}?")
            self.set_note(f"{'piece' if span is None else 'token'} · id {piece}")
            self.tile.show_piece(label, tile_style(run.model, piece), piece)
            self.link.setText(f"Go to {run.unit} {self._step:,}" if self._step else "")
        self.link.setVisible(self._step is not None)
        self._show_status()
        self._show_boundary()

    def _show_boundary(self) -> None:
        """Why the selected token stays apart from a neighbour, one in its own word if any."""
        encoder, line, sentence = self._session.encoder, "", ""
        position = self._selected_token() if self.isVisible() else None
        if position is not None and len(encoder.encoding) > 1:
            word_of = encoder.encoding.word_of
            sides = [i for i in (position - 1, position) if 0 <= i < len(encoder.encoding) - 1]
            after = min(sides, key=lambda after: word_of(after) != word_of(after + 1))
            explainer = explainer_for(encoder.tokenizer, encoder.encoding)
            boundary = explainer.boundary(after)
            pair = f"{explainer.name(boundary.left)} | {explainer.name(boundary.right)}"
            line, sentence = f"{pair} stays apart: {boundary.brief}.", boundary.sentence
        self.apart.setText(in_reading_order(line))
        self.apart.setToolTip(plain_tooltip(in_reading_order(sentence)))
        self.apart.setVisible(bool(line))
        self._scroller.setAccessibleDescription(f"{self.explanation.text()}\n{sentence}".strip())

    def _selected_token(self) -> int | None:
        """Its position, if it is still a token of the text at this step."""
        selection, encoding = self._session.document.selection, self._session.encoder.encoding
        if selection is None or selection.span is None:
            return None
        start, end = selection.span
        same = (encoding.byte_starts == start) & (encoding.byte_ends == end)
        positions = np.flatnonzero(same & (encoding.id_array == selection.piece))
        return int(positions[0]) if len(positions) else None

    def _on_advanced(self) -> None:
        """A base symbol that no merge had used may have been used since."""
        if self._step is None and self._session.document.selection is not None:
            self._explain()
        elif self._session.run.stop is not None:
            self._show_boundary()

    def _show_status(self) -> None:
        run, playhead = self._session.run, self._session.playhead
        selection, views, absent = self._session.document.selection, views_of(run), False
        if selection is not None:
            standing = views.standing(run, selection.piece, playhead.merge, playhead.step)
            self.explanation.setText("\n".join([*standing, *self._sentences]))
            absent = selection.piece not in run.model.ids_at(playhead.step)
        self.status.setText(views.absent if absent else "")
        self.status.setVisible(bool(self.status.text()))

    def _go_to_step(self) -> None:
        if self._step is not None:
            self._session.playhead.seek(self._step)
