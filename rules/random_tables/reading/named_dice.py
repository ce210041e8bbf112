"""The dice that a title names, and whether they are the ones that a table's rows are for."""

import re
from collections.abc import Callable, Iterable, Sequence

from rules.dice import DiceError
from rules.dice.phrases import selections
from rules.random_tables.drafts import Draft
from rules.random_tables.reading.secrecy import all_words
from rules.random_tables.totals import Totals, spelt
from rules.text.words import plain

# German, Polish and Russian books have their own letters for d, and Traveller's leave out the 6.
DIE = (
    r"[0-9]{0,3}d(?:[0-9]{1,7}%?|%|f(?:udge|ate)?)|[0-9]{1,2} ?d ?(?:[0-9]{1,3}|f)"
    r"|[0-9]{0,2}[wkкд](?:4|6|8|10|12|20|66|100)|(?:[0-9] |four )?(?:fate|fudge) dice"
)
TERM = rf"(?:{DIE})(?:(?:[kd][hl]?|r[or]?|min?|max?)[<>=]{{0,2}}[0-9]{{1,3}}|[kd][hl]|!){{0,3}}"
EXTREME = "(?:low|high)(?:est|er)"
RULE = rf",? \(?(?:(?:drop|keep|take|use) (?:the )?{EXTREME}(?: [0-9])?|(?:with |(?<=\())(?:dis)?advantage)\)?"
DICE = re.compile(
    rf"(?i:(?<![^\W_])(?:{EXTREME} of )?{TERM}(?:{RULE})?"
    rf"(?: ?[-+−] ?(?:{TERM}|[0-9]{{1,4}})|[*×x][0-9]{{1,4}}){{0,4}}(?![^\W_])"
    r"|^[1-4]D$|(?<=\()[1-4]D(?=\)))"
)
RESPELLINGS: Sequence[tuple[str, str | Callable[[re.Match[str]], str]]] = (
    (r"^(?:four )?(?:fate|fudge) dice", "4df"),
    (r" (?:fate|fudge) dice|df(?:udge|ate)", "df"),
    (r"(?<=[0-9]) ?d ?(?=[0-9f])", "d"),
    (r"(?<![\w!%])([0-9]*)[wkкд](?=[0-9])", r"\1d"),
    (rf"^({EXTREME}) of (\w+)", lambda found: found[2] + _keeping(found[1])),
    (r",? \(?((?:take|use|keep) (?:the )?[lh][a-z]+ ?[0-9]?)\)?", lambda found: _keeping(found[1])),
    (r",? \(?((?:drop|with|adv|dis)[^()]*)\)?", r" \1"),
    (r"^1?(d666?)%$", r"\1"),  # Dice Roller's die for each digit
    (r"^1?d00$", "1d100"),
)
PLAIN_SUM = re.compile(r"([0-9]+)d([0-9]+)([-+][0-9]+)?")
MANY_DICE = re.compile(r"(?:[5-9]|[0-9]{2})d|[0-9]d(?:2[1-9]|[3-9][0-9]|[0-9]{3})|!|(?:d[0-9].*){4}")
MAYBE_BY_DIGITS = re.compile(r"1d([468])([468])|2d([468])")
MOST_TRIED = 6


def dice_named(title: str) -> str:
    """The dice that a title is, or holds: "2d6", "Roll (d%)", "d20 Weather", "dice: 4dF"."""
    title = re.sub(r"(?i)^dice[-+]?: *|\|.*", "", all_words(title).strip("#*_` "))
    if not (found := DICE.search(title)):
        return ""
    whole = [title] if len(title) < 60 and " " not in title else []
    for attempt in (*whole, found[0]):
        try:
            return spelt(_usual_spelling(attempt))
        except DiceError:
            continue
    return found[0]  # The preview then says why they cannot be used.


def _usual_spelling(dice: str) -> str:
    dice = plain(dice)
    for written, usual in RESPELLINGS:
        dice = re.sub(written, usual, dice)
    return dice


def _keeping(words: str) -> str:
    """As notation, since the parser would ask about words such as "1d20 keep highest", and a title cannot answer."""
    return "".join(f"{each.action.value}{each.number}" for each in selections(words))


def totals_of(notation: str) -> Sequence[int]:
    """For trying dice against rows. A note may name thousands, so those whose odds are slow to work out give none."""
    if summed := PLAIN_SUM.fullmatch(notation):
        count, sides, added = (int(figure or 0) for figure in summed.groups())
        return range(count + added, count * sides + added + 1)
    try:
        return Totals.of(notation).possible if notation and not MANY_DICE.search(notation) else ()
    except DiceError:
        return ()


def fitting_dice(draft: Draft, texts: Iterable[str]) -> str:
    """The first dice in these texts that fit the rows. Others may be unrelated, such as a trap's damage."""
    named = [found[0] for text in texts for found in DICE.finditer(all_words(text))][:MOST_TRIED]
    dice = next((each for each in map(dice_named, named) if _fits(draft, totals_of(each))), "")
    if dice and any(None in entry[:2] for entry in draft.entries):
        draft.remark(f"The first column names no dice, so {dice} was assumed from the words near it.")
    return dice


def _fits(draft: Draft, totals: Sequence[int]) -> bool:
    if draft.bare or not (totals and draft.entries):
        return len(totals) == len(draft.entries)
    ends = _ends_of(draft)
    starts = totals[0] <= ends[0] if any(entry.low is None for entry in draft.entries) else totals[0] == ends[0]
    stops = totals[-1] >= ends[-1] if any(entry.high is None for entry in draft.entries) else totals[-1] == ends[-1]
    return starts and stops


def _ends_of(draft: Draft) -> list[int]:
    return sorted(end for entry in draft.entries for end in entry[:2] if end is not None)


def as_printed(draft: Draft) -> Draft:
    """Some books count a d10 or a d100 from nought, and some write d44 or 2d6 for a die to each digit."""
    if draft.weighted or not draft.entries[1:]:
        return draft
    first, second, last = draft.entries[0], draft.entries[1], draft.entries[-1]
    if first[:2] == (100, 100) and second.low == 1 and (last.high or 100) < 99:
        draft.entries[0] = first._replace(low=0, high=0)
    ends, stated = _ends_of(draft), draft.dice
    if stated in ("1d10", "1d100") and (ends[0], ends[-1] + 1) == (0, int(stated[2:])):
        draft.dice = f"{stated}-1"
    elif sides := MAYBE_BY_DIGITS.fullmatch(stated):
        tens, units = sides[1] or sides[3], sides[2] or sides[3]
        shown = all(re.fullmatch(f"[1-{tens}][1-{units}]", str(end)) for end in ends)
        if shown and (ends[0], ends[-1]) == (11, int(tens + units)) and stated != "1d66":
            draft.dice = spelt(f"1d{tens}*10+1d{units}")
    if draft.dice != stated:
        draft.remark(f"The rows run from {ends[0]} to {ends[-1]}, so {draft.dice} was assumed for {stated}.")
    return draft
