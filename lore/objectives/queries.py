from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from lore.objectives.models import Objective, Outcome
from lore.wiki.link_holders import in_text_of
from lore.wiki.masking import Mask
from lore.wiki.models import Page
from lore.wiki.targets import Targets


class Progress(NamedTuple):
    done: int
    failed: int
    total: int

    @classmethod
    def of(cls, outcomes: Sequence[str]) -> "Progress":
        return cls(outcomes.count(Outcome.DONE), outcomes.count(Outcome.FAILED), len(outcomes))


def find_editable(member: Member, uid: str) -> Objective:
    objective = get_object_or_404(Objective.objects.visible_to(member).select_related("page"), uid=uid)
    if not objective.page.is_editable_by(member):
        raise PermissionDenied("Only its author or a GM can edit this quest.")
    return objective


def has_secret_objectives(page: Page) -> bool:
    return page.objectives.filter(secret=True).exists()


def mask_for(member: Member, *texts: str) -> Mask:
    return Mask(Targets(member, texts))


def with_progress(member: Member, quests: QuerySet[Page]) -> list[tuple[Page, Progress]]:
    """In the query that reads the quests."""
    own = Objective.objects.known_to(member).filter(page=OuterRef("pk")).values("page")

    def counted(**wanted: str) -> Coalesce:
        return Coalesce(Subquery(own.filter(**wanted).annotate(count=Count("pk")).values("count")), 0)

    found = quests.annotate(won=counted(outcome=Outcome.DONE), lost=counted(outcome=Outcome.FAILED), total=counted())
    return [(quest, Progress(quest.won, quest.lost, quest.total)) for quest in found]


OBJECTIVE_LINKS = in_text_of("objective", Objective.objects.visible_to)
