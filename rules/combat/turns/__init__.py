"""Whose turn it is. `turns.after(command)` gives the next state, or refuses and changes nothing.

Hidden combatants never hold up the others, since players could tell from the wait. Their turns fall *due* beside the
visible order, which runs exactly as it would without them.
"""

from rules.combat.turns.flow import Begin, Delay, EndTurn, GiveTurn, Proceed, Skip, StepIn
from rules.combat.turns.roster import ChangeSide, Fall, Hide, Join, Leave, Reorder, Score, Separate
from rules.combat.turns.state import Combatant, Command, Phase, Turns

__all__ = [
    "Begin",
    "ChangeSide",
    "Combatant",
    "Command",
    "Delay",
    "EndTurn",
    "Fall",
    "GiveTurn",
    "Hide",
    "Join",
    "Leave",
    "Phase",
    "Proceed",
    "Reorder",
    "Score",
    "Separate",
    "Skip",
    "StepIn",
    "Turns",
]
