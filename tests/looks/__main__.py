"""Pictures of views and lesson steps, with what is untidy in each: `python -m tests.looks -h`."""

import argparse
import os
import sys
from pathlib import Path

from explorer.ui.headless.scripted import scripted_window
from explorer.ui.theme.theme import theme
from tests.looks.tour import faults_here, present, tours


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.looks")
    parser.add_argument("folder", type=Path, help="for the pictures")
    parser.add_argument("tours", nargs="*", help=f"of {', '.join(tours())}; by default, all")
    parser.add_argument("--only", default="", help="just the stops with this in their name")
    parser.add_argument("--sizes", default="1366x768", help="such as 1280x720,1920x1080")
    parser.add_argument("--theme", default="light")
    parser.add_argument("--zoom", type=int, default=100)
    parser.add_argument("--presenter", action="store_true", help="as on a projector of one size")
    asked = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    asked.folder.mkdir(parents=True, exist_ok=True)
    sizes = {size: tuple(map(int, size.split("x"))) for size in asked.sizes.split(",")}
    for name in asked.tours or tours():
        with scripted_window() as scripted:
            window = scripted.window
            theme().set_name(asked.theme)
            theme().set_zoom(asked.zoom / 100)
            window.setFixedSize(*next(iter(sizes.values())))
            window.show()
            if asked.presenter:
                present(window, scripted.settle)
            tour, subject = tours()[name]
            for stop in tour(window, scripted.settle, subject):
                for size in sizes if asked.only in stop else ():
                    window.setFixedSize(*sizes[size])
                    scripted.settle()
                    window.grab().save(str(asked.folder / f"{stop}-{size}.png"))
                    for fault in faults_here(window):
                        sys.stdout.write(f"{stop} {size}: {fault}\n")
            window.hide()


main()
