from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from foundation.web.jinja import render_jinja
from foundation.web.responses import render_live
from lore.places.tree import BRANCH_SIZE, TOP, Forest
from lore.wiki.models import LONGEST_TITLE, PageKind
from rules.text.words import tidy, whole_number

MOST_TOGGLED = 40


@for_members("GET")
def tree(request: HttpRequest, member: Member) -> HttpResponse:
    """Which branches are open is in the address, so a live update draws the same ones."""
    forest, asked = Forest(member), request.GET
    top, typed = forest.keys.get(asked.get("in", ""), TOP), tidy(asked.get("name", "")[:LONGEST_TITLE])
    if asked.get("in") and top == TOP:
        raise Http404
    start = max(whole_number(asked.get("start", "")) or 0, 0)
    places = forest.called(typed) if typed else forest.within(top)
    toggled = _toggled(asked)
    opened, shut = ([each[1:] for each in toggled if each.startswith(sign)] for sign in "+-")
    shown = places[start : start + BRANCH_SIZE]
    rows = forest.rows_with_trails(shown) if typed else forest.rows(shown, opened, shut)
    place, trail = forest.place_and_trail(top)
    context = {
        "kinds": list(PageKind),
        "top": place,
        "trail": trail,
        "typed": typed,
        "toggled": toggled,
        "branches": render_jinja("places/branches.jinja", rows=rows, slug=member.campaign.slug) if rows else "",
        "start": start,
        "next": start + BRANCH_SIZE if len(places) > start + BRANCH_SIZE else None,
    }
    return render_live(request, "places/tree.html", "tree", context)


def _toggled(asked: QueryDict) -> list[str]:
    """Each is a uid after a + if it is open, or a - if it is shut. The last word on a place counts."""
    latest = {each[1:]: each for each in [*asked.getlist("set"), *asked.getlist("toggle")]}
    return list(latest.values())[-MOST_TOGGLED:]
