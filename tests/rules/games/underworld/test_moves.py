from datetime import date
from fractions import Fraction
from itertools import product

import pytest

from rules.calendars.known import GREGORIAN
from rules.clock import ClockFace
from rules.games.underworld.game import GAME
from rules.games.underworld.sheet import Connection
from rules.moves import Actor, Objection, Turn
from rules.procedures import GM, Tell
from rules.wares import buy
from tests.rules.games.underworld.crew import BOOK, PASS, crook, live, play, situation_for, wait

HOUR, DAY, YEAR = 3600, 86_400, 365 * 86_400


def offered(slug, sheet):
    return [offer.subject for offer in GAME.move(slug).offers(BOOK, sheet)]


def thief(**facts):
    return crook("7A7777", skills={"intrusion": 2, "electronics": 1, "streetwise": 1}, **facts)


@pytest.mark.parametrize(
    ("subject", "entered", "dice", "target"),
    [
        ("intrusion", {}, "2d6+4", "7+"),
        ("intrusion", {"asset": "electronics", "difficulty": "formidable"}, "2d6+3", "15+"),
        ("intrusion", {"asset": "intrusion"}, "2d6+2", "7+"),
        ("intrusion", {"pace": "hasty"}, "2d6+4", "11+"),
        ("intrusion", {"pace": "cautious"}, "2d6+4", "3+"),
        ("intrusion", {"modifier": 8}, "2d6+8", "7+"),
        ("pilot", {}, "2d6+2", "11+"),
        ("pilot", {"difficulty": "impossible"}, "2d6+2", "19+"),
        ("dexterity", {}, "2d6+2", "7+"),
    ],
)
def test_a_task_adds_two_assets_against_its_difficulty(subject, entered, dice, target):
    roll = play("task", thief(), subject, *PASS, **entered).rolls["task"]
    assert (roll.dice, roll.target) == (dice, target)


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [((1, 2), "Exceptional failure"), ((3, 3), "Failure"), ((3, 4), "Success"), ((4, 5), "Exceptional success")],
)
def test_a_margin_of_two_is_exceptional(faces, verdict):
    assert play("task", thief(), "intrusion", *faces, difficulty="difficult").result.verdict == verdict


@pytest.mark.parametrize("difficulty", ["simple", "routine", "difficult", "formidable", "impossible"])
def test_the_forecast_agrees_with_every_fall_of_the_dice(difficulty):
    falls = product(range(1, 7), repeat=2)
    verdicts = [play("task", thief(), "intrusion", *fall, difficulty=difficulty).result.verdict for fall in falls]
    forecast = GAME.move("task").forecast(situation_for("task", thief(), "intrusion", difficulty=difficulty))
    assert forecast.chance == Fraction(sum("success" in verdict.lower() for verdict in verdicts), 36)


def test_a_natural_two_fails_and_no_points_can_mend_it():
    result = play("task", thief(brownie_points=9), "intrusion", 1, 1, difficulty="simple").result
    assert result.verdict == "Failure on a natural 2"


@pytest.mark.parametrize(("answer", "verdict", "left"), [("spend", "Success", 0), ("keep", "Exceptional failure", 2)])
def test_brownie_points_can_buy_a_failed_task(answer, verdict, left):
    sheet = thief(brownie_points=2)
    lived = play("task", sheet, "intrusion", 2, 3, difficulty="difficult", answers={"points": answer})
    assert (lived.result.verdict, sheet.brownie_points) == (verdict, left)


@pytest.mark.parametrize(
    ("pace", "faces", "told"),
    [("steady", (3, 3, 3), "50 minutes"), ("hasty", (3, 3, 3), "25 minutes"), ("cautious", (1, 1, 1), "20 minutes")],
)
def test_time_is_the_increment_times_three_dice_less_modifiers(pace, faces, told):
    assert told in play("task", thief(), "intrusion", *PASS, *faces, increment=10, pace=pace).story


