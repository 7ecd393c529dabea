from pathlib import Path

import chardet
import numpy
import PySide6
from licences import standard_text, trace, write_licences
from pins import PINS, read_pins

import explorer


def test_only_what_is_bundled_is_listed_and_each_has_its_text(tmp_path):
    files = [Path(module.__file__) for module in (numpy, PySide6, explorer)]
    notices, untraced = trace(files)
    assert untraced == []
    assert [name.split()[0] for name in sorted(n.name for n in notices)] == ["Qt", "Token", "numpy"]
    write_licences(tmp_path / "Licences", notices, untraced)
    (qt,) = tmp_path.glob("Licences/Qt*")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in qt.read_text("utf-8")
    (own,) = tmp_path.glob("Licences/numpy*")
    assert "NumPy Developers" in own.read_text("utf-8")


def test_the_notices_of_code_inside_qt_are_for_the_pinned_qt():
    (qt,) = (pin for pin in read_pins(PINS.read_text("utf-8")) if pin.name == "pyside6-essentials")
    (pinned,) = qt.specifier
    heading = standard_text("Qt-third-party").splitlines()[0]
    assert heading == f"CODE BY OTHERS INSIDE QT {pinned.version}", "See docs/development.md."


def test_chardet_comes_with_both_licences_and_its_source():
    (_, notice), _ = trace([Path(chardet.__file__)])
    assert "LGPL-2.1" in notice.licence
    assert "Permission to use, copy, modify" in notice.text
    assert "Version 2.1, February 1999" in notice.text
    assert f"chardet/tree/{chardet.__version__}" in notice.text


def test_a_file_of_unknown_origin_is_reported(tmp_path):
    stranger = tmp_path.resolve() / "libstranger.so"
    stranger.touch()
    notices, untraced = trace([stranger])
    assert untraced == [stranger]
    write_licences(tmp_path / "Licences", notices, untraced)
    assert "libstranger.so" in (tmp_path / "Licences" / "00-Contents.txt").read_text("utf-8")
