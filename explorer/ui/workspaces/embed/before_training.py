"""The switch between a trained table and its untrained twin."""

from PySide6.QtWidgets import QCheckBox

from explorer.analysis.embed.tables import EmbeddingTable
from explorer.state.embedding import Embeddings
from explorer.ui.widgets.text import plain_tooltip

LOADING = "Loading the table…", "The rest of the window works meanwhile."


class BeforeTraining(QCheckBox):
    def __init__(self) -> None:
        super().__init__("Before training")
        self.setToolTip(plain_tooltip("A table of the same shape, random as training starts it"))

    def table_of(self, embeddings: Embeddings) -> EmbeddingTable | None:
        """The table to show. A random one has no other state, so it hides the switch."""
        table = embeddings.table
        if table is None:
            return None
        self.setVisible(table.trained)
        return embeddings.untrained_twin() if self.isChecked() else table
