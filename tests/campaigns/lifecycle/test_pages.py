from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns.core.members import Role
from campaigns.lifecycle.actions import founding
from campaigns.members.actions import inviting
from campaigns.members.actions import seating as members
from campaigns.sessions import actions as sessions
from tests.support.cast import client_of, make_campaign, make_character, make_member, queries_for


def test_home_lists_my_campaigns_with_the_live_one_first_and_the_archived_apart(gm, outsider):
    make_member(make_campaign(name="Newer"), "Greta")
    founding.archive(make_member(make_campaign(name="Finished"), "Greta", Role.GM))
    members.leave(make_member(make_campaign(name="Abandoned"), "Greta"))
    sessions.start(gm)
    page = client_of(gm).get("/")
    assert [seat.campaign.name for seat in page.context["seats"]] == ["Hive Run", "Newer"]
    assert [seat.campaign.name for seat in page.context["archived"]] == ["Finished"]
    assert page.text.count("Live now") == 1


def test_home_lists_my_characters(player):
    make_character(player, "Okafor")
    assert "Okafor" in client_of(player).get("/").text


def test_an_empty_home_says_how_to_run_a_game_and_how_to_join_one(player):
    members.leave(player)
    page = client_of(player).get("/").text
    assert reverse("campaign_new") in page
    assert "invitation link" in page


def test_the_front_page_prompts_only_a_player_without_a_character(gm, player, other_player, spectator):
    make_character(other_player)
    pages = {
        seat: client_of(seat).get(gm.campaign.get_absolute_url()).text for seat in (gm, player, other_player, spectator)
    }
    assert [seat for seat, page in pages.items() if "Make or claim" in page] == [player]
    assert [seat for seat, page in pages.items() if "Getting started" in page] == [gm]


def test_the_front_page_shows_the_live_session_and_then_the_last(gm):
    sessions.start(gm, 7, "The Nest")
    assert "Now playing" in client_of(gm).get(gm.campaign.get_absolute_url()).text
    sessions.end(gm)
    page = client_of(gm).get(gm.campaign.get_absolute_url()).text
    assert "Last time" in page
    assert "Session 7 · The Nest" in page


@pytest.mark.parametrize("name", ["home", "campaign", "members", "sessions", "session", "campaign_settings"])
def test_a_page_makes_no_more_queries_as_rows_grow(gm, name):
    def grow(number):
        make_character(make_member(gm.campaign, f"Player{number}"))
        make_character(make_member(make_campaign(), "Greta"))
        inviting.invite(gm, Role.PLAYER, timedelta(days=1))
        sessions.start(gm)
        return sessions.end(gm)

    def queries(session):
        arguments = {"home": [], "session": [gm.campaign.slug, session.uid]}.get(name, [gm.campaign.slug])
        return queries_for(gm, reverse(name, args=arguments))

    few = queries(grow(0))
    assert queries([grow(number) for number in range(1, 5)][-1]) == few <= 15
