"""The cards of the step view, driven together over one session."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.state.playhead import Beat
from explorer.state.session import Session
from explorer.storage.corpus.presets import load_preset
from explorer.ui.theme.theme import theme
from explorer.ui.workspaces.train.corpus_view import MergedWords
from explorer.ui.workspaces.train.merge_table import MergesCard
from explorer.ui.workspaces.train.narration import NarrationCard
from explorer.ui.workspaces.train.pair_chart import PairCard
from explorer.ui.workspaces.train.transport import TransportCard

LEFT = Qt.MouseButton.LeftButton
CHARS = Settings(min_count=1).with_scheme(Scheme.CHARS)


class Stage(QWidget):
    def __init__(self, qtbot):
        super().__init__()
        self.qtbot = qtbot
        classic = load_preset("classic")
        self.session = session = Session(classic.corpus, classic.settings, parent=self)
        self.playhead = session.playhead
        self.narration, self.transport = NarrationCard(session), TransportCard(session)
        self.corpus, self.pairs = MergedWords(session), PairCard(session)
        self.rules = MergesCard(session)
        middle = QHBoxLayout()
        for card in (self.corpus, self.pairs, self.rules):
            middle.addWidget(card, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(self.narration)
        layout.addLayout(middle, 1)
        layout.addWidget(self.transport)
        self.resize(1180, 460)

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.session.busy, timeout=20_000)

    def open(self, corpus, settings=CHARS):
        self.session.open(corpus, settings)
        self.settle()

    def click(self, button, times=1):
        for _ in range(times):
            self.qtbot.mouseClick(button, LEFT)

    def words(self):
        rows = self.corpus.words.visible_rows()
        return [" ".join(tile.label for tile, _ in row.tiles()) for row in rows]

    def gains(self):
        return [row.gain for row in self.corpus.words.rows(100)]

    def bars(self):
        placed = sorted(self.pairs.chart.placed, key=lambda bar: bar.row.top())
        return [("+".join(t.label for t in p.bar.tiles), p.value, p.bar.verdict) for p in placed]

    def hover_bar(self, rank):
        chart = self.pairs.chart
        self.qtbot.mouseMove(chart.viewport(), chart.placed[rank].row.center().toPoint())


def listed(table):
    model = table.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


@pytest.fixture
def stage(qapp, qtbot):
    theme().apply(qapp)
    stage = Stage(qtbot)
    qtbot.addWidget(stage)
    with qtbot.waitExposed(stage):
        stage.show()
    stage.settle()
    yield stage
    stage.session.close()
    theme().set_reduced_motion(False)


def test_the_start_invites_and_gives_nothing_away(stage):
    assert stage.words() == ["l o w", "l o w e r", "n e w e s t", "w i d e s t"]
    assert "Press Next" in stage.narration.detail.text()
    assert {(value, verdict) for _, value, verdict in stage.bars()} == {(0, "")}
    assert stage.transport.position.text() == "merge 0 of 12"
    assert not stage.transport.back_button.isEnabled()


def test_next_plays_three_beats_and_the_rule_joins_on_the_last(stage):
    for beat, headline, rules in [
        (Beat.COUNT, "Count the neighbours: 11 different pairs.", []),
        (Beat.CHOOSE, "e + s occurs 9 times: 6 in newest, 3 in widest.", []),
        (Beat.MERGE, "e + s becomes one new piece, es.", ["Merge 1: e + s → es, 9 times"]),
    ]:
        stage.click(stage.transport.next_button)
        stage.playhead.elapse(5)
        assert stage.narration.headline.text() == headline
        assert [b for b, pill in stage.narration.pills.items() if pill.isChecked()] == [beat]
        assert listed(stage.rules.merges) == rules
    assert stage.words()[2:] == ["n e w es t", "w i d es t"]
    assert stage.gains() == [0, 0, 6, 3]
    assert stage.bars()[:3] == [("e+s", 9, "winner"), ("s+t", 9, "tied"), ("w+e", 8, "")]
    assert "n e w es t ×6" in stage.corpus.words.accessibleDescription()


def test_bars_grow_and_then_reorder(stage):
    stage.click(stage.transport.next_button)
    stage.playhead.elapse(0.2)
    values = {name: value for name, value, _ in stage.bars()}
    assert 0 < values["e+s"] < 9
    assert stage.bars()[0][0] == "d+e"
    stage.playhead.elapse(5)
    assert stage.bars()[0][:2] == ("e+s", 9)


def test_tiles_slide_together(stage):
    def distance():
        rects = stage.corpus.words.visible_rows()[2].rects
        return rects[4].left() - rects[3].left()

    stage.click(stage.transport.next_button, 3)
    distances = [distance()]
    for _ in range(2):
        stage.playhead.elapse(0.15)
        distances.append(distance())
    assert distances[0] > distances[1] > distances[2]
    assert stage.words()[2] == "n e w e s t"


def test_reduced_motion_shows_the_end_of_a_beat(stage):
    theme().set_reduced_motion(True)
    stage.click(stage.transport.next_button, 3)
    assert stage.words()[2] == "n e w es t"


def test_quick_clicks_paint_the_same_as_a_jump(stage):
    def pictures():
        stage.qtbot.wait(1)
        return [card.grab().toImage() for card in (stage.corpus, stage.pairs, stage.rules)]

    stage.click(stage.transport.next_button, 11)
    stage.playhead.elapse(5)
    clicked = pictures()
    stage.click(stage.transport.last_button)
    assert pictures() != clicked
    stage.playhead.seek(4, Beat.CHOOSE)
    assert pictures() == clicked


def test_a_pill_goes_to_its_beat(stage):
    stage.click(stage.narration.pills[Beat.CHOOSE], 2)
    assert (stage.playhead.merge, stage.playhead.beat) == (1, Beat.CHOOSE)
    assert stage.narration.pills[Beat.CHOOSE].isChecked()


def test_hovering_a_bar_lights_its_pair_with_the_counts_of_the_bar(stage, qtbot):
    stage.playhead.seek(1)
    stage.hover_bar(2)
    qtbot.waitUntil(lambda: stage.gains() == [0, 2, 6, 0])
    assert [set(row.hovered) for row in stage.corpus.words.rows(4)] == [set(), {2}, {2}, set()]
    assert stage.words()[2] == "n e w e s t"
    qtbot.mouseMove(stage.narration)
    qtbot.waitUntil(lambda: stage.words()[2] == "n e w es t")


def test_the_keyboard_points_at_bars(stage, qtbot):
    stage.playhead.seek(1, Beat.COUNT)
    qtbot.keyClick(stage.pairs.chart, Qt.Key.Key_Down)
    assert stage.session.document.hovered_pair == stage.pairs.chart.placed[1].bar.key


def test_clicking_a_tile_selects_its_piece(stage, qtbot):
    stage.playhead.seek(2)
    _, rect = stage.corpus.words.visible_rows()[2].tiles()[-1]
    qtbot.mouseClick(stage.corpus.words.viewport(), LEFT, pos=rect.center().toPoint())
    assert stage.session.trace.label(stage.session.trained_text.piece) == "est"


def test_clicking_a_merge_goes_to_its_step(stage, qtbot):
    stage.playhead.seek(5)
    table = stage.rules.merges
    qtbot.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(1, 0)).center()
    )
    assert stage.playhead.step == 2
    assert stage.session.trace.label(stage.session.trained_text.piece) == "est"


def test_search_follows_the_playhead_in_both_lists(stage, qtbot, qtmodeltester):
    stage.playhead.seek(2)
    qtbot.keyClicks(stage.rules.search, "est")
    assert listed(stage.rules.merges) == ["Merge 2: es + t → est, 9 times"]
    stage.playhead.to_last()
    assert len(listed(stage.rules.merges)) == 3
    qtmodeltester.check(stage.rules.merges.model())
    stage.playhead.seek(1)
    assert listed(stage.rules.merges) == []
    stage.rules.tabs.setCurrentIndex(1)
    stage.rules.search.setText("s")
    assert listed(stage.rules.vocabulary) == ["Id 8: s, base symbol", "Id 11: es, merge 1"]
    stage.rules.search.clear()
    assert len(listed(stage.rules.vocabulary)) == 12
    qtmodeltester.check(stage.rules.vocabulary.model())


@pytest.mark.parametrize("query", ["3", "l + o", "LO", "6C 6F"])
def test_a_merge_is_found_by_number_or_as_written(stage, query):
    stage.playhead.seek(3)
    stage.rules.search.setText(query)
    assert listed(stage.rules.merges) == ["Merge 3: l + o → lo, 7 times"]


def test_the_scrubber_takes_mouse_and_keys(stage, qtbot):
    scrubber = stage.transport.scrubber
    qtbot.mousePress(scrubber, LEFT, pos=scrubber.position_of(7).toPoint())
    assert stage.transport.position.text() == "merge 7 of 12"
    qtbot.mouseMove(scrubber, scrubber.position_of(3).toPoint())
    qtbot.mouseRelease(scrubber, LEFT, pos=QPoint(1, 1))
    assert stage.playhead.step == 3
    qtbot.keyClick(scrubber, Qt.Key.Key_Right)
    assert stage.words()[0] == "low"
    qtbot.keyClick(scrubber, Qt.Key.Key_End)
    assert stage.narration.detail.text().endswith("Training ends here: no pairs left.")
    assert not stage.transport.next_button.isEnabled()


def test_fast_play_runs_to_the_end(stage, qtbot):
    qtbot.keyClick(stage.transport.speed_box, Qt.Key.Key_End)
    stage.click(stage.transport.play_button)
    assert stage.transport.play_button.text() == "Pause"
    qtbot.waitUntil(lambda: stage.transport.play_button.text() == "Play")
    assert stage.words() == ["low", "lower", "newest", "widest"]


def test_overlapping_pairs_all_count_but_do_not_all_join(stage):
    stage.open(Corpus.from_counts({"aaa": 2}))
    stage.playhead.seek(1)
    assert (stage.words(), stage.gains()) == (["aa a"], [4])


def test_a_large_corpus_shows_the_words_touched_most(stage):
    stage.open(Corpus.from_counts({f"{chr(0x400 + n)}ab": n + 1 for n in range(80)}))
    stage.playhead.seek(1, Beat.CHOOSE)
    assert stage.gains() == list(range(80, 30, -1))
    assert stage.corpus.caption.text() == "Top 50 of 80 words with a + b · 30 more words"
    assert len(stage.words()) < 12


def test_a_long_word_is_a_window_round_the_pair(stage):
    unique = "".join(chr(0x4E00 + n) for n in range(4000))
    word = f"{unique[:2000]}ab{unique[2000:]}ab"
    stage.open(Corpus.from_counts({word: 1}), Settings(merges=1).with_scheme(Scheme.CHARS))
    stage.playhead.seek(1)
    (row,) = stage.corpus.words.visible_rows()
    assert " ab " in stage.words()[0]
    assert (row.cut_before, row.cut_after, stage.gains()) == (True, True, [2])
    assert all(rect.right() <= row.area.right() for _, rect in row.tiles())


def test_a_corpus_without_pairs_says_so(stage):
    stage.playhead.seek(5)
    stage.open(Corpus.from_text("a b c"))
    assert stage.narration.headline.text() == "No merge was learned: no pairs left."
    assert (stage.bars(), listed(stage.rules.merges)) == ([], [])
    assert not stage.transport.play_button.isEnabled()
    assert not stage.grab().isNull()


@pytest.mark.parametrize("scheme", Scheme)
def test_every_scheme_paints_and_its_tiles_are_the_traces_tokens(stage, scheme):
    text = "</w> aaaa שלום שלום 🦙🦙"
    stage.open(Corpus.from_text(text), Settings(min_count=1).with_scheme(scheme))
    trace = stage.session.trace
    for step in range(len(trace) + 1):
        stage.playhead.seek(step)
        stage.repaint()
        for word, row in enumerate(stage.corpus.words.rows(10)):
            labels = [trace.label(piece) for _, piece in trace.word_tokens(word, step)]
            assert row.spelled(merged=True) == " ".join(labels)
