from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access.guards import for_gms, for_members, for_players
from campaigns.core.members import Member
from foundation.web.keys import key_of
from lore.wiki import history, rendering
from lore.wiki.actions import editing
from lore.wiki.content import Content
from lore.wiki.differences import comparison
from lore.wiki.disclosure import WouldDisclose
from lore.wiki.targets import Targets
from lore.wiki.visibility import revision_view, view_for

PAGE_SIZE = 40


@for_members("GET")
def revisions(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    page = editing.find(member, uid)
    listed = Paginator([*map(revision_view, history.revisions_for(member, page))], PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return render(request, "wiki/history.html", {"page": view_for(page, member), "revisions": listed})


@for_members("GET")
def revision(request: HttpRequest, member: Member, uid: str, revision_uid: str) -> HttpResponse:
    return render(request, "wiki/revision.html", _compared(request, member, uid, revision_uid))


def _compared(request: HttpRequest, member: Member, uid: str, revision_uid: str) -> dict[str, object]:
    page = editing.find(member, uid)
    shown, previous = history.revision_and_previous(member, page, revision_uid)
    targets = Targets(member, [each.text for each in (page, shown, previous) if each], page)
    then, now = Content.of(shown, member, targets), Content.of(page, member, targets)
    before = Content.of(previous, member, targets) if previous else None
    old, new = (then, now) if "since" in request.GET else (before, then)
    return {
        "page": view_for(page, member),
        "revision": revision_view(shown),
        "details": old.details_changed(new) if old else [],
        "stretches": comparison(old.text if old else "", new.text),
        "body": rendering.render(member, shown.parted, page=page, usable=False),
        "restorable": then != now and page.is_editable_by(member),
        "deletable": member.is_gm and shown != history.revisions_for(member, page)[0],
    }


@for_players("POST")
def restore(request: HttpRequest, member: Member, uid: str, revision_uid: str) -> HttpResponse:
    try:
        page = editing.restore(member, uid, revision_uid, key_of(request), request.POST.get("consent", ""))
    except WouldDisclose as opening:
        context = _compared(request, member, uid, revision_uid) | {"opening": opening}
        return render(request, "wiki/revision.html", context, status=HTTPStatus.CONFLICT)
    messages.success(request, "That version is restored. The one that it replaced stays in the history.")
    return redirect(page)


@for_gms("POST")
def delete(request: HttpRequest, member: Member, uid: str, revision_uid: str) -> HttpResponse:
    page = editing.delete_version(member, uid, revision_uid, key_of(request))
    messages.success(request, "That version is deleted.")
    return redirect("wiki_history", member.campaign.slug, page.uid)
