from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from foundation.background.tasks import send_soon
from foundation.outages import unless_the_disk_is_full
from lore.search import finding, indexing, tasks
from lore.search.sources import Group
from rules.refusal import Refusal

IN_EACH_GROUP = 5
PAGE_SIZE = 25
PAGES = {str(number): number for number in range(1, 41)}
GROUPS = {group.slug: group for group in Group}
SECONDS_TO_CATCH_UP = 1


@for_members("GET")
def page(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "search/page.html", _results(request, member) | {"groups": list(Group)})


@for_members("GET")
def suggestions(request: HttpRequest, member: Member) -> HttpResponse:
    """What the search box shows while someone types."""
    return render(request, "search/suggestions.html", _results(request, member))


def _results(request: HttpRequest, member: Member) -> dict[str, object]:
    query, only = request.GET.get("q", "").strip(), GROUPS.get(request.GET.get("in", ""))
    number = PAGES.get(request.GET.get("page", ""), 1) if only else 1
    context: dict[str, object] = {"query": query, "only": only, "number": number, "last": number == len(PAGES)}
    if not query:
        return context
    caught_up = False
    with unless_the_disk_is_full():
        caught_up = indexing.catch_up(member.campaign, SECONDS_TO_CATCH_UP)
    if not caught_up:
        send_soon(tasks.index, member.campaign_id)
        context["unfinished"] = True
    groups, count = ([only], PAGE_SIZE) if only else (list(Group), IN_EACH_GROUP)
    try:
        return context | {"results": finding.search(member, query, groups, count=count, skip=(number - 1) * count)}
    except Refusal as refusal:
        return context | {"problem": refusal.message}
