import pytest

from rules.clock import DAY, HOUR, ClockFace
from rules.games.freeform.data import COINS
from rules.games.freeform.game import GAME
from rules.games.freeform.sheet import Listed
from rules.grids.versions import succeeding
from rules.inputs import Values
from rules.moves import Actor, Objection, Situation
from rules.sheets import find
from rules.wares import buy
from rules.wares.coins import Coin
from tests.rules.games.freeform.playing import HUNDRED, TWENTY, TWO_DICE, action, labels, person, play
from tests.rules.games.playing import Playthrough


def spent(**more):
    limited = {"Breather": "Short", "Night’s sleep": "Long", "Day": "Daily", "": "Never"}
    actions = [action(name, kind="certain", uses=2, spent=2, refill=refill) for refill, name in limited.items()]
    sheet = person(actions=actions, **more)
    sheet.tracks[0].value, sheet.tracks[1].value = 10, 0
    return sheet


def state(sheet):
    return [each.value for each in sheet.tracks], [each.name for each in sheet.actions if not each.spent]


def pass_time(book, sheet, seconds, faces=(), now=0, start=0, **entered):
    values = Values.of(GAME.time_inputs(book), entered)
    situation = Situation(book, Actor("hero", "Hero", sheet), values=values, now=now, calendar=ClockFace(start))
    return Playthrough.of(situation, GAME.pass_time(situation, seconds), faces)


def test_a_rest_refills_what_the_layout_says_and_a_longer_one_includes_it():
    play(TWENTY, short := spent(), "rest", "breather", [4])
    play(TWENTY, long := spent(), "rest", "nights-sleep")
    assert (state(short), state(long)) == (([15, 1], ["Short"]), ([30, 4], ["Short", "Long"]))


def test_a_rest_empties_a_track_that_rises_and_clears_a_tick():
    hero = person(TWO_DICE)
    hero.tracks[0].value, hero.tracks[1].value, hero.ticks[0].value = 3, 4, True
    play(TWO_DICE, hero, "rest", "lie-low")
    assert (state(hero)[0], hero.ticks[0].value) == ([1, 0], False)


def test_time_refills_at_each_midnight_however_it_is_sliced():
    whole, sliced = spent(level=3), spent(level=3)
    pass_time(TWENTY, whole, 30 * HOUR, start=20 * HOUR)
    for hour in range(30):
        pass_time(TWENTY, sliced, HOUR, now=hour * HOUR, start=20 * HOUR)
    assert state(whole) == state(sliced) == ([16, 0], ["Daily"])


def test_time_spent_resting_counts_only_if_it_is_long_enough():
    pass_time(TWENTY, hero := spent(), 7 * HOUR, rest="nights-sleep")
    assert state(hero) == ([10, 0], [])
    pass_time(TWENTY, hero, DAY, rest="nights-sleep")
    assert state(hero) == ([30, 4], ["Short", "Long", "Daily"])


@pytest.mark.parametrize(("face", "left"), [(4, 1), (5, 0)])
def test_the_top_of_a_round_burns_and_may_bring_a_use_back(face, left):
    hero = person(actions=[action(kind="certain", uses=1, spent=1, recharge=5)], conditions=["burning"])
    situation = Situation(TWENTY, Actor("hero", "Hero", hero))
    Playthrough.of(situation, GAME.combat.round_begins(situation), [3, face])
    assert (hero.tracks[0].value, hero.actions[0].spent) == (27, left)


def test_experience_that_adds_up_opens_the_next_level_and_stays():
    hero = person()
    play(TWENTY, hero, "award", amount=99)
    with pytest.raises(Objection, match="takes 100 Experience, and Hero has 99"):
        play(TWENTY, hero, "advance", "level")
    play(TWENTY, hero, "award", amount=1)
    play(TWENTY, hero, "advance", "level")
    assert [find(hero.numbers, each).value for each in ("level", "experience")] == [2, 100]


def test_experience_that_is_spent_raises_a_skill_by_its_step_up_to_its_limit():
    hero = person(HUNDRED, insight=9)
    hero.lists[0].entries = [Listed(id="aid", name="First aid", rating=77)]
    assert labels(play(HUNDRED, hero, "advance", "skills.aid")) == ["First aid 80, for 4 Insight"]
    assert (find(hero.numbers, "insight").value, GAME.move("advance").offers(HUNDRED, hero)) == (5, [])


def test_several_coins_are_shown_typed_and_spent_in_a_shop_whose_weapons_work():
    coins, hero = GAME.currency(TWENTY), person()
    hero.money = coins.read("12 gold, 3sp 4 cp")
    buy(hero, next(each for each in GAME.wares(TWENTY) if each.item.name == "Sword"), coins)
    assert (coins.show(hero.money), GAME.currency(HUNDRED).show(1250)) == ("3sp 4cp", "$12.50")
    assert [offer.label for offer in GAME.move("act").offers(TWENTY, hero)] == ["Sword"]


def test_coins_that_do_not_divide_are_refused():
    odd = [*TWENTY[COINS], Coin(id="mark", name="Mark", worth=35)]
    assert "does not divide" in GAME.obstacles(TWENTY.with_table(succeeding(TWENTY, COINS, odd, "")))[0]


def test_the_campaign_sets_the_rounds_length_and_the_unit_of_distance():
    book, hero = GAME.rulebook(options={"seconds": 60, "unit": "zones"}), person(actions=["take-guard", "bindweed"])
    play(book, hero, "act", "own.take-guard")
    assert (hero.conditions[0].until, GAME.move("act").aim(book, hero, "own.bindweed").distance) == (60, "Zones away")
