"""The class that a trooper's SEC stands for, and the branch of their vocation."""

from rules.games.bughunters.data import CLASSES, VOCATIONS
from rules.games.bughunters.sheet import Trooper
from rules.rulebook import Rulebook

CLASS, BRANCH = "class of {0.sec}", "branch of {0.vocation}"


def social_class(book: Rulebook, sheet: Trooper) -> str:
    listed = (row.name for row in book[CLASSES] if row.low <= sheet.sec <= row.high)
    return sheet.pins.get(CLASS.format(sheet)) or next(listed, "")


def branch(book: Rulebook, sheet: Trooper) -> str:
    listed = (row.branch for row in book[VOCATIONS] if row.name == sheet.vocation)
    return sheet.pins.get(BRANCH.format(sheet)) or next(listed, "")


def pinned(book: Rulebook, sheet: Trooper) -> Trooper:
    pins = {CLASS.format(sheet): social_class(book, sheet), BRANCH.format(sheet): branch(book, sheet)}
    return sheet.model_copy(update={"pins": pins})
