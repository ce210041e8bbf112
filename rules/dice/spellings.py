"""What each tool's spelling of a modifier means, and which spellings mean two things."""

import re
from dataclasses import replace
from itertools import pairwise

from lark import Token

from rules.dice.errors import DiceError
from rules.dice.notation import write_comparison
from rules.dice.phrases import both_ends
from rules.dice.sources import Die
from rules.dice.syntax import BOUNDS, EXPLOSIONS, READINGS, REROLLS, SELECTIONS, TALLIES, Action, Comparison, Modifier
from rules.dice.typed import Typed

ACTIONS = {action.value: action for action in Action} | {
    "k": Action.KEEP_HIGHEST,
    "d": Action.DROP_LOWEST,
    "pl": Action.DROP_LOWEST,
    "ph": Action.DROP_HIGHEST,
    "x": Action.EXPLODE,
    "e": Action.EXPLODE,
    "r": Action.REROLL,
    "mi": Action.AT_LEAST,
    "ma": Action.AT_MOST,
    "": Action.SUCCESS,
    "df": Action.FAILURE,
    "cf": Action.FAILURE,
    "s": Action.SORT_UP,
}
# After these words, which are Roll20's, a bare < or > includes equality. After the others it is strict.
INCLUSIVE = {"", "!", "!!", "!p", "f"}
PARTS = re.compile(r"(!!|!p|!|[a-z]*) *([!<>=≤≥≠]*) *(-?[0-9]+)?")
SIGNS = {"≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=", "≠": "<>", "!=": "<>", "=!": "<>"}
KEEPS = {Action.KEEP_HIGHEST, Action.KEEP_LOWEST}


def span(token: Token) -> tuple[int, int]:
    start = token.start_pos or 0
    return start, start + len(token)


def read_modifiers(tokens: list[Token], die: Die | None, count: int | None, typed: Typed) -> tuple[Modifier, ...]:
    """The modifiers of some dice, or of a group if `die` is None. `count` is None unless it is a plain number."""
    _refuse_critical_marks(tokens, die, count, typed)
    _refuse_dropping_every_die(tokens, count, typed)
    modifiers: list[Modifier] = []
    for token in tokens:
        modifier = _read_modifier(token, die, typed)
        if modifiers and modifiers[-1].action is modifier.action and modifier.condition:
            condition = dict.fromkeys(modifiers[-1].condition + modifier.condition)
            modifiers[-1] = replace(modifiers[-1], condition=tuple(condition))
        else:
            modifiers.append(modifier)
    _refuse_changes_after_counting(tokens, typed)
    _refuse_two_keeps(tokens, die, count, typed)
    return tuple(modifiers)


def _parts(token: Token) -> tuple[str, str, int | None]:
    if "&" in token:
        return "&", "", None
    word, sign, digits = PARTS.findall(token)[0]
    return word, SIGNS.get(sign, sign), int(digits) if digits else None


def _read_modifier(token: Token, die: Die | None, typed: Typed) -> Modifier:
    word, sign, number = _parts(token)
    action, at = ACTIONS[word], span(token)[0]
    if die is None and action not in READINGS:
        raise DiceError("A group can only keep, drop, sort or count successes. Put this on the dice inside it.", at)
    if action is Action.KEEP_ENDS:
        return replace(both_ends(*(Modifier(Action(it[:2]), int(it[2:] or 1)) for it in token.split("&"))), at=at)
    if number is not None:
        _refuse_two_meanings(token, word, sign, number, typed)
    if action in SELECTIONS | BOUNDS:
        return Modifier(action, 1 if number is None else number, at=at)
    if number is not None:
        return Modifier(action, condition=(_comparison(sign, number, word in INCLUSIVE),), at=at)
    if die and action in EXPLOSIONS | REROLLS:
        face = die.faces[-1] if action in EXPLOSIONS else die.faces[0]
        return Modifier(action, condition=(Comparison("=", face),), at=at)
    return Modifier(action, at=at)


def _comparison(sign: str, number: int, inclusive: bool) -> Comparison:
    strict = len(sign) == 1 and not inclusive
    if sign == "<>":
        return Comparison("<>", number)
    if sign.startswith("<"):
        return Comparison("<=", number - strict)
    if sign.startswith(">"):
        return Comparison(">=", number + strict)
    return Comparison("=", number)


