"""A move that heeds the party, as Underworld's overdue courtesy call needs."""

import pytest

from characters.core.models import CharacterKind, Status
from rules.games.underworld.moves.courtesy import OVERDUE
from tests.rules.games.underworld.crew import crook
from tests.support.cast import make_campaign, make_character, queries_for
from tests.support.table import last_entry, words


@pytest.fixture
def campaign(db):
    return make_campaign("underworld")


def fixer(owner, name, *, overdue=False, **fields):
    return make_character(owner, name, sheet=crook(skills={"streetwise": 1}, conditions=[OVERDUE] * overdue), **fields)


def working(who, character):
    who.post("check", character.uid, check="task:streetwise")
    return last_entry(character.campaign).body.lines[0].working


def test_the_party_is_at_minus_one_until_its_last_overdue_call_is_paid(pavel, odile, player, other_player):
    kesh = fixer(player, "Kesh")
    voss, maro = (fixer(other_player, name, overdue=True) for name in ("Voss", "Maro"))
    assert working(pavel, kesh).endswith("Intelligence 7, −1 for Voss's overdue courtesy call")
    assert "Streetwise 72%" in words(pavel.get("table_part", "panel"))

    odile.post("move", voss.uid, "courtesy-call")
    assert "Still overdue: Maro." in odile.log
    odile.post("move", maro.uid, "courtesy-call")
    assert "courtesy" not in working(pavel, kesh)
    assert "Streetwise 83%" in words(pavel.get("table_part", "panel"))


def test_nobody_outside_the_party_brings_the_penalty_or_suffers_it(greta, pavel, gm, player):
    kesh, fence = fixer(player, "Kesh"), fixer(gm, "Fence", kind=CharacterKind.NPC)
    fixer(gm, "Rival", overdue=True, kind=CharacterKind.NPC)
    fixer(player, "Old Renn", overdue=True, status=Status.RETIRED)
    assert "courtesy" not in working(pavel, kesh)
    fixer(player, "Voss", overdue=True)
    assert "courtesy" not in working(greta, fence)


def test_a_sheet_reads_the_party_once_however_many_buttons_it_has(player):
    few, many = fixer(player, "Kesh"), make_character(player, sheet=crook(skills={"admin": 1, "axe": 1, "pilot": 1}))
    assert queries_for(player, few.get_absolute_url()) == queries_for(player, many.get_absolute_url())
