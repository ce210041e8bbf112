from fractions import Fraction

import pytest

from rules.game import Lost
from rules.games.underworld.creation.life import Life
from rules.games.underworld.creation.youth import enlist, grow_up, roll_characteristics
from rules.games.underworld.game import GAME
from tests.rules.games.underworld.crew import BOOK, FAIL, PASS, crook, live

COLLEGE = {"youth.path": "college"}


def test_the_profile_is_six_hexadecimal_digits():
    life = Life(BOOK)
    live(roll_characteristics(life), 3, 4, 5, 5, 4, 5, 5, 6, 2, 3, 2, 2)
    assert life.sheet.characteristics.profile == "7A9B54"


def test_strength_and_low_standing_carry_two_ones_into_the_underworld():
    roll = live(enlist(Life(BOOK, crook("877777"))), 1, 1, 3, 4).rolls["youth.enlistment"]
    assert (roll.dice, roll.target, roll.chance) == ("2d6+3", "5+", 1)
    assert roll.working == "+1 for Social Standing 7, +2 for Strength 8"


def test_a_rejected_character_is_lost():
    lived = live(GAME.create(BOOK), *(3, 4) * 5, 4, 4, 2, 2, answers={"youth.path": "street"})
    assert isinstance(lived.result, Lost)
    assert "came to 4" in lived.result.text
    assert lived.rolls["youth.enlistment"].chance == Fraction(5, 6)


@pytest.mark.parametrize(("faces", "joined"), [((2, 3), "independent"), ((3, 3), "gang"), ((5, 5), "syndicate")])
def test_two_dice_pick_the_organisation(faces, joined):
    life = Life(BOOK, crook())
    live(enlist(life), *PASS, *faces)
    assert life.sheet.organisation == joined


@pytest.mark.parametrize(
    ("profile", "faces", "age", "education", "first_term"),
    [
        ("777777", (4, 4), 18, 7, 4),
        ("777797", (3, 4, 3, 3), 19, 9, 3),
        ("777777", (*PASS, 3, 4, 1, *FAIL), 22, 8, 4),
        ("777977", (*PASS, 2, 3, 6, *FAIL), 22, 12, 4),
        ("777747", (*PASS, *PASS, 3, 5, 5), 22, 10, 4),
        ("777A97", (*PASS, *PASS, 3, 4, 5), 22, 12, 4),
        ("7779C7", (*PASS, *PASS, 6, *PASS), 22, 15, 4),
    ],
    ids=["refused", "drops out", "least gain", "clever", "honours make 10", "honours add 1", "at most 15"],
)
def test_college(profile, faces, age, education, first_term):
    life = Life(BOOK, crook(profile))
    live(grow_up(life), *faces, answers=COLLEGE)
    assert (life.sheet.age, life.sheet.characteristics.education, life.first_term_years) == (age, education, first_term)


def test_an_early_start_is_at_fourteen_and_needs_the_campaigns_leave():
    life = Life(BOOK, crook())
    live(grow_up(life), answers={"youth.path": "early"})
    assert (life.sheet.age, life.started_early) == (14, True)
    strict = Life(GAME.rulebook(options={"early_start": False}), crook())
    assert live(grow_up(strict), until="youth.path").offered == ["street", "college"]
