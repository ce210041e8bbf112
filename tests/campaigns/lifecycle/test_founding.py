import re

import pytest
from django.urls import reverse

from campaigns.models import Campaign, Member
from campaigns.stream.endpoint import PATH
from rules.games import games
from rules.inputs import Option
from tests.support.cast import client_of

NEW = reverse("campaign_new")


def found(person, **typed):
    return client_of(person).post(NEW, {"name": "Nest", "game": "bughunters"} | typed, follow=True)


def founded_by(person):
    return Campaign.objects.filter(member__user=person.user).exclude(pk=person.campaign_id)


def test_the_founder_is_the_gm_and_lands_on_the_first_steps(player):
    page = found(player)
    seat = Member.objects.get(campaign=founded_by(player).get())
    assert (seat.name, seat.role) == ("Pavel", "gm")
    assert "Invite your players" in page.text


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("Zoë", "zoe"),
        ("山田", "campaign"),
        ("O'Brien-Smith", "obrien-smith"),
        ("__a_b__", "a-b"),
        ("x" * 80, "x" * 40),
        ("<b>../..</b>", "bb"),
    ],
)
def test_any_name_gets_a_working_address(player, name, start):
    page = found(player, name=name)
    campaign = founded_by(player).get()
    assert (page.status_code, campaign.name) == (200, name)
    assert re.fullmatch(rf"{start}-[a-z0-9]{{8}}", campaign.slug)
    assert PATH.fullmatch(f"/c/{campaign.slug}/stream")
    assert "<b>../" not in page.text


def test_a_double_click_makes_one_campaign_and_both_clicks_open_it(player):
    first, second = found(player, key="k" * 32), found(player, key="k" * 32)
    assert first.redirect_chain == second.redirect_chain == [(founded_by(player).get().get_absolute_url(), 302)]


def test_another_persons_key_does_not_lead_to_their_campaign(player, outsider):
    found(player, key="k" * 32)
    found(outsider, key="k" * 32)
    assert founded_by(player).get() != founded_by(outsider).get()


@pytest.mark.parametrize(
    "typed", [{"name": " "}, {"name": "x" * 81}, {"name": "a\0b"}, {"game": "chess"}, {"setting_bughunters": "mars"}]
)
def test_bad_input_is_shown_beside_its_field_and_stores_nothing(player, typed):
    page = found(player, **typed)
    assert list(page.context["form"].errors) == list(typed)
    assert "errorlist" in page.text
    assert not founded_by(player).exists()


def test_a_game_with_settings_offers_them_and_keeps_the_choice(player, monkeypatch):
    settings = [Option("earth", "Earth"), Option("mars", "Red Mars")]
    monkeypatch.setattr(type(games()["bughunters"]), "settings", settings)
    assert "Red Mars" in client_of(player).get(NEW).text
    assert "Red Mars" in found(player, setting_bughunters="mars").text
    assert founded_by(player).get().setting == "mars"
