"""A robot that works every control it can find, and each that this brings to light."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QWidget

from tests.net import controls
from tests.net.controls import Reach
from tests.net.effects import Before
from tests.support import hands

_FAR = Reach.FILE - 0.1


class Walker:
    """It finishes a view before it leaves, so a control is mostly worked while still on show.

    Views differ under another algorithm, so after a project is dropped it goes to each again.
    In presenter mode it also works each button and shortcut again.
    """

    def __init__(self, subject):
        self._subject = subject
        self._first_seen = {}
        """For each control, its reach, and what had been worked since launch by then."""
        self._history, self._shown, self._waiting = [], {}, []
        self._worked, self._answered, self._must_answer = set(), set(), set()
        self._existing, self._classes = set(), set()

    def walk(self):
        self._restart()
        while self._waiting:
            name = min(self._waiting, key=self._distance(self._at_hand()))
            self._waiting.remove(name)
            if name.way.startswith("drop ") and self._history:
                self._restart()
            if (control := self._fetch(name)) is not None:
                self._work(control)
        for name in sorted(self._must_answer - self._answered):
            self._try_again(name)
        return {
            "worked": sorted(map(str, self._worked)),
            "silent": sorted(map(str, self._must_answer - self._answered)),
            "untouched": sorted(map(" › ".join, self._existing - {n[:2] for n in self._worked})),
            "classes": sorted(f"{kind.__module__}.{kind.__name__}" for kind in self._classes),
        }

    def _distance(self, at_hand):
        front = controls.in_front()

        def distance(name):
            reach, route = self._first_seen[name]
            if reach is Reach.FILE:
                return reach, self._waiting.index(name)
            if name in at_hand:
                return (reach if front is None else reach - _FAR), -len(route)
            if name in self._shown:
                return reach, -len(route)
            if route and route[-1] in self._shown:
                return max(reach, self._shown[route[-1]].reach) + 0.5, -len(route)
            return _FAR, -self._waiting.index(name)

        return distance

    def _at_hand(self):
        front = controls.in_front()
        return {
            name: control
            for name, control in self._shown.items()
            if front is None or control.widget.window() is front
        }

    def _restart(self):
        self._subject.watch.begin("launch")
        self._subject.start(afresh=True)
        self._history = []
        self._look()

    def _work(self, control):
        subject, name = self._subject, control.name
        plain = name._replace(setting="")
        subject.watch.begin(name)
        before = (
            Before(subject, control) if control.answers and plain not in self._answered else None
        )
        with subject.watch.attempt():
            control.work()
        subject.settle()
        self._history.append(name)
        self._worked.add(name)
        if before is not None:
            self._must_answer.add(plain)
            if before.differs():
                self._answered.add(plain)
        if subject.window.isVisible():
            subject.hold_still()
            self._look()
        else:
            self._restart()

    def _look(self):
        found = map(self._in_its_setting, self._subject.on_show())
        self._shown = {control.name: control for control in found}
        fresh = [name for name in self._shown if name not in self._first_seen]
        for name in fresh:
            self._first_seen[name] = self._shown[name].reach, tuple(self._history)
        self._waiting += fresh
        if fresh:
            window = self._subject.window
            self._existing.update(controls.census(window))
            for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
                self._classes.update(type(widget).__mro__)

    def _in_its_setting(self, control):
        window, setting = self._subject.window, ""
        opened = self._history[0].way if self._history else ""
        if window.isFullScreen() and control.widget.window() is window:
            again = control.reach is Reach.VIEW or control.name.way.startswith(("click", "key "))
            setting = "full screen" if again else ""
        elif control.reach is Reach.VIEW and opened.endswith(".json"):
            setting = opened
        return control._replace(name=control.name._replace(setting=setting))

    def _doors(self, name):
        """What brought it to light, what brought that to light, and so on, outermost first."""
        route = self._first_seen[name][1]
        return [*self._doors(route[-1]), route[-1]] if route else []

    def _fetch(self, name):
        """By the shortest way that works: from here, from launch, or much as the first time."""
        reach, route = self._first_seen[name]
        if reach is Reach.PASSING:
            return self._uncover(name)
        doors = self._doors(name)
        if (control := self._go(doors, name)) is None:
            self._restart()
            control = self._go(doors, name)
        if control is None and not any(one[:2] == name[:2] for one in self._worked):
            self._restart()
            for step in route:
                matters = step in doors or self._first_seen[step][0] > Reach.IN_PLACE
                if matters and (earlier := self._uncover(step)) is not None:
                    self._work(earlier)
            control = self._uncover(name)
        return control

    def _go(self, doors, name):
        while (control := self._uncover(name)) is None:
            open_ones = [at for at, door in enumerate(doors) if door in self._shown]
            if not open_ones or (door := self._uncover(doors[open_ones[-1]])) is None:
                return None
            self._work(door)
            if isinstance(door.widget, QAbstractButton) and door.reach is Reach.WINDOW:
                wanted = (name, *doors[open_ones[-1] + 1 :])
                if door.name in self._at_hand() and not any(map(self._shown.get, wanted)):
                    self._work(door)  # It toggles, and has closed its panel.
            doors = doors[open_ones[-1] + 1 :]
        return control

    def _uncover(self, name):
        """Close whatever is in front of it."""
        for _ in range(3):
            if name not in self._shown or name in self._at_hand():
                break
            self._subject.watch.begin("Esc")
            hands.press(controls.in_front(), Qt.Key.Key_Escape)
            self._subject.settle()
            self._look()
        return self._at_hand().get(name)

    def _try_again(self, name):
        """First does nothing at the first step. So each neighbour is worked before it in turn."""
        names = [one for one in self._first_seen if one.owner == name.owner and one.way == name.way]
        if name.way.startswith("key "):
            names = [one for one in self._first_seen if one.way.startswith("key ")]
        if name not in names:
            return
        at = names.index(name)
        nearest = sorted(names, key=lambda one: abs(names.index(one) - at - 0.1))[1:5]
        self._restart()
        for earlier in (None, *nearest):
            for one in filter(None, (earlier, name)):
                if (control := self._go(self._doors(one), one)) is not None:
                    self._work(control)
            if name in self._answered:
                return
