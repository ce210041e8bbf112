"""The drawings, around one page and for the campaign."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.utils.safestring import SafeString

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from foundation.web.jinja import render_jinja
from foundation.web.responses import render_live
from lore.relations import queries, webs
from lore.relations.actions.undoing import steps_for
from lore.relations.drawing import NARROW, RADIUS, WIDE, geometry_of
from lore.relations.models import FactKind
from lore.relations.visibility import views_of
from lore.wiki.actions import editing as wiki
from lore.wiki.models import PageKind
from lore.wiki.visibility import view_for
from rules.text.words import whole_number

PAGE_SIZE = 30
MOST_STEPS = 6
FARTHEST = 1_000_000


@for_members("GET")
def of_the_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    web = webs.of_the_campaign(member)
    context = {"web": web, "drawing": _drawn(web), "kinds": list(PageKind)}
    return render_live(request, "relations/campaign.html", "web", context)


@for_members("GET")
def around(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    page, only = wiki.find(member, uid), request.GET.get("only", "")
    start = min(max(whole_number(request.GET.get("start", "")) or 0, 0), FARTHEST)
    facts = queries.among(member, Q(source=page) | Q(target=page))
    facts = facts.filter(kind=only, target=page) if only in FactKind.values else facts.between_pages()
    in_order = facts.order_by("-kind", "source__sort_key", "target__sort_key", "pk")
    listed, web = views_of(member, in_order[start : start + PAGE_SIZE + 1]), webs.around(member, page)
    context = {
        "page": view_for(page, member),
        "web": web,
        "drawing": _drawn(web, uid),
        "listed": listed[:PAGE_SIZE],
        "next": start + PAGE_SIZE if len(listed) > PAGE_SIZE else None,
        "editable": page.is_editable_by(member),
        "steps": latest_steps(member, uid),
    }
    return render_live(request, "relations/page.html", "web", context)


def latest_steps(member: Member, uid: str) -> list[tuple[str, str, bool]]:
    """The uid and the label of each, and whether it is undone."""
    steps = steps_for(member).filter(thread=uid).order_by("-sequence")[:MOST_STEPS] if member.plays else ()
    return [(step.uid, step.body.step_label(), step.undone) for step in steps]


def _drawn(web: webs.Web, middle: str = "") -> SafeString:
    if not web.facts:
        return SafeString()
    number = {page.uid: number for number, page in enumerate(web.pages)}
    links = tuple((number[each.source.uid], number[each.target.uid], each.phrase) for each in web.facts)
    titles = tuple(page.title for page in web.pages)
    sizes = {"wide": geometry_of(WIDE, titles, links), "narrow": geometry_of(NARROW, titles, links)}
    fixed = {"radius": RADIUS, "icons": static("icons.svg")}
    return render_jinja("relations/drawing.jinja", web=web, sizes=sizes, middle=middle, **fixed)
