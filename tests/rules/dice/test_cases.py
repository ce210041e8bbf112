"""Rolls as several tools spell them. The totals are model-labelled; `checked_with` names libraries that agreed."""

import json
from pathlib import Path

import pytest

from rules.dice import DiceError, SeededDice, roll, score

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
ROLLS = [case for case in CASES if "total" in case]
REFUSALS = [case for case in CASES if "error" in case]


@pytest.mark.parametrize("case", ROLLS, ids=lambda case: case["expr"])
def test_the_faces_give_the_total_in_both_the_typed_and_the_canonical_spelling(case):
    result = score(case["expr"], case["faces"])
    assert result.total == case["total"]
    assert result.faces == tuple(case["faces"])
    assert score(result.notation, result.faces).total == case["total"]


@pytest.mark.parametrize("case", REFUSALS, ids=lambda case: case["error"])
def test_a_bad_roll_is_refused_with_a_place(case):
    with pytest.raises(DiceError) as refused:
        roll(case["expr"], SeededDice(1))
    assert 0 <= refused.value.position <= len(case["expr"])
