import pytest

from campaigns.log.models import Change
from tests.support.cast import fresh, make_campaign, make_character, make_member
from tests.support.programs import Program, fault


@pytest.fixture
def okafor(player):
    return make_character(player)


def edit(member, character, *changes):
    body = {"changes": [{"path": path, "before": before, "after": after} for path, before, after in changes]}
    return Program(member).patch(f"characters/{character.uid}", body)


def test_edits_to_different_fields_both_stand_and_are_in_the_history(gm, player, okafor):
    edit(gm, okafor, ("name", "Okafor", "Zoë"))
    answer = edit(player, okafor, ("sheet.money", okafor.sheet.money, 40)).json()
    assert (answer["name"], answer["sheet"]["money"]) == ("Zoë", 40)
    assert [(each.path, each.event.author) for each in Change.objects.all()] == [("name", gm), ("sheet.money", player)]


def test_a_clash_changes_nothing_and_says_what_is_there(gm, player, okafor):
    money = okafor.sheet.money
    edit(gm, okafor, ("sheet.money", money, 7))
    clash = edit(player, okafor, ("name", "Okafor", "Zoë"), ("sheet.money", money, 40))
    assert (fault(clash), clash.json()["current"]) == ((409, "clash", "sheet.money"), 7)
    assert fresh(okafor).name == "Okafor"


def test_an_edit_sent_twice_acts_once(player, okafor):
    answers = [edit(player, okafor, ("sheet.money", okafor.sheet.money, 40)) for _ in range(2)]
    assert ([each.status_code for each in answers], Change.objects.count()) == ([200, 200], 1)


def test_a_value_of_the_wrong_kind_is_refused_by_name(player, okafor):
    for path, after in [
        ("sheet.money", "40"),
        ("sheet.money", True),
        ("sheet.money", 10**40),
        ("name", ""),
        ("name", None),
    ]:
        assert fault(edit(player, okafor, (path, None, after))) == (422, "refused", path)
    assert not Change.objects.all()


def test_a_secret_path_is_like_one_that_does_not_exist(db):
    player = make_member(make_campaign("underground"), "Pavel")
    tess = make_character(player, gm_notes="A spy", stored_secrets={"bonus": 4})
    answers = [edit(player, tess, (path, 0, 1)) for path in ("nothing", "secrets.bonus", "gm_notes", "status")]
    assert len({(each.status_code, each.json()["message"], each.json()["current"]) for each in answers}) == 1
    assert answers[0].status_code == 422


def test_gear_is_added_once_then_edited_and_removed_by_its_id(player, okafor):
    bot, gear = Program(player), f"characters/{okafor.uid}/lists/sheet.gear"
    for _ in range(2):
        rope = bot.post(gear, {"values": {"name": "Lucky rope", "quantity": 2}}, key="a").json()["sheet"]["gear"][-1]
    assert (rope["name"], rope["quantity"]) == ("Lucky rope", 2)
    assert (
        edit(player, okafor, (f"sheet.gear.{rope['id']}.quantity", 2, 5)).json()["sheet"]["gear"][-1]["quantity"] == 5
    )
    bot.delete(f"{gear}/{rope['id']}")
    assert fresh(okafor).sheet == okafor.sheet
    assert fault(bot.post(gear, {"values": {"quantity": 2}})) == (422, "refused", "name")
    assert fault(bot.post(gear, {"values": {"name": "Rope", "id": "x"}})) == (422, "refused", "id")


def test_a_name_that_the_game_knows_brings_its_own_entry(player, okafor):
    gear = f"characters/{okafor.uid}/lists/sheet.gear"
    added = Program(player).post(gear, {"values": {"name": "HEAVY PISTOL"}}).json()["sheet"]["gear"][-1]
    assert (added["name"], added["row"]["damage"], added["charges"]) == ("Heavy Pistol", "1d6", 13)
