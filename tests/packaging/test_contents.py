import pytest
from contents import excluded_modules, is_wanted, own_modules

from explorer.cli.main import COMMANDS


def test_commands_that_are_imported_by_name_are_collected():
    commands = {f"explorer.cli.{command.module}" for command in COMMANDS.values()}
    assert commands | {"explorer", "explorer.ui.headless.self_test"} <= set(own_modules())


def test_test_tools_and_unused_qt_modules_stay_out():
    excluded = set(excluded_modules())
    assert {"pytest", "tiktoken", "tokenizers", "PySide6.QtQml", "PySide6.QtSql"} <= excluded
    assert not {"explorer", "docx", "ssl", "certifi", "PySide6.QtSvg", "PySide6.QtGui"} & excluded


@pytest.mark.parametrize(
    ("destination", "wanted"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/lib/libQt6Svg.so.6", True),
        ("explorer/_resources/translations/fr.txt", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", False),
        ("PySide6/Qt/plugins/tls/libqopensslbackend.so", False),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("PySide6/opengl32sw.dll", False),
    ],
)
def test_pruning(destination, wanted):
    assert is_wanted(destination) == wanted
