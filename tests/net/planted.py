"""A window with one fault of each kind that the net is meant to catch."""

import os
from types import SimpleNamespace

from PySide6.QtCore import QAbstractListModel, Qt, qWarning
from PySide6.QtWidgets import QLabel, QListView, QMenu, QPushButton, QVBoxLayout, QWidget


class Bottomless(QAbstractListModel):
    def rowCount(self, parent=None):
        return 1

    def data(self, index, role=Qt.ItemDataRole.DisplayRole):
        return "Even the root has data."


class Planted(QWidget):
    lessons = SimpleNamespace(busy=False)

    def __init__(self):
        super().__init__()
        self.label, self.rows, self.menu = QLabel(), QListView(), QMenu(self)
        self.rows.setModel(Bottomless(self))
        self.menu.addMenu("Deeper").addAction("Raise", lambda: {}["planted"])
        self.setLayout(QVBoxLayout())
        self.layout().addWidget(self.label)
        self.layout().addWidget(self.rows)
        self._add("Sound", lambda: self.label.setText(self.label.text() + "again "))
        self._add("Dead", lambda: None)
        self._add("Warn", lambda: qWarning("planted"))
        self._add("Menu", lambda: None).setMenu(self.menu)
        self._add("Waits", self._wait_for_a_menu)
        self._add("Hidden", lambda: None).hide()
        if os.environ.get("PLANT_A_CRASH"):
            self._add("Crash", os.abort)

    def close_without_asking(self):
        self.close()

    def _wait_for_a_menu(self):
        """No fault: a robot must get out of it."""
        self.menu.exec(self.pos())
        self.label.setText(self.label.text() + "waited ")

    def _add(self, title, act):
        button = QPushButton(title)
        button.clicked.connect(lambda *_: act())
        self.layout().addWidget(button)
        return button
