import pytest

from rules.games.underworld.creation.ranks import seek_promotion, transfer
from tests.rules.games.underworld.crew import PASS, live, member


def test_a_natural_twelve_makes_a_listener_an_enforcer_and_ends_the_terms_promotions():
    life = member("syndicate")
    live(seek_promotion(life, 8), 6, 6)
    sheet = life.sheet
    assert (sheet.rank, sheet.made, len(sheet.connections), sheet.brownie_points) == ("Enforcer", True, 1, 1)
    assert live(seek_promotion(life, 8)).rolls == {}


def test_a_modified_twelve_is_an_ordinary_promotion():
    life = member("syndicate", profile="777977")
    live(seek_promotion(life, 8), 6, 5)
    assert life.sheet.rank == "Runner"


def test_working_ranks_rise_every_year_and_made_ranks_once_a_term():
    life, held = member("syndicate"), []
    for _ in range(3):
        live(seek_promotion(life, 8), 4, 4)
        held.append(life.sheet.rank)
    assert (held, len(life.sheet.connections)) == (["Runner", "Worker", "Enforcer"], 1)
    life.sheet.terms += 1
    live(seek_promotion(life, 8), 1, 2)
    live(seek_promotion(life, 8), 6, 6)
    assert live(seek_promotion(life, 8)).rolls == {}
    assert (life.sheet.rank, len(life.sheet.connections)) == ("Seller", 1)


@pytest.mark.parametrize("who", [("independent",), ("syndicate", "Kingpin"), ("gang",)])
def test_independents_kingpins_and_second_term_gang_members_do_not_throw(who):
    assert live(seek_promotion(member(*who), 8)).rolls == {}


def test_an_early_starter_is_not_promoted_until_the_second_term():
    life = member("syndicate", terms=1)
    life.started_early = True
    assert live(seek_promotion(life, 8)).rolls == {}
    life.sheet.terms = 2
    live(seek_promotion(life, 8), *PASS)
    assert life.sheet.rank == "Runner"


def test_a_gang_member_leads_on_less_than_the_terms_served():
    life = member("gang", terms=3)
    live(seek_promotion(life, 8), 1, 1)
    assert life.sheet.rank == "Leader"
    live(seek_promotion(life, 8), 1, 2)
    assert life.sheet.rank == "Follower"


@pytest.mark.parametrize(
    ("before", "die", "after"),
    [
        (("syndicate", "Worker"), 2, ("syndicate", "Runner", False)),
        (("syndicate", "Listener"), 1, ("syndicate", "Listener", False)),
        (("syndicate", "Enforcer"), 1, ("syndicate", "Worker", False)),
        (("syndicate", "Boss"), 3, ("gang", "Follower", False)),
        (("gang",), 1, ("syndicate", "Listener", False)),
        (("gang",), 5, ("independent", "", False)),
    ],
)
def test_a_transfer_changes_organisation_and_costs_rank(before, die, after):
    life = member(*before)
    live(transfer(life, "transfer"), die)
    assert (life.sheet.organisation, life.sheet.rank, life.sheet.made) == after
