from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from rules.dice import odds
from rules.dice.chart import CHARACTER_WIDTH, chart


def test_two_dice_have_a_bar_for_each_total_and_the_mean_on_the_tallest():
    drawing = chart(odds("2d6"))
    seven = drawing.bars[5]
    assert [bar.name for bar in drawing.bars] == [str(total) for total in range(2, 13)]
    assert seven.title == "7: 16.67% (58.33% for this or more)"
    assert seven.height == pytest.approx(6 * drawing.bars[0].height, abs=0.1)
    assert (drawing.mean.at, drawing.mean.label) == (pytest.approx(seven.x + seven.width / 2, abs=0.02), "mean 7")


def test_totals_that_go_up_in_fives_get_a_bar_each():
    assert [bar.name for bar in chart(odds("d4*50+1")).bars] == ["51", "101", "151", "201"]


def test_many_totals_share_bars_evenly():
    drawing = chart(odds("d1000"))
    bars = drawing.bars
    assert drawing.caption == "total, in steps of 20"
    assert (bars[0].name, bars[0].at_least) == ("1 to 20", 1)
    assert {bar.chance for bar in bars} == {Fraction(1, 50)}


def test_the_thin_tail_of_exploding_dice_is_left_out_and_the_description_says_so():
    drawing = chart(odds("d6!"))
    assert int(drawing.bars[-1].name) < 30
    assert "nearly always" in drawing.description


@pytest.mark.parametrize(
    "text", ["0", "d2", "4dF", "d%", "d61", "30d6", "3d6!", "-d20*d20", "d6*10000000000000", "2d10daro", "9d10>=10"]
)
def test_every_chart_fits_and_shows_nearly_all_the_chances(text):
    drawing = chart(odds(text))
    assert 1 <= len(drawing.bars) <= 60
    assert sum(bar.chance for bar in drawing.bars) >= 0.999
    assert all(drawing.left <= bar.x < bar.x + bar.width <= drawing.right for bar in drawing.bars)
    assert all(drawing.top <= bar.y < drawing.base for bar in drawing.bars)
    assert drawing.ticks
    assert all(b.at - a.at > CHARACTER_WIDTH * len(a.label) for a, b in pairwise(drawing.ticks))


def test_the_drawing_is_named_svg_with_titled_bars_whatever_the_label_or_language():
    with translation.override("de"):
        markup = render_to_string("dice/chart.html", {"chart": chart(odds('2d6["<b>]'))})
    svg = ElementTree.fromstring(markup)
    assert '2d6["<b>]' in svg.get("aria-label")
    assert [float(bar.get("x")) > 0 and "%" in bar.findtext("title") for bar in svg.iter("rect")] == [True] * 11
    assert "style" not in markup
