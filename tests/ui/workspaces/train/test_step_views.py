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
from explorer.ui.workspaces.train.merging.merge_table import MergesCard
from explorer.ui.workspaces.train.merging.pair_chart import PairCard
from explorer.ui.workspaces.train.merging.words import MergedWords
from explorer.ui.workspaces.train.narration import NarrationCard
from explorer.ui.workspaces.train.transport import TransportCard

LEFT = Qt.MouseButton.LeftButton
CHARS = Settings(min_count=1).with_scheme(Scheme.CHARS)


class StepCards(QWidget):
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
        self.qtbot.mouseMove(chart, chart.placed[rank].row.center().toPoint())


def listed(table):
    model = table.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


@pytest.fixture
def cards(qapp, qtbot):
    theme().apply(qapp)
    cards = StepCards(qtbot)
    qtbot.addWidget(cards)
    with qtbot.waitExposed(cards):
        cards.show()
    cards.settle()
    yield cards
    cards.session.close()
    theme().set_reduced_motion(False)


def test_the_start_invites_and_gives_nothing_away(cards):
    assert cards.words() == ["l o w", "l o w e r", "n e w e s t", "w i d e s t"]
    assert cards.bars() == []
    offered = cards.pairs.candidates
    assert offered.accessibleDescription().startswith("d + e, e + r, e + s, e + w")
    cards.qtbot.mouseMove(offered, offered.cells()[1][2].center().toPoint())
    cards.qtbot.waitUntil(lambda: cards.gains() == [0, 0, 6, 3])
    cards.qtbot.mouseMove(cards.narration)
    assert cards.transport.position.text() == "merge 0 of 12"
    assert not cards.transport.back_button.isEnabled()


def test_next_plays_three_beats_and_the_rule_joins_on_the_last(cards):
    height = cards.narration.height()
    for beat, headline, rules in [
        (Beat.COUNT, "The neighbours make 11 different pairs.", []),
        (Beat.CHOOSE, "e + s occurs 9 times.", []),
        (Beat.MERGE, "e + s becomes the new piece es.", ["Merge 1: e + s → es, 9 times"]),
    ]:
        cards.click(cards.transport.next_button)
        cards.playhead.elapse(5)
        assert cards.narration.headline.text() == headline
        assert cards.narration.height() == height
        assert [b for b, pill in cards.narration.pills.items() if pill.isChecked()] == [beat]
        assert listed(cards.rules.merges) == rules
    assert cards.words()[2:] == ["n e w es t", "w i d es t"]
    named = cards.narration.headline.set_at(cards.narration.headline.width()).tiles
    assert [tile.label for tile, _ in named] == ["e", "s", "es"]
    assert cards.gains() == [0, 0, 6, 3]
    assert cards.bars()[:3] == [("e+s", 9, "winner"), ("s+t", 9, "tied"), ("w+e", 8, "")]
    assert "n e w es t ×6" in cards.corpus.words.accessibleDescription()


def test_bars_grow_and_then_reorder(cards):
    cards.click(cards.transport.next_button)
    cards.playhead.elapse(0.2)
    values = {name: value for name, value, _ in cards.bars()}
    assert 0 < values["e+s"] < 9
    assert cards.bars()[0][0] == "d+e"
    cards.playhead.elapse(5)
    assert cards.bars()[0][:2] == ("e+s", 9)


def test_tiles_slide_together(cards):
    def distance():
        rects = cards.corpus.words.visible_rows()[2].rects
        return rects[4].left() - rects[3].left()

    cards.click(cards.transport.next_button, 3)
    distances = [distance()]
    for _ in range(2):
        cards.playhead.elapse(0.15)
        distances.append(distance())
    assert distances[0] > distances[1] > distances[2]
    assert cards.words()[2] == "n e w e s t"


def test_reduced_motion_shows_the_end_of_a_beat(cards):
    theme().set_reduced_motion(True)
    cards.click(cards.transport.next_button, 3)
    assert cards.words()[2] == "n e w es t"


def test_quick_clicks_paint_the_same_as_a_jump(cards):
    def pictures():
        cards.qtbot.wait(1)
        return [card.grab().toImage() for card in (cards.corpus, cards.pairs, cards.rules)]

    cards.click(cards.transport.next_button, 11)
    cards.playhead.elapse(5)
    clicked = pictures()
    cards.playhead.to_last()
    assert pictures() != clicked
    cards.playhead.seek(4, Beat.CHOOSE)
    assert pictures() == clicked


def test_a_pill_goes_to_its_beat(cards):
    cards.click(cards.narration.pills[Beat.CHOOSE], 2)
    assert (cards.playhead.merge, cards.playhead.beat) == (1, Beat.CHOOSE)
    assert cards.narration.pills[Beat.CHOOSE].isChecked()


def test_hovering_a_bar_lights_its_pair_with_the_counts_of_the_bar(cards, qtbot):
    cards.playhead.seek(1)
    cards.hover_bar(2)
    qtbot.waitUntil(lambda: cards.gains() == [0, 2, 6, 0])
    assert [set(row.hovered) for row in cards.corpus.words.rows(4)] == [set(), {2}, {2}, set()]
    assert cards.words()[2] == "n e w e s t"
    qtbot.mouseMove(cards.narration)
    qtbot.waitUntil(lambda: cards.words()[2] == "n e w es t")


def test_the_keyboard_points_at_bars(cards, qtbot):
    cards.playhead.seek(1, Beat.COUNT)
    qtbot.keyClick(cards.pairs.chart, Qt.Key.Key_Down)
    assert cards.session.document.hovered_pair == cards.pairs.chart.placed[1].bar.key


