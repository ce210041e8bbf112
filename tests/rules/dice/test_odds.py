import subprocess
from collections import Counter
from contextlib import ExitStack
from fractions import Fraction
from heapq import heappop, heappush

import pytest
from hypothesis import given, reject, settings

from rules.dice import DiceError, odds, percent, roll, whole_percent
from rules.dice.chances import asking
from rules.dice.chances.budget import MOST_STEPS, Budget, OverBudget
from rules.dice.chances.calculation import calculate
from rules.dice.rolling import prepare
from tests.rules.dice.strategies import CHANGES, READINGS, rolls


class OutOfFaces(Exception):
    pass


class Path:
    def __init__(self, faces):
        self.faces = list(faces)

    def throw(self, die):
        if not self.faces:
            raise OutOfFaces(die)
        return self.faces.pop(0)


def enumerated(text, most_rolls):
    """The chance of each total, found by rolling every sequence of faces, the likeliest first, up to a limit."""
    chances, waiting = Counter(), [(1, ())]
    while waiting and (most_rolls := most_rolls - 1):
        one_in, faces = heappop(waiting)
        try:
            chances[roll(text, Path(faces)).total] += Fraction(1, one_in)
        except OutOfFaces as needed:
            for face in (more := needed.args[0].faces):
                heappush(waiting, (one_in * len(more), (*faces, face)))
    return chances


@pytest.mark.parametrize(
    "text",
    ["7", "0d6", "3d6+2", "4dF", "d20 adv", "4d6dl1", "4d4dl1dh1", "2d6kh5", "2d6dl2", "2d6ro<=2", "2d6xo", "3d4ra4",
     "3d4ra4kh2", "3d6min2max5", "4d4>=3f1", "4d4kh2cs=2", "3d4kh2ro1", "3d3xokl2xo", "3d3xodl1cs>=2", "(1d3)d4kh2",
     "(1d3-1)d6", "{1d8,2d4,5}kh2", "{d6/2,d4}kl1*2", "{2d4+1d6+1}kh2", "{2d3kh1+d4xo}dh1", "{2d4+d6}>=3f1",
     "{d20+5}>=15", "{2d4,d8,d6}dl1>=5", "1d6/2+1d6/2", "round(d6/4)-d6//4", "abs(d6-d8)*1.5", "max(d6,d8,3)",
     "10-d6/d4"],
)  # fmt: skip
def test_odds_equal_plain_enumeration(text):
    found = odds(text)
    assert found.chances == enumerated(text, 2000)
    assert list(found.chances) == sorted(found.chances)
    assert not found.open_ended


@pytest.mark.parametrize(
    "text",
    ["d6!", "2d4!", "d5!>4", "2d4!p", "2d4!!kl1", "2d4!kh2", "2d4!dl1", "2d4kh1!", "2d4!cs>=3f1", "2d4!!cs>=6", "dF!",
     "d4!pmin2", "d4min2!2", "d4!!max6", "d4!ro1", "2d6r1", "2d3r1kh1", "2d2daro", "2d3daro", "2d3darokh1",
     "{d6!,d4!}kh1", "{d4!+d6}kh2", "(d3!)d1"],
)  # fmt: skip
def test_open_ended_odds_agree_with_enumeration_as_far_as_it_goes(text):
    found, seen = odds(text), enumerated(text, 600)
    assert sum(seen.values()) > 0.98
    assert sum(found.chances.values()) == 1
    assert found.remainder < 1e-10
    # Both add up to nearly 1, so if none is too small then none can be much too large.
    assert all(found.chances.get(total, 0) + found.remainder >= chance for total, chance in seen.items())


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(rolls(READINGS + CHANGES, 3, 2))
def test_any_mix_of_modifiers_has_the_odds_that_enumeration_gives(text):
    try:
        found = calculate(prepare(text, None).root, Budget(500_000))
    except (DiceError, OverBudget):
        reject()
    assert all(found.chances[total] >= chance for total, chance in enumerated(text, 300).items())


def test_the_figures_of_two_dice():
    found = odds("2D + @skill Shoot", {"Skill": 1})
    assert (found.notation, found.mean, found.remainder) == ("2d6+1[skill]", 8, 0)
    assert (found.at_least(9), found.at_most(3)) == (Fraction(15, 36), Fraction(1, 36))
    assert (found.at_least(-5), found.at_least(14)) == (1, 0)


