import unicodedata

import pytest

from explorer.analysis.train.cut_script import cut_script, cut_script_in
from explorer.core.corpus.corpus import Corpus
from explorer.core.corpus.counting import WordCounter
from explorer.core.options import with_options
from explorer.core.settings import Settings
from explorer.storage.corpus.presets import load_preset

HINDI = "हर बच्चे को किताब पढ़ने का अधिकार है। "
CUT = {
    "Devanagari": HINDI,
    "Thai": "วันนี้นักเรียนอ่านหนังสือภาษาไทยที่ห้องสมุด",
    "Burmese": "ကလေးတိုင်း စာအုပ်ဖတ်သည်",
    "Tamil": "குழந்தைகள் புத்தகம் படிக்கிறார்கள்",
    "Arabic": "كَتَبَ الوَلَدُ رِسَالَةً",
    "Latin": unicodedata.normalize("NFD", "Mọi người đều được đọc sách"),
}
WHOLE = [
    "A café, a ❤️ and a naïve résumé.",
    "今天天气很好。",
    "Дети читают книгу, а за́мок стоит на горе.",
    "يقرأ الأطفال الكتب في المدرسة كل يوم تقريباً",
    "The word किताब means a book. " + "It is read aloud in the evening. " * 20,
]


@pytest.mark.parametrize("split", ["gpt2", "cl100k"])
@pytest.mark.parametrize("script", CUT)
def test_a_script_that_is_cut_is_named_with_a_word_and_a_remedy(script, split):
    found = cut_script_in(CUT[script], with_options(Settings(), split=split))
    assert (found.script, found.remedy.name) == (script, "o200k")
    assert "".join(found.parts) == found.word
    assert found.word in CUT[script]
    assert (len(found.parts) > 1, found.remedy.words(found.word)) == (True, [found.word])


def test_other_texts_and_other_settings_pass():
    assert [text for text in WHOLE if cut_script_in(text, Settings())] == []
    for split in ("o200k", "whitespace", "none"):
        assert not cut_script_in(HINDI, with_options(Settings(), split=split))
    assert not cut_script_in(CUT["Latin"], with_options(Settings(), normalize="nfc"))


def test_a_script_is_found_late_in_a_corpus_of_any_form():
    english = load_preset("english").corpus.text
    counter = WordCounter(Settings(), whole_characters=1_000)
    for part in (english, english, english, HINDI * 500):
        counter.feed(part)
    streamed = counter.corpus("large")
    assert streamed.cut_by
    assert len(streamed.sample()) < 70_000
    counts = Corpus.from_counts(dict.fromkeys(HINDI.split(), 3))
    for corpus in (streamed, Corpus.from_text(english * 3 + HINDI * 500), counts):
        assert cut_script(corpus, Settings()).script == "Devanagari"
