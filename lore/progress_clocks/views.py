from dataclasses import fields

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, render_live
from lore.progress_clocks import actions, queries
from lore.progress_clocks.actions import Design
from lore.progress_clocks.forms import DesignForm, MoveForm
from lore.progress_clocks.visibility import views_for, with_their_pages
from lore.wiki.actions import editing
from lore.wiki.models import Page
from lore.wiki.page_fields import name_for, page_called

BATCH_SIZE = 48
DESIGN = [field.name for field in fields(Design)]


@for_members("GET")
def index(request: HttpRequest, member: Member) -> HttpResponse:
    put_away = member.is_gm and "put-away" in request.GET
    clocks = with_their_pages(member).filter(put_away=put_away).order_by("-pk")
    if after := request.GET.get("after"):
        clocks = clocks.filter(pk__lt=get_object_or_404(clocks, uid=after).pk)
    found = views_for(member, clocks[: BATCH_SIZE + 1])
    more = found[BATCH_SIZE - 1].uid if len(found) > BATCH_SIZE else ""
    context = {"clocks": found[:BATCH_SIZE], "more": more, "put_away": put_away}
    return render_live(request, "progress_clocks/index.html", "listing", context)


@for_gms("GET", "POST")
def new(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        sent = valid(DesignForm(member.campaign, request.POST))
        design = Design(**{name: sent[name] for name in DESIGN})
        actions.create(member, design, _page_uid(member, sent["page"]), key_of(request))
        return done()
    page = editing.find(member, uid) if (uid := request.GET.get("page")) else None
    form = DesignForm(member.campaign, initial={"page": _link_to(member, page)})
    return render(request, "progress_clocks/form.html", {"form": form})


@for_gms("GET", "POST")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if request.method == "POST":
        sent = valid(DesignForm(member.campaign, request.POST))
        # Time, or another GM, may have changed what this one left alone.
        changes = {name: sent[name] for name in (*DESIGN, "page") if sent[name] != sent["seen"].get(name)}
        page_uid = _page_uid(member, changes.pop("page")) if "page" in changes else None
        actions.redesign(member, uid, changes, page_uid, key_of(request))
        return done()
    clock = queries.find(member, uid)
    initial = {name: getattr(clock, name) for name in DESIGN}
    initial["filled"] = clock.dial.filled_at(member.campaign.clock)
    initial["page"] = _link_to(member, Page.objects.visible_to(member).filter(pk=clock.page_id or 0).first())
    form = DesignForm(member.campaign, initial=initial)
    return render(request, "progress_clocks/form.html", {"form": form, "uid": uid})


def _page_uid(gm: Member, typed: str) -> str:
    return page.uid if (page := page_called(gm, typed)) else ""


def _link_to(gm: Member, page: Page | None) -> str:
    return f"[[{name_for(gm, page)}]]" if page else ""


@for_gms("POST")
def move(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.move(member, uid, valid(MoveForm(request.POST))["by"], key_of(request))
    return done()


@for_gms("POST")
def show(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.show(member, uid, shown=request.POST.get("shown") == "yes", key=key_of(request))
    return done()


@for_gms("POST")
def put_away(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.put_away(member, uid, away=(away := request.POST.get("away") == "yes"), key=key_of(request))
    return done("Put away. It waits under Progress clocks." if away else "Brought back.")


@for_gms("POST")
def delete(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.delete(member, uid, key_of(request))
    return done("The progress clock is deleted.")
