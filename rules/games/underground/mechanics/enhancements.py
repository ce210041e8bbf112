"""What an enhancement costs, and what it does at its Units."""

import re

from rules.games.underground.data import COSTS
from rules.games.underground.mechanics import units
from rules.games.underground.mechanics.skills import attribute
from rules.games.underground.rows import Power
from rules.games.underground.sheet import Enhancement, Veteran
from rules.games.underground.vocabulary import Attribute, Variant, plain, quantities
from rules.games.underground.vocabulary.quantities import Measure
from rules.rulebook import Rulebook

POTENCY = {Variant.LIMITATION: -1, Variant.PLAIN: 0, Variant.BONUS: 1}
PLACEHOLDER = re.compile(r"\{(distance|time|weight|times|units) ((?:[-+]?(?:U|SPD|[0-9]{1,2})){1,3})\}")


def cost(book: Rulebook, power: Power, rating: int, variant: Variant = Variant.PLAIN) -> int:
    column = power.potency + POTENCY[variant]
    rows = book[COSTS].rows
    row = next((row for row in rows if row.units == rating), None) or min(
        rows, key=lambda row: (row.units < rating, abs(row.units - rating))
    )
    return power.base + row.costs[column] + max(rating - row.units, 0) * 2 * (column + 1)


def fitted(power: Power, rating: int = 1, entry_id: str = "") -> Enhancement:
    row = power.model_dump(mode="json", exclude_defaults=True)
    return Enhancement(id=entry_id or power.id, name=power.name, units=rating, stress=rating // power.divisor, row=row)


def effect(book: Rulebook, sheet: Veteran, enhancement: Enhancement) -> str:
    """The catalogue's sentence, with this veteran's figures in it."""
    values = {"U": enhancement.units, "SPD": attribute(book, sheet, Attribute.SPD).value}

    def worked_out(found: re.Match[str]) -> str:
        terms = re.findall(r"([-+]?)(U|SPD|[0-9]{1,2})", found[2])
        number = sum(
            (-1 if sign == "-" else 1) * (values[term] if term in values else int(term)) for sign, term in terms
        )
        if found[1] == "units":
            return plain(number)
        if found[1] == "times":
            return f"×{quantities.rounded(units.multiple(book, number))}"
        return units.worded(book, Measure(found[1]), number)

    return PLACEHOLDER.sub(worked_out, enhancement.power.effect)


def twist(enhancement: Enhancement) -> str:
    """Its Bonus or Limitation, in words."""
    power = enhancement.power
    words = {Variant.BONUS: power.bonus, Variant.LIMITATION: power.limitation}.get(enhancement.variant, "")
    return f"{enhancement.variant.label}: {words}" if words else ""
