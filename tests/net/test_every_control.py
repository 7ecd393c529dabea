"""One walk through the whole window. No control is listed, apart from the exceptions."""

import pkgutil
from importlib import import_module

import pytest
from PySide6.QtCore import QAbstractItemModel
from PySide6.QtWidgets import QWidget

import explorer.ui
from tests.net.exceptions import NOTHING_TO_SEE, OUT_OF_REACH
from tests.support.cases import ROOT


def classes_of(base):
    modules = pkgutil.walk_packages(explorer.ui.__path__, "explorer.ui.")
    return {
        f"{module.name}.{name}"
        for module in modules
        for name, kind in vars(import_module(module.name)).items()
        if isinstance(kind, type) and issubclass(kind, base) and kind.__module__ == module.name
    }


def test_every_control_works(robot, some_installed):
    report = robot("walk")
    unseen = {name.rpartition(".")[2] for name in classes_of(QWidget) - set(report["classes"])}
    found = {
        "faults": report["faults"],
        "controls that do nothing": sorted(set(report["silent"]) - set(NOTHING_TO_SEE)),
        "never worked": sorted({*report["untouched"], *unseen} - set(OUT_OF_REACH)),
        "models never tested": sorted(classes_of(QAbstractItemModel) - set(report["models"])),
    }
    if lists := ["\n  ".join([f"{kind}:", *names]) for kind, names in found.items() if names]:
        pytest.fail("\n".join(lists), pytrace=False)


def test_each_exception_names_a_test_that_exists():
    for test in {*NOTHING_TO_SEE.values(), *OUT_OF_REACH.values()}:
        file, _, name = test.partition("::")
        assert f"def {name}" in (ROOT / file).read_text("utf-8")
