from decimal import Decimal

import pytest

from explorer.analysis.compare.amounts import read_price, read_window
from explorer.analysis.compare.cost import WindowCut, cut_off, share
from explorer.core.corpus.corpus import Corpus
from explorer.core.errors import ExplorerError
from explorer.core.settings import Settings
from explorer.core.training import train


@pytest.mark.parametrize(
    "typed", ["2.5", "2,50", "$2.50", " 2,5 € ", "USD 2.5", "2.500", "2.5 credits", "２.５"]
)
def test_a_price_as_people_type_it(typed):
    assert read_price(typed).amount == Decimal("2.5")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("$2.50", "$0.0025"),
        ("0,075 €", "0.000075 €"),
        ("1.250,50", "1.25"),
        ("1,250,000.5", "1,250.00"),
        (".5", "0.0005"),
        ("0", "0.00"),
    ],
)
def test_the_cost_of_a_thousand_tokens(typed, written):
    price = read_price(typed)
    assert price.written(price.of(1000)) == written


@pytest.mark.parametrize(
    "typed", ["free", "-1", "nan", "INF", "1e3", "2.5k", "2..5", "1,2,3", "$", ".", "2 5", "2,500"]
)
def test_what_is_no_price_is_never_misread(typed):
    with pytest.raises(ExplorerError, match="price"):
        read_price(typed)


@pytest.mark.parametrize("typed", ["128000", "128,000", "128.000", "128 000", "128K", "0.128M"])
def test_a_window_as_people_type_it(typed):
    assert read_window(typed) == 128_000


@pytest.mark.parametrize("typed", ["", "0", "-5", "1.5", "big", "2000M", "9" * 5000])
def test_what_is_no_window(typed):
    with pytest.raises(ExplorerError, match="window size"):
        read_window(typed)


def test_the_cut_can_fall_inside_a_character():
    encoding = train(Corpus.from_text("a b", "bytes"), Settings()).tokenizer().encode("café!")
    assert cut_off(encoding, 3) == WindowCut(3, 3, 3, inside_character=False)
    assert cut_off(encoding, 4) == WindowCut(2, 3, 4, inside_character=True)
    assert cut_off(encoding, 5) == WindowCut(1, 4, 5, inside_character=False)
    assert cut_off(encoding, 6) is None


def test_nearly_all_is_not_shown_as_all():
    assert [share(part) for part in (0.001, 0.5, 0.999, 1)] == ["<1%", "50%", "99%", "1.0×"]
