"""Going between the lessons and the user's own work by the rail."""

from PySide6.QtCore import QObject

from explorer.learning.lessons.lesson import Lesson
from explorer.ui.teaching.host import Host
from explorer.ui.teaching.lessons.panel import LessonPanel


class Detour(QObject):
    """A click on a workspace puts the lesson away, and Lessons brings back the very same step."""

    def __init__(self, host: Host, lessons: LessonPanel) -> None:
        super().__init__(host.widget)
        self._host, self._lessons = host, lessons
        self._left_at: tuple[Lesson, int] | None = None
        lessons.changed.connect(self._forget_once_back)

    def to_workspace(self, name: str) -> None:
        """Work of the user's own in the lesson is asked about first, and Cancel stays there."""
        lessons, course = self._lessons, self._lessons.course
        place = (course.lesson, course.index) if lessons.active else None

        def arrive() -> None:
            if not lessons.isHidden():
                lessons.toggle()
                self._left_at = place
            self._host.show_workspace(name)

        lessons.leave(arrive)

    def toggle_lessons(self) -> None:
        if self._left_at is None:
            self._lessons.toggle()
        else:
            self._lessons.start(*self._left_at)
            self._lessons.setFocus()

    def _forget_once_back(self) -> None:
        if not self._lessons.isHidden():
            self._left_at = None
