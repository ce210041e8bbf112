import pytest
from django.urls import reverse

from campaigns.houserules.actions.saving import renew_tables_stamp, store_version
from campaigns.lifecycle.forms import SettingsForm
from campaigns.log.journal import writing_as_gm
from campaigns.models import Campaign, Member, TableVersion
from campaigns.worlds.entries import Entry
from rules.games.twurps import data
from rules.games.twurps.game import BACKGROUNDS
from rules.games.twurps.world_template import TEMPLATE
from rules.grids.versions import succeeding
from tests.campaigns.worlds.designing import address, as_drawn, form_for, now, text_of
from tests.support.cast import client_of, make_campaign, make_character
from tests.support.systems import switch_game

TOPICS = {topic.file.slug: topic for part in TEMPLATE.parts for topic in part.topics}


@pytest.fixture
def campaign(db):
    return make_campaign("twurps", setting="blank")


@pytest.mark.parametrize(("setting", "extra"), [("blank", {}), ("victorian", {"design": "on"})])
def test_a_new_campaign_can_open_in_the_designer(gm, setting, extra):
    sent = {"name": "Mine", "game": "twurps", "setting_twurps": setting} | extra
    response, made = client_of(gm).post(reverse("campaign_new"), sent), Campaign.objects.get(name="Mine")
    assert (response.url, made.setting) == (reverse("world", args=[made.slug]), setting)


def test_a_game_without_a_template_has_no_designer(outsider):
    assert client_of(outsider).get(address(outsider, "world")).status_code == 404
    assert "World designer" not in text_of(client_of(outsider).get(address(outsider, "campaign_rules")))


def test_players_see_the_worlds_name_and_look(gm, player):
    client_of(gm).post(address(gm, "world"), {"name": "Tide <b>wrack", "look": "victorian"})
    for url in (reverse("home"), address(gm, "campaign"), address(gm, "campaign_rules")):
        page = client_of(player).get(url).content.decode()
        assert "Tide &lt;b&gt;wrack" in page
        assert 'data-setting="victorian"' in page
    assert now(gm).setting == "blank"


def test_every_part_and_form_opens_in_a_few_queries(gm, django_assert_max_num_queries):
    switch_game(gm.campaign, "twurps", "victorian")
    client = client_of(gm)
    urls = [address(gm, "world_part", part.slug) for part in TEMPLATE.parts]
    urls += [address(gm, "world_entry", slug) for slug, topic in TOPICS.items() if not topic.file.default.dice]
    for url in (*urls, address(gm, "world"), address(gm, "world_samples")):
        with django_assert_max_num_queries(15):
            assert client.get(url).status_code == 200


@pytest.mark.parametrize("setting", BACKGROUNDS)
def test_an_untouched_form_reads_back_as_its_row(gm, rf, setting):
    campaign = switch_game(gm.campaign, "twurps", setting)
    for topic in (each for each in TOPICS.values() if not each.file.default.dice):
        row = campaign.rulebook[topic.file].rows[-1]
        entry = Entry.of(campaign, topic, row.id)
        cells = entry.filled_from(rf.post("/", as_drawn(entry)).POST).proposal.grid.rows[-1].cells
        read = {
            key: value
            for column, text in zip(entry.columns, cells, strict=True)
            for key, value in column.read(text).items()
        }
        assert row.model_copy(update=read) == row


def test_an_alien_is_added_previewed_and_removed(gm):
    assert form_for(gm, "peoples")(name="Crabfolk", strength="20").status_code == 302
    assert "Strength 2d6+13" in text_of(client_of(gm).get(address(gm, "world_part", "peoples")))
    samples = client_of(gm).get(address(gm, "world_samples"), {"sort": "Crabfolk", "seed": "x"}).context["samples"]
    assert [each.sheet.people for each in samples] == ["Crabfolk"] * 3
    form_for(gm, "peoples", "crabfolk")("remove")
    assert [row.name for row in now(gm).rulebook[data.PEOPLES]] == ["Human"]


def test_the_lifespan_defaults_are_offered_and_saved_only_when_asked(gm):
    send = form_for(gm, "lifespans", "anyone")
    assert "starts at 85, and parents’ health adds −40" in text_of(send("advise", lifespan="120"))
    assert send("take-advice", lifespan="120").context["entry"].row.cells[1:] == ("120", "85", "-40")
    assert not TableVersion.objects.exists()


EVERY_PROFESSION = [row.name for row in data.PROFESSIONS.default]


