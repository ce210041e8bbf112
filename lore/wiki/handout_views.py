from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, render_live
from lore.wiki import rendering
from lore.wiki.actions import handouts, pictures
from lore.wiki.forms import HandoutForm
from lore.wiki.models import Handout, Picture
from lore.wiki.visibility import handout_view

PAGE_SIZE = 24


@for_members("GET")
def shelf(request: HttpRequest, member: Member) -> HttpResponse:
    shown = Handout.objects.visible_to(member).select_related("page", "picture").defer("page__text", "page__passages")
    listed: Any = Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page"))
    listed.object_list = [handout_view(each, member) for each in listed]
    return render_live(request, "wiki/handouts.html", "shelf", {"handouts": listed})


@for_members("GET")
def handout(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    shown = get_object_or_404(Handout.objects.visible_to(member).select_related("page", "picture"), uid=uid)
    # A GM's screen may be the one that the table is looking at, so even there it has no secret passages.
    body = rendering.render(member, shown.page.parted, page=shown.page, in_public=True) if shown.page else ""
    return render_live(request, "wiki/handout.html", "held_up", {"handout": handout_view(shown, member), "body": body})


@for_gms("POST")
def show_page(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    handouts.show_page(member, uid, key_of(request))
    return done()


@for_gms("GET", "POST")
def show_picture(request: HttpRequest, member: Member, uid: str = "") -> HttpResponse:
    """One that is on a page or, without a uid, a new one."""
    if request.method != "POST":
        picture = get_object_or_404(Picture.objects.visible_to(member), uid=uid) if uid else None
        return render(
            request, "wiki/show_picture.html", {"picture": picture, "form": HandoutForm(auto_id="handout-%s")}
        )
    title = valid(HandoutForm(request.POST))["title"]
    uid = uid or pictures.upload(member, request.FILES.get("picture"), key_of(request)).uid
    handouts.show_picture(member, uid, title, key_of(request))
    return done()


@for_gms("POST")
def take_back(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    handouts.take_back(member, uid, key_of(request))
    messages.success(request, "The handout is taken back.")
    return redirect("handouts", member.campaign.slug)
