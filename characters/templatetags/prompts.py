"""What the partials in `templates/prompts/` need worked out."""

import json
from dataclasses import asdict, dataclass

from django import template
from pydantic import JsonValue

from characters.core.prompts import opening_answer
from rules import dice
from rules.dice.showing import for_reading
from rules.procedures import Allocate, Choose, ChooseSeveral, Option, Slot

LONGEST_SHORT_DETAIL = 120

register = template.Library()
register.filter("whole_percent", dice.whole_percent)
register.filter(for_reading)


@dataclass(frozen=True)
class Ticks:
    groups: list[tuple[str, list[Option]]]
    chosen: JsonValue
    wordy: bool  # the details are too long to read in narrow columns


@register.simple_tag
def ticks(prompt: Choose | ChooseSeveral, previous: JsonValue) -> Ticks:
    """The options under their groups, and those that the form opens with."""
    groups: dict[str, list[Option]] = {}
    for option in prompt.options:
        groups.setdefault(option.group, []).append(option)
    opening = opening_answer(prompt, previous)
    wordy = all(len(option.detail) > LONGEST_SHORT_DETAIL for option in prompt.options)
    return Ticks([*groups.items()], opening if isinstance(opening, list) else [opening], wordy)


@register.filter
def notches(slot: Slot) -> str:
    return json.dumps([asdict(notch) for notch in slot.notches])


@register.simple_tag
def shares(prompt: Allocate, previous: JsonValue) -> list[tuple[Slot, JsonValue]]:
    """Each slot with the figure that it opens with."""
    opening = opening_answer(prompt, previous)
    assert isinstance(opening, dict)
    return [(slot, opening[slot.id]) for slot in prompt.slots]
