import pytest

from rules.dice import DiceError, Scripted
from rules.procedures import Choose, Option, Record, Roll, Tell, autopilot, replay, run
from rules.refusal import Refusal

ROLL = Roll("luck", "Luck", "2d6")


def journey(roads=("high", "low"), dice="2d6"):
    road = yield from Choose("road", "Which road?", [Option(each, each) for each in roads])
    luck = yield from Roll("luck", "Luck", dice)
    yield Tell("You arrive.")
    return road, luck.total


@pytest.fixture
def record():
    made = Record(answers={"road": "low"})
    made.throw(ROLL, Scripted(3, 4))
    return made


def test_a_replay_stops_at_the_first_open_prompt():
    progress = replay(journey(), Record(answers={"road": "low"}))
    assert (progress.waiting.key, progress.decisions, progress.result) == ("luck", ["road"], None)


def test_a_replay_can_stop_at_an_answered_prompt(record):
    progress = replay(journey(), record, until="luck")
    assert (progress.waiting.key, progress.revisited.described) == ("luck", "7")
    assert replay(journey(), record, until="elsewhere").result == ("low", 7)


def test_an_answer_that_no_longer_holds_is_reopened_with_the_reason(record):
    progress = replay(journey(roads=["high"]), record)
    assert (progress.waiting.key, "not on offer" in progress.reopened) == ("road", True)


def test_dice_survive_a_withdrawn_answer(record):
    record.withdraw(["road"])
    assert record.withdrawn == {"road": "low"}
    assert replay(journey(), record, autopilot(Scripted(1))).result == ("high", 7)
    assert record.withdrawn == {}


def test_the_first_throw_stands(record):
    record.throw(ROLL, Scripted(6, 6))
    assert replay(journey(), record).result == ("low", 7)


@pytest.mark.parametrize(("dice", "result"), [("2d6+2", ("low", 9)), ("2d8", None), ("3d6", None), ("1d6", None)])
def test_faces_are_kept_under_a_new_modifier_but_not_for_other_dice(record, dice, result):
    assert replay(journey(dice=dice), record).result == result


def test_typed_faces_are_checked_and_marked():
    record = Record()
    with pytest.raises(DiceError):
        record.enter(ROLL, [7, 1])
    record.enter(ROLL, [6, 1])
    assert [(throw.faces, throw.typed) for throw in record.throws] == [((6, 1), True)]


def test_a_key_used_twice_is_an_error():
    def twice():
        yield from ROLL
        yield from ROLL

    with pytest.raises(ValueError, match="used twice"):
        run(twice(), Scripted(1, 1, 1, 1))


def test_running_names_the_answer_that_is_missing():
    assert run(journey(), Scripted(1, 2), {"road": "high"}) == ("high", 3)
    with pytest.raises(Refusal, match="Which road"):
        run(journey())
