from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.log.keys import key_of
from campaigns.members.access import for_members, for_players
from campaigns.members.models import Member
from campaigns.wiki import actions, history, rendering
from campaigns.wiki.content import Content
from campaigns.wiki.differences import comparison

PAGE_SIZE = 40


@require_safe
@for_members
def revisions(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    page = actions.find(member, uid)
    listed = Paginator(history.revisions_for(member, page), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "wiki/history.html", {"page": page, "revisions": listed})


@require_safe
@for_members
def revision(request: HttpRequest, member: Member, uid: str, revision_uid: str) -> HttpResponse:
    page = actions.find(member, uid)
    shown, previous = history.revision_and_previous(member, page, revision_uid)
    then, now = Content.of(shown, member), Content.of(page, member)
    before = Content.of(previous, member) if previous else None
    old, new = (then, now) if "since" in request.GET else (before, then)
    context = {
        "page": page,
        "revision": shown,
        "details": old.details_changed(new) if old else [],
        "stretches": comparison(old.text if old else "", new.text),
        "body": rendering.render(member, then.text, page=page, usable=False),
        "restorable": then != now and page.is_editable_by(member),
    }
    return render(request, "wiki/revision.html", context)


@require_POST
@for_players
def restore(request: HttpRequest, member: Member, uid: str, revision_uid: str) -> HttpResponse:
    page = actions.restore(member, uid, revision_uid, key_of(request))
    messages.success(request, "That version is restored. The one that it replaced stays in the history.")
    return redirect(page)
