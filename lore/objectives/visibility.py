from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.safestring import SafeString

from lore.objectives.models import Objective, Outcome
from lore.wiki.plain_links import held_in, words_of


@dataclass(frozen=True)
class ObjectiveView:
    """It has neither a link's target nor a position, since either could give a secret away."""

    uid: str
    words: str
    markup: SafeString
    outcome: Outcome
    secret: bool


def views_of(objectives: Iterable[Objective]) -> list[ObjectiveView]:
    """In their quest's order."""
    return [
        ObjectiveView(
            it.uid, words_of(it.text), held_in(f"objective.{it.uid}", it.text), Outcome(it.outcome), it.secret
        )
        for it in sorted(objectives, key=lambda each: (each.position, each.pk))
    ]
