import pytest

from tests.rules.games.bughunters.squad import SMALL_ARMS, forecast, play, summary, tracks, trooper


@pytest.mark.parametrize(
    ("damage", "state", "chance"),
    [(0, "unhurt", "62%"), (1, "hurt", "62%"), (44, "badly hurt", "62%"), (45, "near death", "31%")],
)
def test_three_quarters_of_physical_dazes(damage, state, chance):
    sheet = trooper(physical=60, wounds=damage)
    assert (summary(sheet).state, forecast("check", sheet, SMALL_ARMS).figure) == (state, chance)


@pytest.mark.parametrize(("damage", "statuses", "out"), [(8, (), False), (9, ("Dazed",), False), (40, (), True)])
def test_spiritual_dazes_below_eighty_percent_and_knocks_out_at_nothing(damage, statuses, out):
    sheet = trooper()
    play("damage", sheet, amount=damage, track="spiritual")
    assert (summary(sheet).statuses, summary(sheet).out_of_action, summary(sheet).slain) == (statuses, out, False)


def test_the_whole_of_physical_kills_and_the_gm_can_heal_it_back():
    sheet = trooper()
    play("damage", sheet, amount=65)
    assert summary(sheet).slain
    play("heal", sheet, amount=999)
    assert (summary(sheet).slain, sheet.physical.damage) == (False, 0)


def test_the_gms_damage_can_go_through_armour():
    sheet = trooper("e-suit")
    play("damage", sheet, amount=10, track="all", armour="ranged")
    assert (tracks(sheet), sheet.has("suit-punctured")) == ((59, 35, 30), True)


@pytest.mark.parametrize(("track", "left"), [("stun", (7, 10)), ("strain", (10, 7))])
def test_the_gm_can_lift_stun_or_strain(track, left):
    sheet = trooper(stun=10, strain=10)
    play("heal", sheet, amount=3, track=track)
    assert (sheet.stun, sheet.strain) == left
