"""Rolling, scoring and checking typed rolls."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.dice.checks import check
from rules.dice.errors import DiceError
from rules.dice.evaluation import evaluate
from rules.dice.limits import MAX_DICE
from rules.dice.notation import write
from rules.dice.parser import parse
from rules.dice.results import Result
from rules.dice.sheet_values import fill_in
from rules.dice.simplifying import simplify
from rules.dice.sources import Dice, Scripted
from rules.dice.syntax import Expression, Node, has_dice
from rules.dice.typed import FOLDED

FACE = re.compile(r"[-+]?[0-9]{1,7}")
FATE_MARKS = {"+": 1, "-": -1, "0": 0}


def prepare(text: str, values: Mapping[str, int] | None) -> Expression:
    return _prepared(text, values) if values else _prepared_plainly(text)


def _prepared(text: str, values: Mapping[str, int]) -> Expression:
    expression = parse(text)
    root = fill_in(expression.root, values)
    check(root)
    return Expression(_shown(root), expression.comment)


@lru_cache(512)  # The games' own rolls are few, and made over and over.
def _prepared_plainly(text: str) -> Expression:
    return _prepared(text, {})


def _shown(root: Node) -> Node:
    """The roll as it is shown. One without dice is not simplified, or only its total would be left."""
    return simplify(root) if has_dice(root) else root


def roll(text: str, dice: Dice, values: Mapping[str, int] | None = None) -> Result:
    """Rolls `text`. `values` are the figures that its @names stand for."""
    return evaluate(prepare(text, values), dice)


def score(text: str, faces: Iterable[int], values: Mapping[str, int] | None = None) -> Result:
    """Works out `text` from the faces of real dice, all of which must be used."""
    return score_each([text], faces, values)[0]


def score_each(texts: Iterable[str], faces: Iterable[int], values: Mapping[str, int] | None = None) -> list[Result]:
    """The same for several rolls, which take their faces in turn."""
    dice = Scripted(*faces)
    results = [roll(text, dice, values) for text in texts]
    if dice.unused:
        used, rolls = sum(len(each.faces) for each in results), "this roll uses" if len(results) == 1 else "these use"
        raise DiceError(f"Too many faces: {rolls} {used}, not {used + len(dice.unused)}.")
    return results


def validate(text: str, values: Mapping[str, int] | None = None, *, check_names: bool = True) -> str:
    """The canonical notation, with its @names left in place and without its comment. Nothing is rolled."""
    root = parse(text).root
    check(fill_in(root, values or {}) if check_names else root)
    return write(_shown(root))


@lru_cache(maxsize=512)
def plus(text: str, bonus: int) -> str:
    """The roll with a number added. Merely appending "+2" would put it inside any comment."""
    return validate(f"{write(parse(text).root)}{bonus:+}", check_names=False) if bonus else text


def read_faces(typed: str) -> tuple[int, ...]:
    """Faces as people type them: "3 4", "3,4", "3; 4", "00" for a hundred, "+ - 0" for Fate dice."""
    faces: list[int] = []
    for word in re.finditer(r"[^ ,;]+", typed.translate(FOLDED)):
        if word[0] == "00":
            faces.append(100)
        elif set(word[0]) <= FATE_MARKS.keys():
            faces += [FATE_MARKS[mark] for mark in word[0][: MAX_DICE + 1]]
        elif FACE.fullmatch(word[0]):
            faces.append(int(word[0]))
        else:
            raise DiceError("Type each die's face as a whole number, such as 3 4.", word.start())
        if len(faces) > MAX_DICE:
            raise DiceError(f"A roll has at most {MAX_DICE:,} faces.", word.start())
    return tuple(faces)
