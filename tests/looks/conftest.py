from tests.ui.conftest import window as window
