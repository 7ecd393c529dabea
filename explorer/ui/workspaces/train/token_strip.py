"""The typed text as one line of large tokens, for a room to read."""

from explorer.core.text.labels import plural
from explorer.state.tokens.live_encoding import LiveEncoding
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.widgets.tiles.row import TileStrip
from explorer.ui.widgets.while_shown import WhileShown


class TokenStrip(Card):
    def __init__(self, text: LiveEncoding) -> None:
        super().__init__()
        self._text = text
        self.setAccessibleName("Tokens of your text")
        self.line = TileStrip(text.tokenizer, large=True)
        self.count = PlainLabel("", "strong")
        self.edit_button = make_button("Edit", "link", "Type in your text")
        title = PlainLabel("Your text", "muted")
        self.body.addLayout(row(title, (self.line, 1), self.count, self.edit_button))
        WhileShown(self, self._refresh, text.changed)

    def _refresh(self) -> None:
        encoding = self._text.encoding
        self.line.show_tokens(self._text.tokenizer, encoding)
        self.count.setText(plural(len(encoding), "token"))
        self.setAccessibleDescription(self.line.accessibleDescription())
