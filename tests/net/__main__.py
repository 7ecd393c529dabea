"""`python -m tests.net walk FOLDER`, or `random FOLDER SEED ACTIONS`. The tests call this."""

import json
import sys
from pathlib import Path

from explorer.state.jobs import stop_all
from explorer.ui.shell.window import MainWindow
from tests.net.files import Files
from tests.net.planted import Planted
from tests.net.random_user import RandomUser
from tests.net.subject import Subject
from tests.net.walker import Walker
from tests.net.watch import Watch


def main(robot, folder, seed=0, actions=0):
    watch = Watch()
    subject = Subject(watch, Files(Path(folder)), Planted if robot == "planted" else MainWindow)
    if robot == "random":
        report = RandomUser(subject, int(seed)).act(int(actions))
    else:
        report = Walker(subject).walk()
    watch.begin("closing")
    subject.stop()
    stop_all()
    report |= {"faults": list(watch.faults), "models": sorted(watch.models_tested)}
    (Path(folder) / "report.json").write_text(json.dumps(report, indent=1), "utf-8")


main(*sys.argv[1:])
