"""The clues, objectives and progress clocks that stand on other topics' pages."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django import template

from campaigns.core.members import Member
from foundation.db.together import rows_of_each
from lore.clues import queries as clue_queries
from lore.clues.models import ClueLink, Discovery
from lore.clues.visibility import ClueView, views_with
from lore.objectives.models import Objective
from lore.objectives.queries import Progress, with_progress
from lore.objectives.visibility import ObjectiveView, views_of
from lore.progress_clocks.models import ProgressClock
from lore.progress_clocks.visibility import ProgressClockView, views_for
from lore.wiki.models import Page, PageKind
from lore.wiki.visibility import PageView

register = template.Library()
MOST_CLUES = 20
MOST_CLOCKS = 24


class Plots(NamedTuple):
    objectives: list[ObjectiveView]
    progress: Progress
    clocks: list[ProgressClockView]
    clues: list[ClueView]


@register.simple_tag
def plots_on(member: Member, page: PageView, keys: Collection[str]) -> Plots:
    """In one query. `keys` are the names that mean this page to the member."""
    if not page.may_have(Objective, ProgressClock, ClueLink):
        return Plots([], Progress.of([]), [], [])
    on_it = {"page__campaign": member.campaign_id, "page__uid": page.uid}
    its_objectives = Objective.objects.known_to(member).filter(**on_it)
    about_it = clue_queries.about(member, keys, MOST_CLUES)
    objectives, clocks, clues, discoveries = rows_of_each(
        its_objectives if page.kind == PageKind.QUEST else its_objectives.none(),
        ProgressClock.objects.visible_to(member).filter(put_away=False, **on_it).order_by("-pk")[:MOST_CLOCKS],
        about_it,
        Discovery.objects.visible_to(member).filter(clue__in=about_it.values("pk")),
    )
    if not member.is_gm:  # The order in which the GM wrote them is not theirs to know.
        learned = {each.clue_id: each.pk for each in reversed(discoveries)}
        clues.sort(key=lambda clue: learned[clue.pk])
    progress = Progress.of([each.outcome for each in objectives])
    return Plots(views_of(objectives), progress, views_for(member, clocks), views_with(member, clues, discoveries))


@register.simple_tag
def progress_of_quests(member: Member, pages: Iterable[PageView]) -> dict[str, Progress]:
    """In one query, or none if there is no quest among them."""
    uids = [page.uid for page in pages if page.kind == PageKind.QUEST]
    quests = Page.objects.filter(campaign=member.campaign_id, uid__in=uids).only("uid")
    return {quest.uid: progress for quest, progress in with_progress(member, quests)}


@register.inclusion_tag("objectives/progress.html")
def quest_progress(progress: dict[str, Progress], page: PageView) -> dict[str, object]:
    return {"progress": progress.get(page.uid)}