def test_clicking_a_tile_selects_its_piece(cards, qtbot):
    cards.playhead.seek(2)
    _, rect = cards.corpus.words.visible_rows()[2].tiles()[-1]
    qtbot.mouseClick(cards.corpus.words.viewport(), LEFT, pos=rect.center().toPoint())
    assert cards.session.trace.label(cards.session.trained_text.piece) == "est"


def test_clicking_a_merge_goes_to_its_step(cards, qtbot):
    cards.playhead.seek(5)
    table = cards.rules.merges
    qtbot.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(1, 0)).center()
    )
    assert cards.playhead.step == 2
    assert cards.session.trace.label(cards.session.trained_text.piece) == "est"


def test_search_follows_the_playhead_in_both_lists(cards, qtbot, qtmodeltester):
    cards.playhead.seek(2)
    qtbot.keyClicks(cards.rules.search, "est")
    assert listed(cards.rules.merges) == ["Merge 2: es + t → est, 9 times"]
    cards.playhead.to_last()
    assert len(listed(cards.rules.merges)) == 3
    qtmodeltester.check(cards.rules.merges.model())
    cards.playhead.seek(1)
    assert listed(cards.rules.merges) == []
    cards.rules.tabs.setCurrentIndex(1)
    cards.rules.search.setText("s")
    assert listed(cards.rules.vocabulary) == ["Id 8: s, base symbol", "Id 11: es, merge 1"]
    cards.rules.search.clear()
    assert len(listed(cards.rules.vocabulary)) == 12
    qtmodeltester.check(cards.rules.vocabulary.model())


@pytest.mark.parametrize("query", ["3", "l + o", "LO", "6C 6F"])
def test_a_merge_is_found_by_number_or_as_written(cards, query):
    cards.playhead.seek(3)
    cards.rules.search.setText(query)
    assert listed(cards.rules.merges) == ["Merge 3: l + o → lo, 7 times"]


def test_the_scrubber_takes_mouse_and_keys(cards, qtbot):
    scrubber = cards.transport.scrubber
    qtbot.mousePress(scrubber, LEFT, pos=scrubber.position_of(7).toPoint())
    assert cards.transport.position.text() == "merge 7 of 12"
    qtbot.mouseMove(scrubber, scrubber.position_of(3).toPoint())
    qtbot.mouseRelease(scrubber, LEFT, pos=QPoint(1, 1))
    assert cards.playhead.step == 3
    qtbot.keyClick(scrubber, Qt.Key.Key_Right)
    assert cards.words()[0] == "low"
    qtbot.keyClick(scrubber, Qt.Key.Key_End)
    assert cards.narration.detail.text().endswith("Training ends here: no pairs left.")
    assert not cards.transport.next_button.isEnabled()


def test_fast_play_runs_to_the_end(cards, qtbot):
    qtbot.keyClick(cards.transport.speed_box, Qt.Key.Key_End)
    cards.click(cards.transport.play_button)
    assert cards.transport.play_button.text() == "Pause"
    qtbot.waitUntil(lambda: cards.transport.play_button.text() == "Play")
    assert cards.words() == ["low", "lower", "newest", "widest"]


def test_overlapping_pairs_all_count_but_do_not_all_join(cards):
    cards.open(Corpus.from_counts({"aaa": 2}))
    cards.playhead.seek(1)
    assert (cards.words(), cards.gains()) == (["aa a"], [4])


def test_a_large_corpus_shows_the_words_touched_most(cards):
    cards.open(Corpus.from_counts({f"{chr(0x400 + n)}ab": n + 1 for n in range(80)}))
    cards.playhead.seek(1, Beat.CHOOSE)
    assert cards.gains() == list(range(80, 30, -1))
    assert cards.corpus.caption.text() == "a + b occurs in 80 of 80 words."
    assert len(cards.words()) < 12


def test_a_long_word_is_a_window_round_the_pair(cards):
    unique = "".join(chr(0x4E00 + n) for n in range(4000))
    word = f"{unique[:2000]}ab{unique[2000:]}ab"
    cards.open(Corpus.from_counts({word: 1}), Settings(merges=1).with_scheme(Scheme.CHARS))
    cards.playhead.seek(1)
    (row,) = cards.corpus.words.visible_rows()
    assert " ab " in cards.words()[0]
    assert (row.cut_before, row.cut_after, cards.gains()) == (True, True, [2])
    assert all(rect.right() <= row.area.right() for _, rect in row.tiles())


def test_a_corpus_without_pairs_says_so(cards):
    cards.playhead.seek(5)
    cards.open(Corpus.from_text("a b c"))
    assert cards.narration.headline.text() == "No merge was learned: no pairs left."
    assert (cards.bars(), listed(cards.rules.merges)) == ([], [])
    assert not cards.transport.play_button.isEnabled()
    assert not cards.grab().isNull()


@pytest.mark.parametrize("scheme", Scheme)
def test_every_scheme_paints_and_its_tiles_are_the_traces_tokens(cards, scheme):
    text = "</w> aaaa שלום שלום 🦙🦙"
    cards.open(Corpus.from_text(text), Settings(min_count=1).with_scheme(scheme))
    trace = cards.session.trace
    for step in range(len(trace) + 1):
        cards.playhead.seek(step)
        cards.repaint()
        for word, row in enumerate(cards.corpus.words.rows(10)):
            labels = [trace.label(piece) for _, piece in trace.word_tokens(word, step)]
            assert row.spelled(merged=True) == " ".join(labels)
