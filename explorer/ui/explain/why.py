"""The card that explains the selected token, piece or boundary."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from explorer.analysis.explain.explainer import Explainer
from explorer.core.run import Run
from explorer.core.text.labels import shortened, standalone
from explorer.state.selection import Picked, PickedBoundary, PickedPiece, PickedToken
from explorer.state.session import Session
from explorer.state.tokens.tokenized_text import TokenizedText
from explorer.ui.explain.boundary import describe_boundary, draw_boundary
from explorer.ui.explain.subject import NO_TEXT, Follower, Subject
from explorer.ui.explain.tree import describe_trees, draw_trees
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column, reading_area, row
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import (
    ElidedLabel,
    PlainLabel,
    in_reading_order,
    make_button,
    plain_tooltip,
)
from explorer.ui.widgets.tiles.canvas import Canvas
from explorer.ui.widgets.tiles.single import SingleTile
from explorer.ui.widgets.tiles.tile import tile_of

_LOW, _TALL = 220, 420


class WhyCard(Card):
    """It says more the taller it is. A low card has `tile` in place of the diagram, a tall one
    has `context`: a token's two boundaries, or a boundary's trees. Until then, `apart` sums up one.

    While nothing is selected it shows the `invitation`; without one, a word worth a look.
    """

    def __init__(
        self, session: Session, text: TokenizedText, invitation: Callable[[Run], str] | None = None
    ) -> None:
        super().__init__("Why this token?")
        self._session, self._text, self._invitation = session, text, invitation
        self._has_piece = False
        self._short = self._full = NO_TEXT
        self._step: int | None = None
        self._step_name = ""
        self.explanation = PlainLabel(NO_TEXT, wrap=True)
        self.explanation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.tile = SingleTile()
        self.apart = PlainLabel("", "muted", wrap=True)
        self.canvas = Canvas("Diagram", largest=22)
        self.link = make_button("", "link")
        self.status = ElidedLabel("", "muted")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.context = PlainLabel("", "muted", wrap=True)
        top = Qt.AlignmentFlag.AlignTop
        for label in (self.explanation, self.apart, self.context):
            label.setAlignment(top | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
            label.setMinimumWidth(1)
        said = row(self.tile, (self.explanation, 1), gap=10)
        said.setAlignment(self.tile, top)
        self.context_canvas = Canvas("Merge trees of the two tokens", largest=19)
        below = (self.canvas, 100), self.context, (self.context_canvas, 100)
        content = column(said, self.apart, *below, None, gap=4)
        self._scroller = reading_area("Explanation", content)
        footer = row(self.link, (self.status, 1))
        self.body.addLayout(column((self._scroller, 1), footer, gap=0))
        self.link.clicked.connect(self._go_to_step)
        Follower(session, text, self, self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        px = theme().px
        low, tall = self.height() < px(_LOW), self.height() >= px(_TALL)
        self.explanation.setText(in_reading_order(self._short if low else self._full))
        self.tile.setVisible(low and self._has_piece)
        drawn = bool(self.canvas.accessibleDescription())
        self.canvas.setVisible(drawn and not low)
        self.apart.setVisible(not tall and bool(self.apart.text()))
        self._scroller.setMinimumHeight(px(38))
        self.context.setVisible(tall and bool(self.context.text()))
        self.context_canvas.setVisible(tall and bool(self.context_canvas.accessibleDescription()))

    def _show_context(self, explainer: Explainer, picked: Picked | None) -> None:
        tokenizer, piece, trees = explainer.tokenizer, self._text.piece, []
        lines = [] if piece is None else explainer.aside(self._session.run, piece)
        brief = sentence = ""
        if isinstance(picked, PickedToken):
            sides = {
                side: (after, explainer.boundary(after))
                for side, after in (("left", picked.position - 1), ("right", picked.position))
                if 0 <= after < len(explainer.encoding) - 1
            }
            lines += (f"On its {side}: {found.sentence}" for side, (_, found) in sides.items())
            if sides:
                word_of = explainer.encoding.word_of
                # The one inside its own word, if there is one.
                _, found = min(sides.values(), key=lambda s: word_of(s[0]) != word_of(s[0] + 1))
                pair = f"{explainer.name(found.left)} | {explainer.name(found.right)}"
                brief, sentence = f"{pair} stays apart: {found.brief}.", found.sentence
        elif isinstance(picked, PickedBoundary):
            left, right = map(explainer.token_tree, (picked.after, picked.after + 1))
            if left and right and (left.parts or right.parts):
                lines = ["How the two tokens were made, with each merge's rank:"]
                trees = [left, right.moved(left.end - right.start)]
        self.apart.setText(in_reading_order(brief))
        self.apart.setToolTip(plain_tooltip(in_reading_order(sentence)))
        self.apart.setAccessibleDescription(sentence)
        self.context.setText(in_reading_order("\n\n".join(lines)))
        self.context_canvas.show_drawing(
            (lambda drawing: draw_trees(drawing, tokenizer, trees)) if trees else None,
            describe_trees(tokenizer, trees),
        )

    def _show(self, subject: Subject) -> None:
        explainer, picked, _ = subject
        piece, unpicked = self._text.piece, self._text.picked is None
        invitation = self._invitation(self._session.run) if self._invitation else None
        if unpicked and invitation:
            picked = None
        elif piece is not None and not explainer.tokenizer.has(piece):
            picked = PickedPiece(piece)
        self._step_name = explainer.step_name
        self._has_piece = isinstance(picked, PickedToken | PickedPiece)
        self._show_context(explainer, picked)
        self.status.setText("Click any token or boundary" if picked and unpicked else "")
        self.explanation.set_role("muted" if invitation and unpicked else "body")
        if isinstance(picked, PickedBoundary):
            self._show_boundary(explainer, picked.after)
        elif isinstance(picked, PickedToken):
            self._show_piece(explainer, explainer.id_at(picked.position), picked.position)
        elif isinstance(picked, PickedPiece):
            self._show_piece(explainer, picked.piece, None)
        else:
            self.canvas.show_drawing(None, "")
            self._say("Why this token?", "", invitation or NO_TEXT, None)
        self._fit()

    def _show_boundary(self, explainer: Explainer, after: int) -> None:
        tokenizer, boundary = explainer.tokenizer, explainer.boundary(after)
        pair = f"{explainer.name(boundary.left)} | {explainer.name(boundary.right)}"
        self._say(
            "Why did it split here?", in_reading_order(pair), boundary.sentence, boundary.step
        )
        self.canvas.show_drawing(
            lambda drawing: draw_boundary(drawing, tokenizer, boundary),
            describe_boundary(tokenizer, boundary),
        )

    def _show_piece(self, explainer: Explainer, piece: int, position: int | None) -> None:
        tokenizer = explainer.tokenizer
        run, playhead = self._session.run, self._text.playhead
        origin, step, rivals = explainer.origin(run, piece, position)
        on_show = tokenizer.step if playhead is None else playhead.merge
        sentences = [*explainer.standing(run, piece, on_show), *origin]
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
        label = standalone(tokenizer.label(piece))
        self.tile.show_piece(tile_of(tokenizer, piece))
        self._say(
            f"Why {shortened(label, 16)}?", explainer.note(piece), " ".join(sentences), step, rivals
        )

    def _say(self, title: str, note: str, text: str, step: int | None, more: str = "") -> None:
        self._step, self._short, self._full = step, text, f"{text} {more}".strip()
        self.set_title(title)
        self.set_note(note)
        self._scroller.setAccessibleDescription(self._full)
        self.link.setText(f"Go to {self._step_name} {step:,}" if step else "")
        self.link.setVisible(step is not None)
        self.status.setVisible(bool(self.status.text()))

    def _go_to_step(self) -> None:
        if self._step is not None and self._text.playhead is not None:
            self._text.playhead.seek(self._step)
