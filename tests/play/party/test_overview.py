import pytest
from django.urls import reverse

from campaigns.log.journal import writing
from characters.core.models import CharacterKind, Status
from tests.play.clock.timekeeping import read, send
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import fresh, make_character, queries_for


@pytest.fixture
def okafor(player):
    return make_character(player, sheet=trooper(wounds=20, money=1200))


def set_money(member, character, money):
    with writing(member) as journal, journal.editing(fresh(character)) as document:
        document.sheet.money = money


def test_the_overview_has_skills_wounds_conditions_and_money(gm, other_player, campaign, okafor):
    make_character(other_player, "Lind", sheet=trooper(money=50))
    make_character(None, "Drone", sheet=trooper(money=7), campaign=campaign, kind=CharacterKind.NPC)
    send(gm, "gm_move", "add-condition", characters=okafor.uid, condition="prone", unit="minute", count=5)
    page = read(gm, "party_overview")
    for part in ("Small Arms 62", "45/65", "Prone 5 minutes left", "1,200 BUCs", "Between them: 1,250 BUCs"):
        assert part in page
    assert "Drone" not in page


def test_it_lists_the_three_newest_edits_by_hand_and_not_what_the_rules_did(gm, player, okafor):
    for money in (11, 22, 33, 44):
        set_money(player, okafor, money)
    send(gm, "gm_move", "damage", characters=okafor.uid, amount=5)
    edits = read(gm, "party_overview").partition("Recent edits")[2]
    assert edits.index("33 BUCs 44 BUCs Pavel") < edits.index("11 BUCs 22 BUCs Pavel")
    assert (edits.count("Pavel"), edits.count("Greta")) == (3, 0)


def test_it_takes_as_few_queries_for_twelve_as_for_one(gm, player, campaign, okafor):
    address = reverse("party_overview", args=[campaign.slug])
    few = queries_for(gm, address)
    for number in range(11):
        set_money(player, make_character(player, f"Trooper {number}", sheet=trooper()), 5)
    assert queries_for(gm, address) == few <= 15


def test_only_a_gm_is_asked_to_confirm_a_death(gm, player, okafor):
    assert "Confirm death" not in read(gm) + read(gm, "party_overview")
    send(gm, "gm_move", "damage", characters=okafor.uid, amount=45)
    assert "Confirm death" in read(gm)
    assert "Confirm death" in read(gm, "party_overview")
    assert "Confirm death" not in read(player)


def test_the_dead_leave_the_party_and_their_player_is_offered_a_replacement(gm, player, other_player, okafor):
    send(gm, "character_status", okafor.uid, status="dead")
    assert "Okafor" not in read(player, "table_part", "party")
    assert "Okafor is dead You can still read the sheet" in read(player, "table_part", "panel")
    assert "replacement" not in read(other_player)
    assert "Mark as alive" in read(gm, "party_overview")

    send(gm, "character_status", okafor.uid, status="active")
    assert fresh(okafor).status == Status.ACTIVE
    assert "replacement" not in read(player)


def test_an_npcs_death_is_logged_for_gms_alone(gm, player, campaign):
    drone = make_character(None, "Drone", sheet=trooper(), campaign=campaign, kind=CharacterKind.NPC)
    send(gm, "character_status", drone.uid, status="dead")
    assert "Drone is dead" in read(gm)
    assert "Drone" not in read(player)
