import pytest
from PySide6.QtCore import QCoreApplication, Qt

from explorer.state.jobs import running_threads
from explorer.ui.theme.theme import SYSTEM, theme
from tests.support.window import dispose, open_window


@pytest.fixture
def window(qtbot):
    """The main window, on the classic preset and its sample."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    window = open_window(qtbot)
    yield window
    dispose(window)
    theme().set_name(SYSTEM)
    theme().set_zoom(1.0)
    theme().set_reduced_motion(False)
    assert running_threads() == 0