@pytest.mark.parametrize(
    ("table", "cells", "reason"),
    [
        ("limits", {"professions": EVERY_PROFESSION}, "No professions are left for Human characters."),
        ("coins", {"worth": "1"}, "does not divide into"),
        ("peoples", {"strength": "lots"}, "“lots” is not a whole number."),
        ("weapons", {"skill": "Knife", "damage": "2d6+"}, 'aria-invalid="true"'),
    ],
)
def test_a_world_that_cannot_work_is_refused_with_the_reason_and_what_was_typed(gm, table, cells, reason):
    response = form_for(gm, table)(name="As typed", **cells)
    assert response.status_code == 422
    assert reason in text_of(response)
    assert 'value="As typed"' in text_of(response)
    assert not TableVersion.objects.exists()


def test_a_people_that_another_table_names_cannot_be_removed(gm):
    form_for(gm, "peoples")(name="Crabfolk")
    assert "it is still named in row 1" in text_of(form_for(gm, "peoples", "human")("remove"))


def test_two_gms_edits_merge_unless_they_clash(gm):
    first, second, third = (form_for(gm, "peoples", "human") for _ in range(3))
    assert [first(strength="17").status_code, second(intellect="18").status_code] == [302, 302]
    assert "Another GM changed this" in text_of(third(strength="12"))
    human = now(gm).rulebook[data.PEOPLES]["human"]
    assert (human.strength, human.intellect) == (17, 18)


def test_options_that_leave_nobody_to_play_are_refused(gm):
    form_for(gm, "peoples", "human")(needs="Players may choose their colouring")
    sent = {"name": "Hive Run", "seen": SettingsForm(now(gm)).fields["seen"].initial}
    assert "No people can be played" in text_of(client_of(gm).post(address(gm, "campaign_settings"), sent))
    assert now(gm).options == {}


def test_copying_a_background_later_replaces_the_world_and_keeps_characters_and_versions(gm, player):
    character = make_character(player)
    form_for(gm, "peoples")(name="Crabfolk")
    client_of(gm, htmx=True).post(address(gm, "world_copy"), {"setting": "fantasy"})
    campaign = now(gm)
    assert campaign.setting_label == "Fantasy"
    assert all(campaign.rulebook[file].rows == file.default_in("fantasy").rows for file in TEMPLATE.files)
    assert TableVersion.objects.filter(table="peoples").count() == 2
    assert client_of(player).get(character.get_absolute_url()).status_code == 200


def seat_in_another(gm, role="gm"):
    other = make_campaign("twurps", "Second Voyage", setting="victorian")
    return Member.objects.create(campaign=other, user=gm.user, name=gm.name, role=role)


def test_a_world_is_copied_to_another_campaign_with_its_options_look_and_house_rules(gm):
    form_for(gm, "peoples")(name="Crabfolk")
    with writing_as_gm(gm) as journal:
        book = journal.campaign.rulebook
        store_version(
            journal, gm, data.COVER, succeeding(book, data.COVER, book[data.COVER].rows[:2], ""), "less cover"
        )
        renew_tables_stamp(journal)
    Campaign.objects.update(look="cyberpunk", options={"uncanny": True})
    there = seat_in_another(gm)
    assert "A new world, from Hive Run" in text_of(client_of(there).get(address(there, "world")))
    client_of(there, htmx=True).post(address(there, "world_copy"), {"setting": f"campaign.{gm.campaign.slug}"})
    copy, original = now(there), now(gm)
    assert all(copy.rulebook[file].rows == original.rulebook[file].rows for file in data.TABLES)
    assert ("crabfolk" in copy.rulebook[data.PEOPLES], len(copy.rulebook[data.COVER].rows)) == (True, 2)
    assert (copy.look, copy.rulebook.options.flag("uncanny")) == ("cyberpunk", True)


def test_a_world_in_which_one_only_plays_cannot_be_copied(gm):
    there = seat_in_another(gm, "player")
    assert "from Second Voyage" not in text_of(client_of(gm).get(address(gm, "world")))
    sent = {"setting": f"campaign.{there.campaign.slug}"}
    assert client_of(gm, htmx=True).post(address(gm, "world_copy"), sent).status_code == 422
    assert now(gm).setting == "blank"


def test_the_grid_leads_back_to_the_part_that_opened_it(gm):
    page = client_of(gm).get(address(gm, "house_table", "skin"), {"part": "colouring"})
    assert page.context["way_back"] == address(gm, "world_part", "colouring")