def test_a_connection_adds_one_to_a_bribe_which_is_paid_only_if_taken():
    sheet = crook(skills={"bribery": 1}, money=500, connections=[Connection(id="clerk", name="A clerk")])
    assert (play("bribe", sheet, "", 2, 2, credits=200).result.verdict, sheet.money) == ("Refused", 500)
    assert (play("bribe", sheet, "", 2, 2, credits=200, connection="clerk").result.verdict, sheet.money) == (
        "Taken",
        300,
    )
    with pytest.raises(Objection, match="only Cr300"):
        play("bribe", sheet, credits=301)


def test_a_missed_courtesy_call_costs_one_on_local_encounters_until_it_is_paid():
    def dice(subject="streetwise", **entered):
        return play("task", sheet, subject, *PASS, **entered).rolls["task"].dice

    sheet = thief()
    assert offered("courtesy-call", sheet) == []
    play("land", sheet, world="Efate", hours=30, now=HOUR)
    assert (wait(sheet, HOUR, 30 * HOUR - 1).effects, dice()) == ([], "2d6+2")
    assert "−1" in wait(sheet, 31 * HOUR - 1, 1).story
    assert (dice(), dice("intrusion"), dice("intrusion", encounter="yes")) == ("2d6+1", "2d6+4", "2d6+3")
    assert wait(sheet, 31 * HOUR, DAY).tells == []
    assert play("courtesy-call", sheet).result.verdict == "Late"
    assert (dice(), sheet.conditions) == ("2d6+2", [])


def test_no_penalty_follows_a_timely_call_or_a_landing_at_home():
    sheet = thief()
    play("land-party", sheet)
    play("courtesy-call", sheet)
    assert wait(sheet, 0, 2 * DAY).effects == []
    play("land", sheet, home=True)
    assert wait(sheet, 0, 2 * DAY).effects == []


@pytest.mark.parametrize(("damage", "dice"), [(20, "2d6+1"), (21, "2d6+2")])
def test_a_companions_overdue_call_counts_only_while_they_live(damage, dice):
    situation = situation_for("task", thief(), "streetwise", now=DAY)
    situation.companions = [Actor("them", "Voss", crook(call_due=HOUR, damage=damage))]
    assert live(GAME.move("task").play(situation), *PASS).rolls["task"].dice == dice


def test_each_anniversary_brings_a_job_on_eleven():
    sheet = thief(anniversary=10, organisation="gang")
    assert wait(sheet, 0, 9 * DAY - 1).progress.trail == []
    assert "the gang has a job for Kesh" in wait(sheet, 9 * DAY - 1, 1, 5, 6).story
    assert wait(sheet, 9 * DAY, YEAR - 1).progress.trail == []
    assert wait(sheet, 9 * DAY, 2 * YEAR, 5, 5, 1, 1).story.count("passes quietly") == 2


@pytest.mark.parametrize(
    ("calendar", "days"),
    [
        (ClockFace(start=99 * DAY), [275, 640]),
        (ClockFace(start=(date(2400, 1, 5).toordinal() - 1) * DAY, calendar=GREGORIAN), [5, 371]),
    ],
    ids=["from day 100", "from 5 January of a leap year"],
)
def test_the_anniversary_falls_on_the_day_that_the_campaigns_clock_shows(calendar, days):
    sheet, since = thief(anniversary=10), 0
    for day in days:
        assert wait(sheet, since, day * DAY - since - 1, calendar=calendar).rolls == {}
        assert "has a job" in wait(sheet, day * DAY - 1, 1, 5, 6, calendar=calendar).story
        since = day * DAY


def test_the_anniversary_is_for_the_gm_alone_whichever_way_it_falls():
    trail = wait(thief(anniversary=10), 0, 2 * YEAR, 5, 6, 1, 1).progress.trail
    assert [each.about if isinstance(each, Tell) else each.prompt.who for each in trail] == [GM] * 4


def test_wounds_heal_alike_however_time_is_sliced_and_the_dead_stay_dead():
    whole, sliced, dead = crook(damage=12), crook(damage=12), crook(damage=21)
    wait(whole, HOUR, 3 * DAY, recovery="resting")
    for hour in range(1, 73):
        wait(sliced, hour * HOUR, HOUR, recovery="resting")
    wait(dead, 0, YEAR)
    assert (whole.damage, sliced.damage, dead.damage) == (6, 6, 21)


