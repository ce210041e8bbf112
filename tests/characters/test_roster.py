from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections
from django.urls import reverse

from campaigns.members.actions.seating import leave
from campaigns.models import Event
from characters.core.models import Character, CharacterKind
from characters.roster.queries import roster_for
from tests.characters.editing import address, edit, post
from tests.support.cast import client_of, fresh, make_character


def make(member, route, **data):
    return client_of(member, htmx=True).post(reverse(route, args=[member.campaign.slug]), data)


def notices():
    return [event.body.text for event in Event.objects.filter(kind="notice").order_by("sequence")]


@pytest.fixture
def ready_made(campaign):
    return make_character(None, "Lind", campaign=campaign, kind=CharacterKind.READY_MADE)


def test_the_roster_keeps_its_groups_apart_with_my_own_first(campaign, gm, player, other_player, ready_made):
    make_character(other_player, "Theirs")
    make_character(player, "Mine")
    make_character(player, "Fallen", status="dead")
    make_character(None, "Queen", campaign=campaign, kind=CharacterKind.NPC)
    groups = {name: [each.name for each in group] for name, group in vars(roster_for(player)).items()}
    assert groups == {"party": ["Mine", "Theirs"], "offered": ["Lind"], "departed": ["Fallen"], "npcs": []}
    assert [each.name for each in roster_for(gm).npcs] == ["Queen"]


def test_a_blank_sheet_is_made_once_however_often_it_is_sent(campaign, player):
    for _ in range(2):
        make(player, "character_blank", name="Okafor", key="the-same-key")
    made = Character.objects.get()
    assert (made.owner, made.sheet) == (player, campaign.game.blank(campaign.rulebook))
    assert notices() == ["Okafor joins the party."]


def test_a_blank_sheet_needs_a_name_and_only_a_gm_makes_npcs(player):
    assert 'data-field="name"' in make(player, "character_blank", name=" \x00").text
    assert make(player, "character_blank", name="Spy", kind="npc").status_code == 403
    assert not Character.objects.exists()


def test_the_gm_generates_offers_and_withdraws(gm, player):
    make(gm, "character_generate", kind="ready")
    made = Character.objects.get()
    assert [each.uid for each in roster_for(player).offered] == [made.uid]
    post(gm, "character_withdraw", made)
    assert post(player, "character_claim", made).status_code == 404
    post(gm, "character_offer", made)
    assert post(player, "character_claim", made)["HX-Redirect"] == reverse("table", args=[gm.campaign.slug])
    assert "already been claimed" in post(gm, "character_withdraw", made).text
    assert "someone else" in post(gm, "character_offer", made).text
    assert fresh(made).owner == player


def test_of_two_claims_at_once_one_wins_and_the_other_is_told(transactional_db, player, other_player, ready_made):
    url, together = address("character_claim", ready_made), Barrier(2, timeout=30)

    def claim(client):
        together.wait()
        try:
            return client.post(url)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(claim, [client_of(each, htmx=True) for each in (player, other_player)])
    won, lost = sorted(answers, key=lambda answer: answer.status_code)
    assert (won.status_code, len(notices())) == (200, 1)
    assert f"{fresh(ready_made).owner.name} has already claimed Lind" in lost.text


def test_a_borrower_edits_but_cannot_retire_or_delete_and_loses_it_when_taken_back(gm, player, other_player):
    okafor = make_character(player)
    post(gm, "character_lend", okafor, to=other_player.uid)
    edit(other_player, okafor, "notes", "Kept him alive")
    assert post(other_player, "character_delete", okafor).status_code == 403
    assert post(other_player, "character_status", okafor, status="retired").status_code == 403
    post(gm, "character_end_loan", okafor)
    assert post(other_player, "sheet_field", okafor, path="notes").status_code == 403
    assert notices() == ["Odile is playing Okafor for now.", "Okafor is no longer on loan."]


def test_a_loan_ends_when_the_borrower_leaves(gm, player, other_player):
    okafor = make_character(player, borrower=other_player)
    leave(other_player)
    assert (fresh(okafor).owner, fresh(okafor).borrower) == (player, None)


@pytest.mark.parametrize("route", ["character_give", "character_lend"])
def test_a_character_goes_only_to_someone_who_plays_here(gm, player, spectator, outsider, route):
    okafor = make_character(player)
    for uid in (spectator.uid, outsider.uid, "\x00"):
        assert "Choose someone who plays" in post(gm, route, okafor, to=uid).text
    assert fresh(okafor).player_id == player.pk


def test_giving_a_character_away_ends_its_loan(gm, player, other_player):
    okafor = make_character(player, borrower=gm)
    post(gm, "character_give", okafor, to=other_player.uid)
    assert (fresh(okafor).owner, fresh(okafor).borrower) == (other_player, None)


def test_the_owner_retires_and_brings_back_but_only_the_gm_raises_the_dead(gm, player):
    okafor = make_character(player)
    for member, status in ((player, "retired"), (player, "active"), (gm, "dead"), (gm, "dead")):
        post(member, "character_status", okafor, status=status)
    for status in ("active", "retired"):
        assert post(player, "character_status", okafor, status=status).status_code == 403
    assert notices() == ["Okafor retires.", "Okafor is back with the party.", "Okafor is dead."]
