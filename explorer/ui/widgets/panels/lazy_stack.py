"""A stack of pages, each built when it is first wanted."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtWidgets import QStackedWidget, QWidget

from explorer.state.session import Session

W = TypeVar("W", bound=QWidget)


class LazyStack(QStackedWidget, Generic[W]):
    def __init__(self, session: Session, builders: Mapping[str, Callable[[Session], W]]) -> None:
        super().__init__()
        self._session, self._builders = session, builders
        self.built: dict[str, W] = {}

    def turn_to(self, name: str) -> W:
        if name not in self.built:
            self.built[name] = self._builders[name](self._session)
            self.addWidget(self.built[name])
        self.setCurrentWidget(self.built[name])
        return self.built[name]