@pytest.mark.parametrize(
    ("damage", "tracks", "state"),
    [(4, [5, 7, 8], "hurt"), (9, [0, 7, 8], "unconscious"), (18, [0, 0, 6], "unconscious"), (24, [0, 0, 0], "dead")],
)
def test_damage_comes_off_endurance_then_strength_then_dexterity(damage, tracks, state):
    summary = GAME.summary(BOOK, crook("789777", damage=damage))
    assert ([track.value for track in summary.tracks], summary.state) == (tracks, state)


def gunman():
    return crook("777777", "revolver", skills={"handgun": 1})


def test_a_hit_spends_a_round_at_once_and_holds_its_damage_less_armour():
    lived = play("attack", gunman(), "revolver", 2, 3, 4, 4, target=crook("777777", "flak-vest", "mesh"))
    assert [(each.actor, each.label, each.held) for each in lived.effects] == [
        ("me", "1 round", False),
        ("them", "6 damage", True),
    ]
    assert [tell.about for tell in lived.tells] == ["them"]


def test_an_exceptional_hit_adds_two():
    assert play("attack", gunman(), "revolver", *PASS, 1, 1, target=crook()).effects[-1].label == "5 damage"


@pytest.mark.parametrize(("metres", "cover", "target"), [(10, 0, "7+"), (11, 0, "11+"), (60, 0, "15+"), (5, 1, "11+")])
def test_range_and_cover_set_the_difficulty(metres, cover, target):
    lived = play("attack", gunman(), "revolver", 1, 2, target=crook(), distance=metres, cover=cover)
    assert (lived.rolls["task"].target, lived.result.verdict) == (target, "Miss")


def test_the_rules_object_to_a_shot_too_far_a_second_action_and_an_unconscious_attacker():
    with pytest.raises(Objection, match="60 m"):
        play("attack", gunman(), "revolver", target=crook(), distance=61)
    turn = Turn(1)
    play("attack", gunman(), "revolver", 1, 2, target=crook(), turn=turn)
    with pytest.raises(Objection, match="already acted"):
        play("attack", gunman(), "revolver", target=crook(), turn=turn)
    with pytest.raises(Objection, match="unconscious"):
        play("attack", crook(damage=7), "natural:fists", target=crook())


def test_an_empty_gun_is_refused_with_the_reason_until_it_is_reloaded():
    sheet = gunman()
    sheet.gear[0].charges = 0
    assert (offered("attack", sheet), offered("reload", sheet)) == (["revolver", "natural:fists"], ["revolver"])
    with pytest.raises(Objection, match="reload first"):
        play("attack", sheet, "revolver", target=crook())
    play("reload", sheet, "revolver")
    assert (sheet.gear[0].charges, offered("reload", sheet)) == (6, [])


def test_first_aid_works_once_on_each_wound():
    medic, patient = crook("777777", "medical-kit", skills={"medical": 1}), crook(damage=9)
    roll = play("first-aid", medic, "", 4, 4, 3, target=patient).rolls["task"]
    assert (roll.dice, roll.target, patient.damage) == ("2d6+3", "11+", 5)
    with pytest.raises(Objection, match="no untreated wound"):
        play("first-aid", medic, target=patient)
    patient.damage += 1
    play("first-aid", medic, "", *PASS, 6, target=patient)
    assert patient.damage == 5


def test_a_weapon_from_the_shop_is_ready_to_fire():
    sheet = crook(money=200)
    buy(sheet, next(ware for ware in GAME.wares(BOOK) if ware.item.id == "revolver"), GAME.currency(BOOK))
    assert (sheet.money, offered("attack", sheet)) == (50, ["revolver", "natural:fists"])


def test_the_gm_hurts_and_heals():
    sheet = crook("777777", "mesh")
    assert play("damage", sheet, points=9, armour=True).result.verdict == "Unconscious"
    play("heal", sheet, points=50)
    assert sheet.damage == 0
