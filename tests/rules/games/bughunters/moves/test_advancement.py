import pytest

from rules.clock import DAY
from rules.games.bughunters.game import GAME
from rules.moves import Objection
from rules.refusal import Refusal
from tests.rules.games.bughunters.squad import (
    BOOK,
    SMALL_ARMS,
    SPECIAL,
    offered,
    play,
    steep,
    trooper,
    wait,
)


def test_ap_buy_steep_traits_and_areas_at_one_three_and_five():
    sheet = trooper()
    play("award-ap", sheet, amount=14)
    play("raise-area", sheet, area=SMALL_ARMS, points=2)
    play("raise-trait", sheet, trait="physical", points=2)
    play("learn-area", sheet, area="law")
    assert (sheet.ap, steep(sheet, SMALL_ARMS), sheet.physical.score, steep(sheet, "law")) == (1, 64, 67, 5)
    assert not any("TRAIT" in note for note in GAME.broken_rules(BOOK, sheet))
    assert (offered("raise-area", sheet), offered("raise-trait", sheet)) == ([""], [])


def test_an_area_gains_at_most_five_in_a_month():
    sheet = trooper(ap=20)
    play("raise-area", sheet, area=SMALL_ARMS, points=3)
    play("raise-area", sheet, area=SMALL_ARMS, points=2, now=20 * DAY)
    with pytest.raises(Objection, match="at most 5 STEEP in a game month"):
        play("raise-area", sheet, area=SMALL_ARMS, now=29 * DAY)
    assert wait(sheet, DAY, now=29 * DAY).effects[0].label == "Weapons, Small Arms can be raised again"
    play("raise-area", sheet, area=SMALL_ARMS, points=5, now=30 * DAY)
    assert steep(sheet, SMALL_ARMS) == 72


def test_too_few_ap_are_refused_and_overruling_takes_what_there_is():
    sheet = trooper(ap=2)
    with pytest.raises(Objection, match="costs 3 AP, and Vasko has 2"):
        play("raise-trait", sheet)
    play("raise-trait", sheet, overruled=True)
    assert (sheet.ap, sheet.mental.score) == (0, 46)


@pytest.mark.parametrize(
    ("area", "start", "news"),
    [
        ("piloting", 25, "Aerospace"),
        ("navigation-interstellar", 50, "Hyperspace"),
        ("law", 19, "allowed: 2"),
        (SPECIAL, 25, "Burst and Autofire"),
    ],
)
def test_passing_a_threshold_is_announced(area, start, news):
    (line,) = play("raise-area", trooper(areas={area: start}, ap=1), area=area).tells
    assert news in line.text


def test_a_new_language_needs_its_name():
    with pytest.raises(Refusal, match="Name the language"):
        play("learn-area", trooper(ap=5), area="foreign-language")


def test_a_temporary_language_lasts_while_it_is_used():
    sheet = trooper(areas={"linguistics": 30})
    play("study-language", sheet, language="Tagalog", study="language-long")
    play("check", sheet, "foreign-language-tagalog", now=20 * DAY, dice=[50])
    wait(sheet, 29 * DAY, now=20 * DAY)
    assert steep(sheet, "foreign-language-tagalog") == 10
    wait(sheet, DAY, now=49 * DAY)
    assert "foreign-language-tagalog" not in offered("check", sheet)


def test_a_contest_keeps_a_temporary_language_fresh_too():
    sheet = trooper(areas={"linguistics": 30})
    play("study-language", sheet, language="Tagalog")
    play("contest", sheet, area="foreign-language-tagalog", now=20 * DAY, dice=[50, 50])
    wait(sheet, 29 * DAY, now=20 * DAY)
    assert steep(sheet, "foreign-language-tagalog") == 5


def test_buying_a_temporary_language_keeps_it():
    sheet = trooper(areas={"linguistics": 30}, ap=5)
    play("study-language", sheet, language="Tagalog")
    play("learn-area", sheet, area="foreign-language", language="tagalog")
    wait(sheet, 90 * DAY)
    assert steep(sheet, "foreign-language-tagalog") == 5
