import pytest

from rules.dice import Scripted
from rules.games import game_named
from rules.games.underground.props.locale.drawing import trends
from rules.inputs import Values
from rules.moves import Actor, Situation
from rules.procedures import run
from rules.props import Named, Onlooker, Work
from rules.refusal import Refusal

BOOK = game_named("underground").rulebook()
KIND = BOOK.game.prop_kind("locale")
LOS_ANGELES = [8, 5, 5, 4, 6, 6, 10]


def start(row="los-angeles"):
    return KIND.generate(BOOK, Values({"start": row}), Scripted()).sheet


def veteran(points, name="ash"):
    return Actor(name, name.title(), BOOK.game.blank(BOOK).model_copy(update={"rewards": points}))


def pledge(locale, actor, subject="", move="pledge", **values):
    move = BOOK.game.move(move)
    values = Values.of(move.inputs(BOOK, actor.sheet, subject), values)
    return run(move.play(Situation(BOOK, actor, subject, values, now=60, prop=Actor("la", "LA", locale))))


def moved(locale):
    levels = zip(locale.parameters, LOS_ANGELES, strict=True)
    return {each.id: each.level - was for each, was in levels if each.level != was}


def test_los_angeles_and_the_usa_start_as_in_the_book():
    assert (start().levels, start().scale) == (LOS_ANGELES, "city")
    assert (start("usa").levels, start("usa").scale) == ([7, 7, 5, 9, 8, 11, 9], "country")


@pytest.mark.parametrize(("direction", "step"), [("raise", 1), ("lower", -1)])
@pytest.mark.parametrize(
    ("parameter", "with_it", "against_it"),
    [
        ("wealth", "safety", "government-purity"),
        ("safety", "necessities", "quality-of-life"),
        ("government-purity", "take-home-pay", "safety"),
        ("quality-of-life", "government-purity", "education"),
        ("education", "wealth", "take-home-pay"),
        ("necessities", "quality-of-life", "wealth"),
        ("take-home-pay", "education", "necessities"),
    ],
)
def test_a_change_has_two_side_effects_which_lowering_reverses(parameter, with_it, against_it, direction, step):
    pledge(locale := start(), veteran(40), parameter=parameter, direction=direction)
    assert moved(locale) == {parameter: step, with_it: step, against_it: -step}


@pytest.mark.parametrize(("manner", "times"), [("plain", 1), ("clean", 3), ("permanent", 5)])
@pytest.mark.parametrize(("scale", "cost"), [("neighbourhood", 20), ("city", 40), ("state", 100), ("country", 200)])
def test_no_more_is_taken_than_the_scale_and_the_manner_cost(scale, cost, manner, times):
    locale, ash = start().model_copy(update={"scale": scale}), veteran(2000)
    pledge(locale, ash, manner=manner)
    assert 2000 - ash.sheet.rewards == cost * times
    assert len(moved(locale)) == (3 if manner == "plain" else 1)


def test_several_veterans_pool_their_points_and_the_last_pledge_makes_the_change():
    locale, ash, bo = start(), veteran(25), veteran(30, "bo")
    assert pledge(locale, ash, parameter="safety").verdict == ""
    assert (moved(locale), locale.pools[0].points) == ({}, 25)
    assert pledge(locale, bo, "raise-safety-plain").verdict == "LA changes"
    assert (ash.sheet.rewards, bo.sheet.rewards, locale.pools, moved(locale)["safety"]) == (0, 15, [], 1)


def test_a_pledge_can_be_taken_back_until_it_is_spent():
    locale, ash, bo = start(), veteran(10), veteran(5, "bo")
    pledge(locale, ash)
    pledge(locale, bo)
    pledge(locale, ash, "raise-wealth-plain", "withdraw-pledge")
    assert (ash.sheet.rewards, locale.pools[0].points) == (10, 5)


@pytest.mark.parametrize(("points", "reason"), [(11, "Ash has only 10 Reward Points"), (0, "at least one")])
def test_overspending_or_pledging_nothing_is_refused(points, reason):
    with pytest.raises(Refusal, match=reason):
        pledge(locale := start(), veteran(10), points=points)
    assert locale == start()


def test_a_permanent_gain_survives_side_effects_and_cannot_be_bought_back():
    locale, ash = start(), veteran(1000)
    pledge(locale, ash, parameter="safety", manner="permanent")
    pledge(locale, ash, parameter="government-purity")
    assert moved(locale) == {"safety": 1, "government-purity": 1, "take-home-pay": 1}
    with pytest.raises(Refusal, match="Safety can go no lower than 6"):
        pledge(locale, ash, parameter="safety", direction="lower")


def test_levels_stop_at_one_and_twenty():
    locale = start()
    locale.parameters[1].level, locale.parameters[2].level = 20, 1
    pledge(locale, veteran(40), parameter="wealth")
    assert locale.levels[:3] == [9, 20, 1]
    with pytest.raises(Refusal, match="no higher than 20"):
        pledge(locale, veteran(40), parameter="safety")


def test_the_chart_follows_pledges_the_gms_moves_and_hand_edits():
    pledge(locale := start(), veteran(40))
    values = Values({"parameter": "wealth", "direction": "raise", "manner": "clean"})
    KIND.tool("move").use(Work(BOOK, Named("LA", locale), Scripted(), values=values, now=120))
    locale.parameters[0].level = 3
    assert (trends(locale)[0].levels, trends(locale)[0].change) == ((8, 9, 10, 3), "down 5")
    assert [(shift.name, shift.at) for shift in locale.shifts] == [("Wealth raised", 60), ("Wealth raised", 120)]


def test_players_see_an_npcs_points_but_not_its_name():
    pledge(locale := start(), veteran(7, "mole"))
    pledge(locale, veteran(5))
    seen = KIND.seen_by(locale, Onlooker(party=frozenset({"ash"})))
    assert [(each.name, each.points) for each in seen.pools[0].pledges] == [("Ash", 5), ("Others", 7)]
