import pytest
from django.utils import timezone

from campaigns.models import Change
from rules.games.bughunters.sheet import Area, Trooper
from rules.sheets import Item
from tests.characters.editing import OpenSheet, edit, read
from tests.support.cast import fresh, make_character


@pytest.fixture
def okafor(player):
    sheet = Trooper(money=500, gear=[Item(id="rope", name="Rope", charges=3)], areas=[Area(id="law", name="Law")])
    return make_character(player, sheet=sheet)


def test_edits_to_different_fields_from_old_pages_both_stand(gm, player, okafor):
    gms, players = OpenSheet(gm, okafor), OpenSheet(player, okafor)
    gms.save("sheet.physical.damage", "12")
    players.save("sheet.money", "1,250 BUCs")
    assert (fresh(okafor).sheet.physical.damage, fresh(okafor).sheet.money) == (12, 1250)


def test_two_edits_of_one_counter_clash_and_either_can_then_be_kept(gm, player, okafor):
    gms, players = OpenSheet(gm, okafor), OpenSheet(player, okafor)
    gms.save("sheet.money", "400")
    clash = players.save("sheet.money", "450")
    assert (clash.status_code, clash.json()["words"], fresh(okafor).sheet.money) == (409, "400 BUCs", 400)
    players.save("sheet.money", "450", seen=clash.json()["seen"])
    assert fresh(okafor).sheet.money == 450


def test_a_save_that_is_sent_twice_is_one_change(player, okafor):
    pages = [OpenSheet(player, okafor), OpenSheet(player, okafor)]
    assert [page.save("sheet.money", "450").status_code for page in pages] == [200, 200]
    assert (fresh(okafor).sheet.money, Change.objects.count()) == (450, 1)


def test_a_page_does_not_clash_with_its_own_save_whose_answer_was_lost(gm, player, okafor):
    page = OpenSheet(player, okafor)
    edit(player, okafor, "notes", "Half a ")
    assert page.save("notes", "Half a note", unanswered=["Half a "]).status_code == 200
    edit(gm, okafor, "notes", "The GM's words")
    assert page.save("notes", "Half a note, and more", unanswered=["Half a note"]).status_code == 409


def test_line_endings_and_invisible_characters_are_tidied_and_never_clash(player, okafor):
    page = OpenSheet(player, okafor)
    page.save("notes", "One\r\nTwo\x00\r\n")
    assert fresh(okafor).notes == "One\nTwo"
    assert page.save("notes", "One\r\nTwo\r\nThree").status_code == 200
    page.save("sheet.rank", "Lance\x00\r\ncorporal")
    assert fresh(okafor).sheet.rank == "Lance corporal"


@pytest.mark.parametrize(
    ("path", "typed", "message"),
    [
        ("name", "  ", "Name cannot be empty."),
        ("name", "x" * 121, "the limit is 120"),
        pytest.param("notes", "x" * 20_001, "the limit is 20,000", id="long notes"),
        ("sheet.sec", "100", "from 0 to 99"),
        ("sheet.sec", "4.5", "whole number"),
        ("sheet.sec", "", "whole number"),
        pytest.param("sheet.sec", "9" * 5000, "whole number", id="long number"),
        ("sheet.gear.rope.charges", "-1", "from 0 to 1,000,000"),
        ("sheet.money", "lots", "whole number of BUCs"),
        ("sheet.areas.law.trait", "luck", "Mental, Physical, Spiritual"),
        ("sheet.gear.ladder.quantity", "2", "no longer on the sheet"),
    ],
)
def test_bad_input_is_explained_and_stores_nothing(player, okafor, path, typed, message):
    response = OpenSheet(player, okafor).save(path, typed)
    assert response.status_code == 422
    assert message in response.text
    assert not Change.objects.exists()


def test_each_kind_of_field_is_read_by_its_type(player, okafor):
    page = OpenSheet(player, okafor)
    page.save("sheet.gear.rope.charges", "")
    page.save("sheet.gear.rope.equipped", "on")
    page.save("sheet.areas.law.trait", "spiritual")
    page.save("sheet.money", "−20")
    sheet = fresh(okafor).sheet
    assert (sheet.gear[0].charges, sheet.gear[0].equipped) == (None, True)
    assert (sheet.areas[0].trait, sheet.money) == ("spiritual", -20)


def test_fixed_secret_and_unknown_paths_get_one_and_the_same_answer(gm, player, okafor):
    edit(gm, okafor, "gm_notes", "A traitor")
    page = OpenSheet(player, okafor)
    inside_an_item = [f"sheet.gear.rope{rest}" for rest in ("", ".id", ".table", ".row", ".row.damage")]
    paths = ["gm_notes", "status", "portrait", "sheet", "sheet.gear", "sheet.luck", "name.x", "", *inside_an_item]
    answers = {(each.status_code, each.text) for each in (page.save(path, "A traitor") for path in paths)}
    assert [status for status, _ in answers] == [422]
    assert Change.objects.count() == 1


def test_a_broken_rule_is_saved_and_noted(player, okafor):
    edit(player, okafor, "sheet.mental.score", "500")
    assert "Mental is 500" in read(player, "sheet", okafor)


def test_an_archived_campaigns_sheets_are_read_only(campaign, player, okafor):
    page = OpenSheet(player, okafor)
    campaign.archived_at = timezone.now()
    campaign.save()
    assert "archived" in page.save("notes", "Too late").text
    assert OpenSheet(player, okafor).seen == {}