def _refuse_two_meanings(token: Token, word: str, sign: str, number: int, typed: Typed) -> None:
    start, end = span(token)
    wide, narrow = (_comparison(sign, number, inclusive) for inclusive in (True, False))
    if narrow == Comparison("<=", 1):
        narrow = Comparison("=", 1)
    inclusive, strict = write_comparison(wide), write_comparison(narrow)
    if word == "ro" and sign in ("<", ">"):
        reason, spellings = f"Roll20 includes the {number}, Avrae does not", (f"ro{inclusive}", f"ro{strict}")
    elif word == "r" and sign not in ("", "=", "<>"):
        reason, spellings = "Roll20 re-rolls until it stops, Foundry only once", (f"rr{inclusive}", f"ro{strict}")
    elif word == "!" and sign == "=" and number >= 0:
        reason, spellings = f"“is not {number}”, or explode on {number}", (f" <>{number}", f"!{number}")
    elif word == "d" and number > 1 and typed.roll[start - 1] == " ":
        reason, spellings = f"another die, or drop the lowest {number}", (f"+{token}", f"dl{number}")
    else:
        return
    raise DiceError(f"“{token}” has two meanings: {reason}.", start, typed.respelt(start, end, *spellings))


def _refuse_changes_after_counting(tokens: list[Token], typed: Typed) -> None:
    """Taken in the order typed, 5d10>7! would explode dice that are never counted. Nobody means that."""
    actions = [ACTIONS[_parts(token)[0]] for token in tokens]
    counting = [token for token, action in zip(tokens, actions, strict=True) if action in TALLIES]
    for token, action in zip(tokens, actions, strict=True):
        if counting and action not in READINGS and span(token) > span(counting[0]):
            others = "".join(other for other, its in zip(tokens, actions, strict=True) if its not in TALLIES)
            counts = "".join(count if count[0].isalpha() else f" {count}" for count in counting)
            offers = typed.respelt(span(tokens[0])[0], span(tokens[-1])[1], others + counts)
            message = f"Modifiers apply in the order typed, so “{token}” must come before the count of successes."
            raise DiceError(message, span(token)[0], offers)


def _refuse_dropping_every_die(tokens: list[Token], count: int | None, typed: Typed) -> None:
    for token in tokens:
        if count and re.fullmatch("d[0-9]+", token) and int(token[1:]) > count:
            offers = typed.respelt(*span(token), f"+{token}", f"dl{token[1:]}")
            raise DiceError(f"“{token}” has two meanings: another die, or drop every die.", span(token)[0], offers)


def _refuse_critical_marks(tokens: list[Token], die: Die | None, count: int | None, typed: Typed) -> None:
    """`cs>=7` and `cs=6` are counts, as in canonical notation, unless the roll looks like an attack."""
    single = count == 1 or any(re.fullmatch("k[hl]?1?", token) for token in tokens)
    marks = [(token, *_parts(token)) for token in tokens if token.startswith(("cs", "cf"))]
    on_a_d20 = die is not None and die.sides == 20 and single
    with_a_bonus = count == len(tokens) == 1 and typed.roll[span(tokens[0])[1] :].lstrip().startswith(("+", "-"))
    if not any(
        word == "cf" or sign in ("", "<", ">") or with_a_bonus or (on_a_d20 and sign in ("=", ">="))
        for _, word, sign, _ in marks
    ):
        return
    faces, counts = die.faces if die else (1,), ""
    for _, word, sign, number in marks:
        condition = _comparison(sign, faces[0 if word == "cf" else -1] if number is None else number, inclusive=False)
        counts += f"{'f' if word == 'cf' and counts else ' '}{condition.sign}{condition.number}"
    others = "".join(f" {token}" for token in tokens if not token.startswith(("cs", "cf"))).lstrip()
    offers = typed.respelt(span(tokens[0])[0], span(tokens[-1])[1], others, others + counts)
    message = f"“{marks[0][0]}” has two meanings: Roll20 only marks criticals, Foundry counts the dice that match."
    raise DiceError(message, span(marks[0][0])[0], offers)


def _refuse_two_keeps(tokens: list[Token], die: Die | None, count: int | None, typed: Typed) -> None:
    """Refuses two keeps only where Avrae's reading would keep every die, as in 3d20kh2kl1."""
    for one, other in pairwise(tokens):
        first, second = (_read_modifier(token, die, typed) for token in (one, other))
        if {first.action, second.action} != KEEPS:
            continue
        if second.number < first.number and count is not None and first.number + second.number >= count:
            continue
        surplus = first.number - second.number
        in_turn = f"{first.action}{first.number}" + (f"d{first.action[1]}{surplus}" if surplus > 0 else "")
        spellings = [f"{first.action}{first.number}&{second.action}{second.number}"] * bool(die) + [in_turn]
        message = f"“{one}{other}” has two meanings: Avrae keeps both lots, Foundry keeps one from the other."
        raise DiceError(message, span(one)[0], typed.respelt(span(one)[0], span(other)[1], *spellings))
