import pytest

from rules.dice import SeededDice
from rules.games.twurps import data
from rules.games.twurps.game import BACKGROUNDS, GAME
from rules.games.twurps.mechanics.background import for_status
from rules.games.twurps.mechanics.equipment import spare_charges
from rules.games.twurps.rows.background import Lifespan, Ways
from rules.games.twurps.world_template import TEMPLATE
from rules.simulation.generation import generate
from rules.simulation.trial import exercise, with_everything
from rules.wares.trade import is_part_of_the_body
from tests.rules.games.twurps.posse import altered
from tests.rules.games.twurps.tidewrack import TIDEWRACK


def test_the_parts_cover_each_table_of_a_background_once():
    assert sorted(file.slug for file in TEMPLATE.files) == sorted(file.slug for file in data.BACKGROUND)


def test_a_designed_people_keeps_to_its_own_figures_and_exclusions():
    book = TEMPLATE.sorts(TIDEWRACK)["Crabfolk"]
    for seed in range(20):
        sheet = generate(book, SeededDice(seed)).sheet
        skills = {skill.id for skill in sheet.skills}
        assert (sheet.people, sheet.ageing_from, skills & {"harpoon", "literacy"}) == ("Crabfolk", 15, {"harpoon"})
        assert "Medical" not in (sheet.family, sheet.job.profession)


@pytest.mark.parametrize("setting", BACKGROUNDS)
def test_a_character_can_still_be_played_after_its_world_is_replaced(setting):
    before, dice = GAME.rulebook(setting), SeededDice(1)
    sheet, after = (
        with_everything(before, generate(before, dice).sheet),
        TEMPLATE.copied(before, GAME.rulebook("blank")),
    )
    refusals = exercise(after, sheet, GAME.blank(after), dice)
    assert [each.message for each in refusals if "has no row" in each.message] == []
    assert GAME.layout(after, sheet).world == "A new world"


def test_claws_and_fangs_cannot_be_looted():
    found = set()
    for book in map(GAME.rulebook, BACKGROUNDS):
        gear = [item for row in book[data.OPPONENTS] for item in GAME.combat.opponent(book, row.id).gear]
        found |= {item.name for item in gear if is_part_of_the_body(item, GAME.stock(book, "gear"))}
    assert found == {"Fangs", "Fiery breath", "Bite", "Teeth and claws", "Mandibles"}


def test_a_spare_box_is_full_and_a_spare_gun_is_empty():
    spares = {item.name: spare_charges(item) for item in GAME.stock(GAME.rulebook("wild-west"), "gear")}
    assert [spares[name] for name in ("Box of 100 shells", "Stick of dynamite", "Derringer")] == [100, 1, 0]


def test_a_row_that_is_added_for_a_status_counts_over_an_earlier_one():
    book = GAME.rulebook("victorian")
    book = altered(book, data.LIFESPANS, [*book[data.LIFESPANS], Lifespan(id="new", statuses=("gentry",), lifespan=99)])
    assert [for_status(book, data.LIFESPANS, each).lifespan for each in ("gentry", "servant")] == [99, 70]


def test_a_people_cannot_have_two_sets_of_ways():
    book = GAME.rulebook("fantasy")
    book = altered(book, data.WAYS, [*book[data.WAYS], Ways(id="again", people="elf")])
    assert GAME.obstacles(book) == ["Elf has two rows in “Ways of each people”. Put it all in one."]
