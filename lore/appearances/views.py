from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from campaigns.sessions.queries import find_session
from foundation.web.responses import render_live
from lore.appearances.queries import Appearances
from lore.wiki.actions import editing
from lore.wiki.visibility import view_for

SESSIONS_ON_A_CARD, BACKLINKS_ON_A_CARD = 5, 3
SESSIONS_A_PAGE = BACKLINKS_A_PAGE = 20
MOST_PAGES = 10_000


@for_members("GET")
def card(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    """Fetched after its page, which so never waits for the index."""
    found = Appearances(member, editing.find(member, uid))
    ways = found.ways_by_session()
    order = list(ways)
    shown = found.sessions(ways, [*order[:1], *order[-SESSIONS_ON_A_CARD:]])
    backlinks, more = found.backlinks(BACKLINKS_ON_A_CARD)
    context = {
        "page": view_for(found.page, member),
        "sessions": [shown[pk] for pk in reversed(order) if pk in shown],
        "count": len(order),
        "skipped": len(order) - len(shown),
        "backlinks": backlinks,
        "more": more,
    }
    return render(request, "appearances/card.html", context)


@for_members("GET")
def listing(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    found = Appearances(member, editing.find(member, uid))
    ways = found.ways_by_session()
    sessions = Paginator(list(reversed(ways)), SESSIONS_A_PAGE).get_page(request.GET.get("page"))
    shown = found.sessions(ways, sessions)
    chosen = find_session(member.campaign, asked) if (asked := request.GET.get("session")) else None
    older = Paginator(range(MOST_PAGES), 1).get_page(request.GET.get("mentions")).number
    backlinks, more = found.backlinks(BACKLINKS_A_PAGE, (older - 1) * BACKLINKS_A_PAGE, chosen)
    context = {
        "page": view_for(found.page, member),
        "complete": found.complete,
        "paging": sessions,
        "sessions": [shown[pk] for pk in sessions if pk in shown],
        "chosen": chosen,
        "backlinks": backlinks,
        "newer": older - 1,
        "older": more and older + 1,
    }
    return render_live(request, "appearances/listing.html", "listing", context)
