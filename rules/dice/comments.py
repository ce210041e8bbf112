"""A comment with no # before it must not swallow a part of the roll."""

import re

from rules.dice.errors import DiceError
from rules.dice.phrases import COUNTS, DROP, END, KEEP, NUMBER, OPERATORS

SIGNS = OPERATORS | {"less": "-", "times": "*", "x": "*", "-": "-", "*": "*", "/": "/"}
DICE = r"(?<![\w'’])[0-9]*d(?:[0-9]+|%|f\b)"
VALUE = r"[0-9]+(?![0-9]|st\b|nd\b|rd\b|th\b)|[@({]|\.[0-9]|d[0-9%]|(?:floor|ceil|round|abs|min|max)\("
# A range or a fraction, as in "rounds 2-3", is no arithmetic. Nor are the dice of "to hit for 2d6" to be added.
LOST = re.compile(
    r"(?:(?![-/](?<=[0-9].)[0-9]+\b|/(?<=\bw/))[-+*/]"
    rf"|\b(?:{'|'.join(filter(str.islower, SIGNS))})(?![a-z])) *(?=[-+]?(?:{VALUE}))"
    rf"|(?<!for )(?<!vs )(?<!not )(?<!of )(?<!against )(?:\b(?:and|then) |& ?)?(?={DICE})"
)
# By their capitals, AK-47, R2-D2 and room D12 are names.
NAME = re.compile(r"\b(?:[A-Z]{1,2}-[0-9]{2,4}|[A-Z][0-9]-[A-Z][0-9]|(?i:room|area|hex|square) D[0-9]+)\b")
FIGURE = rf"{'|'.join(COUNTS)}|str|dex|con|int|wis|cha|strength|dexterity|mod|modifier|prof|proficiency|pb|level|bonus"
FACES = r"(?:[0-9]{1,3}['’]?s|ones|twos|sixes|tens)"
# As in "count 8+" or "hits on 5". In "1d20 hits on 15+" and "2d6 hits on 8+", it only says what the total needs.
TARGET = re.compile(
    r"\(?(?:count(?:ing)?|success(?:es)?|hits?|hitting|succeeds?|succeeding) (?:on |at )?(?:an? )?([0-9]+)"
    r"(?:\+|s| or (?:more|higher|better|above))?[.)]?"
)
POOL = re.compile(r" *(?:[2-9]|[1-9][0-9]+)d([0-9]+)!? *")
UNREAD_RULE = re.compile(
    rf"""^(?:plus|minus|twice|thrice)\b | (?:\+|\b(?:plus|minus|times|divided\ by)\b)\ ?(?:my\ )?(?:{FIGURE})\b
    | ^(?:and|over|bonus|mod|modifier|with\ a\ (?:bonus|penalty)\ of)\ [0-9]+$ | ^{NUMBER}\ times\b
    | ^(?:half|double|triple|maximi[sz]ed?)(?:\ d(?:amage|ice))?$ | ^(?:max|average)$
    | ^(?:squared|middle|median|aces|acing|open[-\ ]ended|penetrating|compounding|imploding|unique|even|odd)$
    | \b(?:{KEEP}|{DROP})\b[\w\ ]{{0,12}}\b(?:lowest|highest|middle)\b | \b(?:highest|lowest)$ | ^(?:drop|keep)$
    | \b(?:{KEEP}|{DROP})\ (?:lo|hi)[a-z]{{1,4}}(?:st|et|ts)\b | \bbest\ (?:of\ )?{NUMBER}\b
    | \b(?:{KEEP}|{DROP}|count(?:ing)?|treat(?:ing)?)\ (?:all\ |any\ |the\ )?{FACES}\b | \b{FACES}\ (?:count|are|as)\b
    | \bre-?roll\w*\ (?:[\w\ ]{{0,16}}\b(?:{NUMBER}|{END})|[<>=])
    | \bcount(?:ing)?\ (?:successes|hits)\b | \bsuccess(?:es)?\ (?:on|at)\ [0-9]
    | \b(?:[kd][hl]|r[or]|c[sf])[<>=]*[0-9] | ^(?:[bhlprt]|i[er]|r[or][hl])\ ?[<>=]*[0-9]+$ | ^[ehlru]$
    | \b(?:eadv|elven\ accuracy|(?:dis)?adv(?!antage\b)[a-z]*ged?)\b""",
    re.VERBOSE,
)


def check_comment(text: str, folded: str, start: int) -> None:
    """`folded` has blanks in place of the rules that were read from it."""
    as_comment = f"{text[:start].rstrip()} # {text[start:]}"
    unnamed = folded
    for name in NAME.finditer(text, start, len(folded)):
        unnamed = unnamed[: name.start()] + "_" * len(name[0]) + unnamed[name.end() :]
    if lost := LOST.search(unnamed, start):
        raise DiceError(
            "This comes after a word, so it would be only a comment. Put a label in [square brackets], or start the "
            "comment with #.",
            lost.start(),
            (_with_labels(text, unnamed, start), as_comment),
        )
    pool, target = POOL.fullmatch(folded, 0, start), TARGET.fullmatch(folded.rstrip(), start)
    if pool and target and 1 < int(target[1]) <= int(pool[1]):
        raise DiceError(
            "To count the dice that reach a number, put >= before it. Otherwise, start the comment with #.",
            start,
            (f"{text[:start].rstrip()}>={target[1]}", as_comment),
        )
    if rule := UNREAD_RULE.search(folded[start:].rstrip(" .!)").removeprefix("(")):
        raise DiceError(
            "These words seem to change the roll, but cannot be read. Use notation, such as 4d6dl1 to drop the lowest "
            "or 2d6ro1 to re-roll 1s, or start the comment with #.",
            start + rule.start(),
            (as_comment,),
        )


def _with_labels(text: str, folded: str, start: int) -> str:
    """The roll with its words turned into labels: "1d8 cold + 2d6 fire" gives "1d8[cold] + 2d6[fire]"."""
    offer, at = text[:start].rstrip(), start
    while lost := LOST.search(folded, at):
        value = folded[lost.end() :].split(" ")[0]
        end = lost.end() + len(value)
        # In "Stealth (+5)", the bracket that closes belongs to the words.
        term = text[lost.end() : end - (value.count(")") > value.count("("))]
        sign = SIGNS.get(lost[0].strip(), "+")
        offer += f"{_as_a_label(text[at : lost.start()], folded[at : lost.start()])} {sign} {term}"
        at = end
    return offer + text[at:]


def _as_a_label(words: str, folded: str) -> str:
    """A rule among the words stays outside the brackets, where it is read."""
    pairs = list(zip(words, folded, strict=True))
    label = "".join(" " if unread == " " else typed for typed, unread in pairs).strip(" ,;:()")
    rules = "".join(typed if unread == " " else " " for typed, unread in pairs).split()
    return " ".join([f"[{label}]" if label else "", *rules])
