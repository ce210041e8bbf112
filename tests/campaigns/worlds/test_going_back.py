import pytest

from campaigns.houserules import joint_restores, proposals
from campaigns.houserules.actions import saving as house_rules
from campaigns.models import Campaign, SavedRulebook, TableVersion
from campaigns.worlds import actions
from rules.games.twurps import data
from tests.campaigns.worlds.designing import address, form_for, now, text_of
from tests.support.cast import client_of, make_campaign, make_character
from tests.support.tabs import Tab


@pytest.fixture
def campaign(db):
    return make_campaign("twurps", setting="fantasy")


@pytest.fixture(autouse=True)
def _no_trials(monkeypatch):
    for module in (proposals, joint_restores, actions):
        monkeypatch.setattr(module, "try_out", lambda book: None)


def post(gm, name, *parts, **sent):
    return client_of(gm, htmx=True).post(address(gm, name, *parts), sent)


def world_of(gm):
    campaign = now(gm)
    tables = {slug: (table.rows, table.origin, table.dice) for slug, table in campaign.rulebook.tables.items()}
    return campaign.setting, campaign.setting_label, campaign.look, campaign.options, tables


def design_crabfolk(gm):
    form_for(gm, "peoples")(name="Crabfolk")
    form_for(gm, "careers", now(gm).rulebook[data.CAREERS].rows[0].id)(name="Pincher", peoples="Crabfolk")


def test_one_step_takes_the_whole_world_back_and_another_takes_that_back(gm, player, monkeypatch):
    design_crabfolk(gm)
    Campaign.objects.update(look="victorian", options={"choose-looks": True})
    mine = world_of(gm)
    post(gm, "world_copy", setting="cyberpunk")
    monkeypatch.setattr(house_rules, "VERSIONS_KEPT", 1)
    form_for(gm, "peoples")(name="Cyborg")
    copied, runner = world_of(gm), make_character(player, campaign=now(gm))
    assert "before copying “Cyberpunk”" in text_of(client_of(gm).get(address(gm, "world")))
    assert "Go back in one step" not in text_of(client_of(player).get(address(gm, "house_rules")))

    post(gm, "house_rules_earlier", SavedRulebook.objects.get().uid)
    assert world_of(gm) == mine != copied
    assert client_of(player).get(runner.get_absolute_url()).status_code == 200
    post(gm, "house_rules_earlier", SavedRulebook.objects.first().uid)
    assert world_of(gm) == copied
    assert text_of(client_of(gm).get(address(gm, "house_rules"))).count("Go back to this") == 3


def test_one_step_undoes_putting_every_table_back_to_its_default(gm):
    design_crabfolk(gm)
    mine = world_of(gm)
    post(gm, "house_rules_defaults")
    assert "crabfolk" not in now(gm).rulebook[data.PEOPLES]
    post(gm, "house_rules_earlier", SavedRulebook.objects.get().uid)
    assert world_of(gm) == mine


@pytest.mark.parametrize("file", [data.PEOPLES, data.CAREERS], ids=lambda file: file.slug)
@pytest.mark.parametrize("setting_known", [True, False])
def test_a_saved_version_comes_back_with_the_tables_that_it_needs(gm, file, setting_known):
    design_crabfolk(gm)
    rows, version = now(gm).rulebook[file].rows, TableVersion.objects.get(table=file.slug)
    post(gm, "world_copy", setting="cyberpunk")
    for each in TableVersion.objects.all() if not setting_known else ():
        del each.stored["setting"]
        each.save()
    page = client_of(gm).get(address(gm, "house_table", file.slug), {"version": version.uid})
    assert "These tables go back together" in page.text
    post(gm, "house_table_together", file.slug, version=version.uid, stamp=page.context["together"].stamp)
    book = now(gm).rulebook
    assert ([row.name for row in book[file]], book.faults()) == ([row.name for row in rows], {})
    assert book[data.TECHNOLOGY].rows == data.TECHNOLOGY.default_in("cyberpunk").rows


def test_a_version_copied_from_a_background_is_still_that_backgrounds_after_another_copy(gm):
    post(gm, "world_copy", setting="victorian")
    version = TableVersion.objects.get(table="technology")
    post(gm, "world_copy", setting="cyberpunk")
    Tab(gm, "technology", version=version.uid).send("save")
    states = [row.state for row in now(gm).rulebook[data.TECHNOLOGY]]
    assert states == [row.state for row in data.TECHNOLOGY.default_in("victorian")]


def test_tables_do_not_go_back_together_if_any_has_changed_since_the_preview(gm):
    design_crabfolk(gm)
    assert "very moment" in post(gm, "house_table_together", "peoples", version="default", stamp="stale").text
    assert "crabfolk" in now(gm).rulebook[data.PEOPLES]
