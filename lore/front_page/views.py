from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from campaigns.members.roster import roster_of
from campaigns.sessions.queries import latest_session
from lore.front_page import visits
from lore.front_page.news import news_for
from lore.objectives.queries import with_progress
from lore.recaps.models import Recap
from lore.recaps.visibility import recap_view
from lore.wiki.models import Page
from lore.wiki.visibility import view_for

MOST_QUESTS = 8


@for_members("GET")
def front_page(request: HttpRequest, member: Member) -> HttpResponse:
    visits.record_visit(member)
    return render(request, "campaigns/front_page.html", _overview(member))


@for_members("GET")
def part(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    return render(request, f"campaigns/front_page.html#{name}", _overview(member))


def _overview(member: Member) -> dict[str, object]:
    """Lazy, so that a partial makes only the queries that it needs."""
    recaps = Recap.objects.visible_to(member).published().select_related("session").order_by("-session__started_at")
    quests = Page.objects.visible_to(member).open_quests().without_text()[:MOST_QUESTS]
    return {
        "latest": SimpleLazyObject(lambda: latest_session(member.campaign)),
        "recap": SimpleLazyObject(lambda: next((recap_view(each, member) for each in recaps[:1]), None)),
        "roster": SimpleLazyObject(lambda: roster_of(member.campaign)),
        "quests": SimpleLazyObject(
            lambda: [(view_for(it, member), done) for it, done in with_progress(member, quests)]
        ),
    }


@for_members("GET")
def news(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/news.html", {"news": news_for(member, visits.new_since(member))})


@for_members("POST")
def mark_read(request: HttpRequest, member: Member) -> HttpResponse:
    visits.mark_read(member)
    return render(request, "campaigns/news.html", {"news": []})
