"""The self-test's checks can fail."""

import pkgutil

from kit import write_sums

from explorer.ui.headless import self_test
from explorer.ui.headless.self_test.bundle import damaged_files
from explorer.ui.headless.self_test.glyphs import draws
from explorer.ui.shell.app import application
from explorer.ui.theme.theme import theme


def test_every_topic_is_run():
    modules = {module.name for module in pkgutil.iter_modules(self_test.__path__)} - {"check"}
    assert {topic.__name__.rpartition(".")[2] for topic in self_test.TOPICS} == modules


def test_missing_and_changed_resources_are_named(tmp_path):
    (tmp_path / "fonts").mkdir()
    files = [tmp_path / name for name in ("changed  é", "fonts/gone", "whole")]
    for path in files:
        path.write_text("one")
    write_sums(tmp_path, files)
    assert damaged_files(tmp_path) == []
    files[0].write_text("two")
    files[1].unlink()
    assert damaged_files(tmp_path) == ["changed  é", "fonts/gone"]


def test_a_box_or_a_blank_does_not_count_as_drawn(qapp):
    application()
    assert draws("low", theme().font())
    assert not draws("low\u0378", theme().font())  # Unassigned, so in no font.
    assert not draws(" ", theme().font())
