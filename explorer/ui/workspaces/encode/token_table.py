"""The Tokens tab: one row for each token of the text."""

from explorer.analysis.encode.vocabulary import piece_text_bytes
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.state.selection import PickedBoundary, PickedToken
from explorer.state.session import Session
from explorer.ui.widgets.tiles.table import ROOMY, Column, Content, TileModel, TileTable, in_hex
from explorer.ui.widgets.while_shown import WhileShown

_SPAN = "From the first, counted from 0, to just after the last, as in a Python slice"


class TokenModel(TileModel):
    columns = (
        Column("Position", 12, needs=520),
        Column("Token", 23),
        Column("Id", 10),
        Column("Bytes", 29, "In UTF-8"),
        Column("Characters", 15, _SPAN, needs=680),
        Column("Byte span", 15, _SPAN, needs=740),
    )

    def __init__(self, tokenizer: Tokenizer, encoding: Encoding) -> None:
        super().__init__(tokenizer)
        self.encoding = encoding

    def show_tokens(self, tokenizer: Tokenizer, encoding: Encoding) -> None:
        with self.becoming(len(encoding)):
            self.tokenizer, self.encoding = tokenizer, encoding

    def content(self, row: int, column: int) -> Content:
        token = self.encoding[row]
        if token.id == self.encoding.unknown_id:
            data = self.encoding.text[token.char_start : token.char_end].encode()
        else:
            data = piece_text_bytes(self.tokenizer, token.id)
        cells: tuple[Content, ...] = (
            f"{row + 1:,}",
            [token.id],
            str(token.id),
            in_hex(data),
            f"{token.char_start}:{token.char_end}",
            f"{token.byte_start}:{token.byte_end}",
        )
        return cells[column]


class TokenTable(TileTable):
    def __init__(self, session: Session) -> None:
        chosen_text = session.chosen_text
        tokens = TokenModel(chosen_text.tokenizer, chosen_text.encoding)
        super().__init__(tokens, ROOMY)
        self._chosen_text, self._tokens = chosen_text, tokens
        self.setAccessibleName("Tokens")
        self.empty_text = "Type some text to see its tokens here."
        self.chosen.connect(self._select)
        WhileShown(self, self._refresh, chosen_text.changed, chosen_text.picked_changed)

    def _select(self, row: int) -> None:
        self._chosen_text.select(PickedToken(row))

    def _refresh(self) -> None:
        text, picked = self._chosen_text, self._chosen_text.picked
        self._tokens.show_tokens(text.tokenizer, text.encoding)
        if isinstance(picked, PickedToken):
            self.mark(range(picked.position, picked.position + 1))
        elif isinstance(picked, PickedBoundary):
            self.mark(range(picked.after, picked.after + 2))
        else:
            self.mark(range(0))