@pytest.mark.parametrize(("text", "mean"), [("3d6!", 12.6), ("d6!p", 4), ("2d10daro", 110 / 9)])
def test_open_ended_means_match_their_series(text, mean):
    assert odds(text).open_ended
    assert odds(text).mean == pytest.approx(mean, abs=1e-9)


def test_rerolling_until_it_stops_is_exact():
    assert odds("d4r1").chances == dict.fromkeys((2, 3, 4), Fraction(1, 3))
    assert not odds("d4r1").open_ended


@pytest.mark.parametrize(("text", "words"), [("6/(d6-1)", "zero"), ("(d4/2)d6", "whole"), ("(d2*600)d2", "1,000")])
def test_a_roll_that_can_fail_has_no_odds(text, words):
    with pytest.raises(DiceError, match=f"some throws fail.*{words}"):
        odds(text)


@pytest.fixture
def processes(monkeypatch):
    """The processes started for odds, from an empty cache."""
    asking._find.cache_clear()
    started, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *args, **options: started.append(args) or run(*args, **options))
    return started


@pytest.mark.parametrize("text", ["3d6", "d%", "4d6kh3", "2d10daro-2d10daro+3", "{d8!,d6!}kh1", "10d10!cs>=8"])
def test_everyday_odds_need_no_other_process(text, processes):
    assert sum(odds(text).chances.values()) == 1
    assert not processes


def test_large_odds_are_worked_out_once_in_another_process(processes):
    found = odds("50d100")
    assert (found.mean, found.chances[50], found.chances[51]) == (2525, Fraction(1, 100**50), Fraction(50, 100**50))
    assert odds("50 D% again") is found
    assert len(processes) == 1


def test_a_pool_with_many_faces_does_not_exhaust_the_stack(processes):
    assert odds("3d400dl1dh1").mean == 200.5


def test_a_fault_found_in_the_other_process_keeps_its_place(processes):
    with pytest.raises(DiceError, match="zero") as refused:
        odds("50d100/(d2-1)")
    assert (refused.value.position, len(processes)) == (6, 1)


@pytest.mark.parametrize("text", ["1000d1000000", "d1000000", "1000d100", "500d100kh250", "d100!>2", "900d20!"])
def test_hopeless_sizes_are_refused_without_starting_a_process(text, processes):
    with pytest.raises(DiceError, match="too large for exact odds"):
        odds(text)
    assert not processes


def test_a_process_is_stopped_at_the_time_limit_and_frees_its_place(processes, monkeypatch):
    monkeypatch.setattr(asking, "TIME_LIMIT_SECONDS", 0)
    for _ in range(3):
        with pytest.raises(DiceError, match="too long"):
            odds("50d100")


def test_with_two_processes_at_work_large_odds_are_turned_away_and_small_ones_answered(processes):
    with asking.worker_place(), asking.worker_place():
        with pytest.raises(DiceError, match="Try again"):
            odds("50d100")
        assert odds("2d6").mean == 7
    assert not processes


def test_one_asker_cannot_take_every_process():
    with ExitStack() as places:

        def take(asker):
            asking.ASKER.set(asker)
            places.enter_context(asking.worker_place())

        take(1)
        take(1)
        with pytest.raises(DiceError, match="Try again"):
            take(1)
        take(2)
        with pytest.raises(DiceError, match="Try again"):
            take(3)


def test_a_calculation_stops_before_a_step_that_it_cannot_afford():
    with pytest.raises(OverBudget) as over:
        calculate(prepare("d5000*d5000", None).root, Budget(MOST_STEPS))
    assert over.value.hopeless


def test_a_percentage_is_never_rounded_to_certainty():
    chances = (0, 1e-9, Fraction(1, 36), 0.5, 1 - 1e-9, 1)
    assert [percent(chance) for chance in chances] == ["0%", "<0.01%", "2.78%", "50%", ">99.99%", "100%"]
    assert [whole_percent(chance) for chance in chances] == ["0%", "1%", "3%", "50%", "99%", "100%"]
