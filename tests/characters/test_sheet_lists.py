import pytest

from rules.games.bughunters.sheet import Trooper
from rules.sheets import MOST_ENTRIES, Item
from tests.characters.editing import address, post
from tests.support.cast import client_of, fresh, make_character


@pytest.fixture
def okafor(player):
    return make_character(player, sheet=Trooper())


@pytest.fixture
def gun(campaign):
    return next(item for item in campaign.game.stock(campaign.rulebook, "gear") if item.charges)


def test_stock_comes_with_its_row_and_a_second_gun_has_its_own_magazine(player, okafor, gun):
    for _ in range(2):
        post(player, "sheet_add", okafor, "sheet.gear", stock=gun.id)
    assert fresh(okafor).sheet.gear == [gun, gun.model_copy(update={"id": f"{gun.id}-2"})]


def test_typing_a_name_that_the_game_knows_brings_its_entry(player, okafor, gun):
    post(player, "sheet_add", okafor, "sheet.gear", name=gun.name.upper())
    assert fresh(okafor).sheet.gear == [gun]


def test_plain_things_stack_but_a_double_click_adds_one(player, okafor):
    for key in ("first-key", "first-key", "second-key"):
        post(player, "sheet_add", okafor, "sheet.gear", name="お守り", key=key)
    assert [(item.name, item.quantity) for item in fresh(okafor).sheet.gear] == [("お守り", 2)]


def test_a_typed_entry_takes_its_choices_and_is_not_added_twice(player, okafor):
    answers = [post(player, "sheet_add", okafor, "sheet.areas", name="Haiku", trait="spiritual") for _ in range(2)]
    assert [(area.name, area.trait) for area in fresh(okafor).sheet.areas] == [("Haiku", "spiritual")]
    assert "already on the sheet" in answers[1].text


def test_the_stock_is_searched_by_words_in_any_case_and_order(player, okafor):
    found = client_of(player).get(address("sheet_stock", okafor, "sheet.areas"), {"search": "ARMS smäll"}).text
    assert (found.count("<li"), "Small Arms" in found) == (1, True)


@pytest.mark.parametrize(
    ("path", "data", "message"),
    [
        ("sheet.gear", {"name": " "}, 'data-field="name">Name cannot be empty'),
        ("sheet.gear", {"stock": "unicorn"}, "no longer in the game"),
        ("sheet.money", {"name": "Rope"}, "not something that can be changed"),
    ],
)
def test_a_bad_addition_is_refused(player, okafor, path, data, message):
    assert message in post(player, "sheet_add", okafor, path, **data).text
    assert fresh(okafor).sheet == Trooper()


def test_a_full_list_names_its_limit(player):
    laden = make_character(player, sheet=Trooper(gear=[Item(id=f"i{n}", name="Rock") for n in range(MOST_ENTRIES)]))
    assert "the limit is 300" in post(player, "sheet_add", laden, "sheet.gear", name="Straw").text


def test_an_entry_is_removed_by_its_id_once(player):
    okafor = make_character(player, sheet=Trooper(gear=[Item(id="a", name="Rope"), Item(id="b", name="Torch")]))
    answers = [post(player, "sheet_remove", okafor, "sheet.gear", "a") for _ in range(2)]
    assert [item.name for item in fresh(okafor).sheet.gear] == ["Torch"]
    assert "already been removed" in answers[1].text
