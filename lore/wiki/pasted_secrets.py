"""Turns another tool's secret markup, such as a `[!secret]` callout, into secret passages when a GM saves it."""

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
    """Hides a GM's new secret markup. If all of it was open already, a player wrote it, so it stays open."""
    if member.is_gm and len(text) <= LONGEST_TEXT:
        sealed = seal_typed(text)
        if sealed.taken and not hidden_parts(sealed.taken) <= hidden_parts(seal_typed(open_before).taken):
            return sealed
    return Sealed(text, [])


def hidden_parts(taken: Sequence[Taken]) -> set[tuple[str, str]]:
    """Identifies the hidden parts regardless of their position in the text."""
    return {(each.why, each.words) for each in taken}


def tell_of(request: HttpRequest, taken: Sequence[Taken]) -> None:
    if taken:
        named = [f"{each.why}, {quoted(each.words)}" for each in taken[:MOST_NAMED]]
        more = [f"and {counted(len(taken) - MOST_NAMED, 'other')}"] * (len(taken) > MOST_NAMED)
        messages.info(request, f"Taken as secret, and put between %% marks: {'; '.join([*named, *more])}.")
