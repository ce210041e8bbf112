import pytest

from rules.dice import SeededDice
from rules.games.bughunters.data import WEAPONS
from rules.games.bughunters.game import GAME
from rules.games.bughunters.mechanics.magazines import spares
from rules.moves import Objection
from rules.sheets import Item
from rules.simulation.generation import generate
from tests.rules.games.bughunters.squad import BOOK, foe, item, play, trooper

COUNTING = GAME.rulebook(options={"count-magazines": True})


def fire_and_reload(sheet, **details):
    play("attack", sheet, "small-pistol", targets=[foe()], dice=[99])
    return play("reload", sheet, "small-pistol", book=COUNTING, **details)


def test_reloading_uses_up_the_weapons_own_spares_however_they_were_typed():
    sheet = trooper("small-pistol")
    sheet.gear += [Item(id="other", name="Heavy Pistol magazine"), Item(id="typed", name="small pistol Magazines")]
    assert [effect.label for effect in fire_and_reload(sheet).effects] == [
        "1 Small Pistol magazine, 0 left",
        "4 rounds loaded",
    ]
    with pytest.raises(Objection, match="no spare “Small Pistol magazine”"):
        fire_and_reload(sheet)
    assert GAME.move("reload").offers(COUNTING, sheet)[0].detail == "3 rounds; 0 spare magazines"
    fire_and_reload(sheet, overruled=True)
    assert (item(sheet, "small-pistol").charges, item(sheet, "other").quantity) == (4, 1)


def test_changing_a_full_magazine_uses_up_none():
    sheet = trooper("heavy-pistol")
    play("reload", sheet, "heavy-pistol", book=COUNTING, ammunition="heavy-pistol-heja")
    assert item(sheet, "heavy-pistol").charges == 7


@pytest.mark.parametrize(("book", "issued"), [(BOOK, ()), (COUNTING, (3,))])
def test_spares_are_issued_and_stocked_only_where_they_are_counted(book, issued):
    for sheet in (generate(book, SeededDice(1)).sheet, GAME.combat.opponent(book, "renegade-heavy")):
        guns = [weapon for _, weapon in sheet.carried(WEAPONS) if weapon.magazine]
        assert {tuple(spare.quantity for spare in spares(sheet, gun)) for gun in guns} == {issued}
    assert [entry.name for entry in GAME.stock(book, "gear")].count("Heavy Pistol magazine") == len(issued)
