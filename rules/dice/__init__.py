"""Dice: one notation, rolled from dice that are passed in, with exact odds. See docs/playing/dice.md."""

from rules.dice.chances.asking import odds, quick_odds
from rules.dice.chances.odds import Odds, percent, whole_percent
from rules.dice.errors import DiceError
from rules.dice.results import Face, Result, Sign
from rules.dice.rolling import plus, read_faces, roll, score, validate
from rules.dice.showing import simplified
from rules.dice.sources import Dice, Die, Scripted, SeededDice, SystemDice, one_of
from rules.dice.stored import settled

__all__ = [
    "Dice",
    "DiceError",
    "Die",
    "Face",
    "Odds",
    "Result",
    "Scripted",
    "SeededDice",
    "Sign",
    "SystemDice",
    "odds",
    "one_of",
    "percent",
    "plus",
    "quick_odds",
    "read_faces",
    "roll",
    "score",
    "settled",
    "simplified",
    "validate",
    "whole_percent",
]
