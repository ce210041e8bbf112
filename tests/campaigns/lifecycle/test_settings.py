import pytest
from django.urls import reverse

from campaigns.core.members import Role
from campaigns.lifecycle.actions import founding
from campaigns.log.journal import writing
from campaigns.members.actions import seating as members
from campaigns.models import Campaign, GameSession, Member
from campaigns.sessions import actions as sessions
from rules.games import games
from rules.inputs import Flag, Number
from rules.refusal import Refusal
from tests.campaigns.pages import OpenForm
from tests.support.cast import client_of, make_campaign, make_member


def settings_of(gm):
    return OpenForm(gm, reverse("campaign_settings", args=[gm.campaign.slug]))


def stored(campaign):
    return Campaign.objects.get(pk=campaign.pk)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "fields", "opening"),
    [
        ("twurps", {"setting": "wild-west"}, "The American frontier"),
        ("twurps", {"setting": "wild-west", "blurb": "High noon."}, "High noon."),
        ("twurps", {"setting": "wild-west", "world_name": "Mars"}, "One set of percentile rules"),
        ("twurps", {"setting": "blank"}, "One set of percentile rules"),
        ("freeform", {"setting": "percentile"}, "Any other game"),
    ],
)
def test_a_campaign_is_introduced_in_the_most_particular_words_that_it_has(game, fields, opening):
    assert make_campaign(game, **fields).about.startswith(opening)


def test_the_settings_are_saved_and_the_address_stays(gm, campaign):
    settings_of(gm).send(name=" New   name ", blurb="One\r\nTwo", allows_real_dice=True, applies_damage=True)
    saved = stored(campaign)
    assert (saved.name, saved.blurb, saved.slug) == ("New name", "One\nTwo", campaign.slug)
    assert (saved.allows_real_dice, saved.applies_damage) == (True, True)


def test_a_games_options_reach_the_rulebook_whatever_they_are_called(gm, campaign, monkeypatch):
    options = [Flag("name", "Code names", default=True), Number("pay", "Pay", high=9, default=3)]
    monkeypatch.setattr(type(games()["bughunters"]), "options", options)
    assert list(settings_of(gm).send(option_pay=10).context["form"].errors) == ["option_pay"]
    settings_of(gm).send(option_name=False, option_pay=5)
    assert stored(campaign).rulebook.options.entered == {"name": False, "pay": 5}
    assert stored(campaign).name == "Hive Run"


def test_a_bad_name_keeps_what_was_typed_and_stores_nothing(gm, campaign):
    page = settings_of(gm).send(name="", blurb="Long in the writing")
    assert "Long in the writing" in page.text
    assert stored(campaign).blurb == ""


def test_two_gms_who_change_different_settings_both_have_their_way(gm, campaign):
    mine, theirs = settings_of(gm), settings_of(make_member(campaign, "Hana", Role.GM))
    theirs.send(allows_real_dice=True)
    mine.send(name="Nest")
    assert (stored(campaign).name, stored(campaign).allows_real_dice) == ("Nest", True)


def test_a_clash_on_one_setting_is_shown_and_saving_again_settles_it(gm, campaign):
    mine, theirs = settings_of(gm), settings_of(make_member(campaign, "Hana", Role.GM))
    theirs.send(name="Theirs")
    assert "changed this to “Theirs”" in mine.send(name="Mine").text
    assert stored(campaign).name == "Theirs"
    mine.send()
    assert stored(campaign).name == "Mine"


def test_archiving_ends_the_session_and_refuses_writing_until_it_is_reopened(gm, player, campaign):
    sessions.start(gm)
    founding.archive(gm)
    assert GameSession.objects.get().ended_at
    with pytest.raises(Refusal, match="archived"), writing(player):
        pass
    assert "archived" in settings_of(gm).send(name="Nest").context["form"].non_field_errors()[0]
    founding.reopen(gm)
    assert sessions.start(gm).number == 2


@pytest.mark.parametrize("name", ["campaign", "members", "sessions"])
def test_an_archived_campaigns_pages_open_and_say_so(gm, player, name):
    founding.archive(gm)
    page = client_of(player).get(reverse(name, args=[gm.campaign.slug]))
    assert page.text.count("This campaign is archived") == 1


def test_someone_may_leave_an_archived_campaign(gm, player):
    founding.archive(gm)
    members.leave(player)
    assert list(Member.objects.current()) == [gm]
