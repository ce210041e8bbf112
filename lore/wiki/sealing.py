"""A GM who types or pastes another tool's secret, such as a `[!secret]` callout, gets a secret passage."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest

from campaigns.core.members import Member
from lore.wiki.models import LONGEST_TEXT
from rules.clock import counted
from rules.secrets.hidden import Sealed, Taken, seal_typed
from rules.text.words import quoted

MOST_NAMED = 3


def sealed_for(member: Member, text: str, open_before: str = "") -> Sealed:
    """What stood open already is a player's, and a GM's edit elsewhere does not take it from them."""
    if member.is_gm and len(text) <= LONGEST_TEXT:
        sealed = seal_typed(text)
        if sealed.taken and not hidden_parts(sealed.taken) <= hidden_parts(seal_typed(open_before).taken):
            return sealed
    return Sealed(text, [])


def hidden_parts(taken: Sequence[Taken]) -> set[tuple[str, str]]:
    """The same wherever in the text they stand."""
    return {(each.why, each.words) for each in taken}


def tell_of(request: HttpRequest, taken: Sequence[Taken]) -> None:
    if taken:
        named = [f"{each.why}, {quoted(each.words)}" for each in taken[:MOST_NAMED]]
        more = [f"and {counted(len(taken) - MOST_NAMED, 'other')}"] * (len(taken) > MOST_NAMED)
        messages.info(request, f"Taken as secret, and put between %% marks: {'; '.join([*named, *more])}.")
