"""Translates rolls in Foundry's and Obsidian's own markup, where some modifiers mean something else."""

import re

from rules.dice.likely_mistakes import BY_DIGITS

# Labels, names and the comment are passed over.
TERM = re.compile(
    r"\[[^\[\]]*\]|@\S*|#.*|(?<![a-z])(?P<dice>[0-9]*d(?P<sides>[0-9]+|%|f))(?P<modifiers>[a-z!<>=0-9]*)", re.IGNORECASE
)
FOUNDRY = re.compile(r"(rr|ro|r|xo|x|c[sf]|df|min|max|[kd][hl]?)(?:([<>]=?|=|!=)?([0-9]{1,7}))?")
OBSIDIAN = re.compile(r"(!!|!|r|[kd][hl]?|s[ad]?|)(i|[0-9]*)((?:(?:=[!<>]|[<>]=?|=)[0-9]{1,7})*)")
CONDITION = re.compile(r"(=[!<>]|[<>]=?|=)([0-9]{1,7})")
# A die whose sides the plug-in's settings give, stunt dice, and a face that counts as -1.
UNKNOWN = re.compile(r"(?<![a-z])ds?(?![a-z0-9%])|=-|-=", re.IGNORECASE)
IDLE_SPACE = re.compile(r" (?=[!<>=]|(?:ri?|[kd][hl]?)(?![a-z]))|(?<=[!<>=]) ")
TIMES = {("!", "1"): "xo", ("!", "i"): "!", ("!!", "i"): "!!", ("r", "1"): "ro", ("r", "i"): "rr"}


class _Untranslatable(Exception):
    pass


def from_foundry(formula: str) -> str:
    """There `r` re-rolls once, `x5` explodes, `cs` counts, and a bare < or > is strict."""

    def modifier(found: re.Match[str], sides: str, is_one_die: bool) -> str:
        word, sign, number = found.groups("")
        condition = _strict(sign or "=", number) if number else ""
        if word == "cs" and not is_one_die:  # On one die it is too often Roll20's mark, copied over.
            return f" {condition or f'={sides}'}"
        if word == "r" or (word == "x" and number and sides.isdigit() and int(number) <= int(sides)):
            return {"r": "ro", "x": "!"}[word] + condition.removeprefix("=")
        return found[0]

    def term(found: re.Match[str]) -> str:
        if not found["dice"] or FOUNDRY.sub("", modifiers := found["modifiers"].lower()):  # as the "hrs" of 1d6hrs
            return found[0]
        dice = f"1{found['dice']}" if found["dice"].lower() in BY_DIGITS else found["dice"]
        is_one_die = bool(re.match("1?d", dice.lower()) or re.search("k[hl]?1?(?![0-9hl])", modifiers))
        return dice + FOUNDRY.sub(lambda each: modifier(each, found["sides"], is_one_die), modifiers)

    return TERM.sub(term, formula)


def from_obsidian(formula: str) -> str | None:
    """There the number after `!` or `r` says how often, and `i` is for ever. None if no notation here says the same."""
    formula = IDLE_SPACE.sub("", " ".join(formula.split()))  # The plug-in ignores spaces.
    if UNKNOWN.search(formula):
        return None
    try:
        return TERM.sub(
            lambda it: it["dice"] + OBSIDIAN.sub(_obsidian, it["modifiers"]) if it["dice"] else it[0], formula
        )
    except _Untranslatable:
        return None


def _obsidian(found: re.Match[str]) -> str:
    word, times = found[1], found[2]
    conditions = [_strict(*each) for each in CONDITION.findall(found[3])]
    if word not in ("!", "!!", "r"):
        return word + times + "".join(f" {each}" for each in conditions)
    if word == "!!" and times in ("", "1") and found[0] == found.string:  # Added to its die or not, the total is one.
        word = "!"
    if not (spelling := TIMES.get((word, times or "1"))):
        raise _Untranslatable
    return "".join(spelling + each.removeprefix("=") for each in conditions or [""])


def _strict(sign: str, number: str) -> str:
    spelt = {"<": f"<={int(number) - 1}", ">": f">={int(number) + 1}", "=!": f"<>{number}", "!=": f"<>{number}"}
    return spelt.get(sign, sign + number)
