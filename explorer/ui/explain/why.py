"""The card that explains the selected token, piece or boundary."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from explorer.analysis.explain.explainer import Explainer
from explorer.core.text.labels import shortened, standalone
from explorer.state.bench import Picked, PickedBoundary, PickedPiece, PickedToken
from explorer.state.session import Session
from explorer.ui.explain.boundary import describe_boundary, draw_boundary
from explorer.ui.explain.drawing import Canvas
from explorer.ui.explain.subject import NO_TEXT, Follower, Subject
from explorer.ui.explain.tree import describe_trees, draw_trees
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import ElidedLabel, PlainLabel, in_reading_order, make_button

_TALL = 420


class WhyCard(Card):
    """Where it is tall enough, `context` adds a token's two boundaries, or a boundary's trees."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__("Why this token?", parent)
        self._session = session
        self._step: int | None = None
        self._step_name = ""
        self.explanation = PlainLabel(NO_TEXT, wrap=True)
        self.explanation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        self.explanation.setMinimumWidth(1)
        self.canvas = Canvas("Diagram", largest=22)
        self.link = make_button("", "link")
        self.status = ElidedLabel("", "muted")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.context = PlainLabel("", "muted", wrap=True)
        self.context.setAlignment(self.explanation.alignment())
        self.context.setMinimumWidth(1)
        self.context_canvas = Canvas("Merge trees of the two tokens", largest=19)
        content = QWidget()
        content.setLayout(
            column(
                self.explanation, (self.canvas, 1), self.context, (self.context_canvas, 1), gap=4
            )
        )
        self._scroller = QScrollArea()
        self._scroller.setProperty("variant", "bare")
        self._scroller.setAccessibleName("Explanation")
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroller.setWidgetResizable(True)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(content)
        content.setAutoFillBackground(False)
        footer = row(self.link, (self.status, 1))
        self.body.addLayout(column((self._scroller, 1), footer, gap=0))
        self.link.clicked.connect(self._go_to_step)
        Follower(session, self, self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._reveal_context()

    def _reveal_context(self) -> None:
        tall = self.height() >= theme().px(_TALL)
        self.context.setVisible(tall and bool(self.context.text()))
        self.context_canvas.setVisible(tall and bool(self.context_canvas.accessibleDescription()))

    def _show_context(self, explainer: Explainer, picked: Picked | None) -> None:
        tokenizer, lines, trees = explainer.tokenizer, [], []
        if isinstance(picked, PickedToken):
            for side, after in (("left", picked.position - 1), ("right", picked.position)):
                if 0 <= after < len(explainer.encoding) - 1:
                    lines.append(f"On its {side}: {explainer.boundary(after).sentence}")
        elif isinstance(picked, PickedBoundary):
            left, right = map(explainer.token_tree, (picked.after, picked.after + 1))
            if left and right and (left.parts or right.parts):
                lines = ["How the two tokens were made, with each merge's rank:"]
                trees = [left, right.moved(left.end - right.start)]
        self.context.setText(in_reading_order("\n\n".join(lines)))
        self.context_canvas.show_drawing(
            (lambda drawing: draw_trees(drawing, tokenizer, trees)) if trees else None,
            describe_trees(tokenizer, trees),
        )
        self._reveal_context()

    def _show(self, subject: Subject) -> None:
        explainer, picked, _ = subject
        self._step_name = explainer.step_name
        self._show_context(explainer, picked)
        unpicked = picked is not None and self._session.bench.selection is None
        self.status.setText("Click any token or boundary" if unpicked else "")
        if isinstance(picked, PickedBoundary):
            self._show_boundary(explainer, picked.after)
        elif isinstance(picked, PickedToken):
            self._show_piece(explainer, explainer.id_at(picked.position), picked.position)
        elif isinstance(picked, PickedPiece):
            self._show_piece(explainer, picked.piece, None)
        else:
            self.canvas.show_drawing(None, "")
            self._say("Why this token?", "", NO_TEXT, None)

    def _show_boundary(self, explainer: Explainer, after: int) -> None:
        tokenizer, boundary = explainer.tokenizer, explainer.boundary(after)
        self._say("Why did it split here?", "boundary", boundary.sentence, boundary.step)
        self.canvas.show_drawing(
            lambda drawing: draw_boundary(drawing, tokenizer, boundary),
            describe_boundary(tokenizer, boundary),
        )

    def _show_piece(self, explainer: Explainer, piece: int, position: int | None) -> None:
        tokenizer = explainer.tokenizer
        sentences, step = explainer.origin(self._session.run, piece, position)
        tree = explainer.piece_tree(piece) if position is None else explainer.token_tree(position)
        if tree is None:
            sentences.append("It is too long to draw.")
            self.canvas.show_drawing(None, "")
        else:
            if position is not None and tree.parts and not tree.rank:
                sentences.append("Here it was found by looking the whole word up, not by merging.")
            self.canvas.show_drawing(
                lambda drawing: draw_trees(drawing, tokenizer, [tree]),
                describe_trees(tokenizer, [tree]),
            )
        if absence := explainer.absence(piece):
            self.status.setText(absence)
        title = f"Why {shortened(standalone(tokenizer.label(piece)), 16)}?"
        self._say(title, explainer.note(piece), " ".join(sentences), step)

    def _say(self, title: str, note: str, text: str, step: int | None) -> None:
        self._step = step
        self.set_title(title)
        self.set_note(note)
        self.explanation.setText(in_reading_order(text))
        self._scroller.setAccessibleDescription(text)
        self.link.setText(f"Go to {self._step_name} {step:,}" if step else "")
        self.link.setVisible(step is not None)
        self.status.setVisible(bool(self.status.text()))

    def _go_to_step(self) -> None:
        if self._step is not None:
            self._session.bench.playhead.seek(self._step)
