"""One step of a lesson: where it stands, its text, its question, and Back and Next."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget
from shiboken6 import delete

from explorer.state.lessons.course import Course
from explorer.state.session import Session
from explorer.ui.files.tokenizers.offer import DownloadOffer
from explorer.ui.teaching.lessons.prose import Prose
from explorer.ui.teaching.lessons.question import QuestionView
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.focus import set_tab_order, tab_stops
from explorer.ui.widgets.layouts import column, reading_area, row
from explorer.ui.widgets.text import PlainLabel, make_button

_NEEDS_DOWNLOAD = "This step needs a download. You can also skip it: the others work without it."
_PATIENCE_MS = 300
_LAYOUT_MS = 30


class StepSheet(QWidget):
    show_requested = Signal()

    def __init__(self, course: Course, session: Session) -> None:
        super().__init__()
        self._course = course
        self.lesson_title, self.title = Prose(role="muted"), Prose(role="lead")
        self.text, self.problem = Prose(), PlainLabel("", "error", wrap=True)
        self.problem.setMinimumWidth(1)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Place in the lesson")
        self.place = PlainLabel("", "muted")
        self.offer = DownloadOffer(session, ())
        self.question: QuestionView | None = None
        self._asking = column()
        self.back_button = make_button("Back", tooltip="The step before (Page Up)")
        self.next_button = make_button("Next", "primary", "The next step (Page Down)")
        self.scroller = reading_area(
            "The step",
            column(self.title, self.text, self.problem, self.offer, self._asking, None, gap=9),
        )
        moves = row(self.back_button, None, self.place, None, self.next_button, gap=4)
        self.setLayout(column(self.lesson_title, self.bar, (self.scroller, 1), moves, gap=7))
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._say_working)
        self._laid_out = QTimer(self, singleShot=True, interval=_LAYOUT_MS)
        self._laid_out.timeout.connect(self._scroll_to_verdict)
        # Queued, because the offer is still in the middle of its own change.
        self.offer.installed.connect(self._begin_again, Qt.ConnectionType.QueuedConnection)
        course.moved.connect(self._begin)
        course.ready.connect(self._fill)
        theme().changed.connect(self._scale)
        self._scale()

    def show_problem(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.show()

    def _begin(self) -> None:
        course = self._course
        if self.question is not None:
            if self.question.isAncestorOf(self.window().focusWidget()):
                self.next_button.setFocus()
            delete(self.question)
            self.question = None
        self.lesson_title.say(course.lesson.title)
        self.place.setText(f"{course.index + 1} of {len(course.lesson.steps)}")
        self.bar.setRange(0, len(course.lesson.steps))
        self.bar.setValue(course.index + 1)
        self.back_button.setEnabled(course.index > 0)
        self.next_button.setText("Finish" if course.at_end else "Next")
        self.title.say("")
        self.text.say("")
        self.problem.hide()
        self.offer.set_names(())
        self.scroller.verticalScrollBar().setValue(0)
        self._patience.start()

    def _fill(self) -> None:
        course, shown = self._course, self._course.shown
        self._patience.stop()
        self.offer.set_names(course.missing)
        if shown is None:
            title = course.step.title
            self.title.say("Not available yet" if "{" in title else title)
            self.text.say(_NEEDS_DOWNLOAD)
            if not course.at_end:
                self.next_button.setText("Skip")
            return
        self.title.say(shown.title)
        self.text.say(shown.text)
        if shown.posed is not None:
            self._ask(QuestionView(shown.posed))

    def _ask(self, question: QuestionView) -> None:
        self.question = question
        self._asking.addWidget(question)
        question.answered.connect(self._course.note_answer)
        question.revealed.connect(self._laid_out.start)
        question.show_requested.connect(self._course.note_peek)
        question.show_requested.connect(self.show_requested)
        set_tab_order(self.scroller, *tab_stops(question), self.back_button, self.next_button)

    def _begin_again(self) -> None:
        if self._course.active and not self.offer.missing:
            self._course.go_to(self._course.index)

    def _say_working(self) -> None:
        if self._course.busy:
            self.text.say("Working out the numbers…")

    def _scroll_to_verdict(self) -> None:
        if self.question is not None:
            self.scroller.ensureWidgetVisible(self.question.show_button, 0, 4)
            self.scroller.ensureWidgetVisible(self.question.verdict, 0, 4)

    def _scale(self) -> None:
        self.bar.setFixedHeight(theme().px(6))
