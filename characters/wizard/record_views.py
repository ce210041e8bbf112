"""The pages on which every roll of every creation can be read."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from characters.core.models import Character
from characters.wizard.models import Draft
from characters.wizard.story import story_of

DRAFTS_A_PAGE = 25


@for_gms("GET")
def creation_records(request: HttpRequest, member: Member) -> HttpResponse:
    drafts = member.campaign.draft_set.visible_to(member).filter(revision__gt=0).select_related("owner")
    page = Paginator(drafts, DRAFTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "wizard/records.html", {"page": page, "rows": [(draft, story_of(draft)) for draft in page]})


@for_players("GET")
def draft_record(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    draft = get_object_or_404(member.campaign.draft_set.visible_to(member).select_related("owner"), uid=uid)
    character = Character.objects.visible_to(member).filter(draft=draft).first()
    return render(request, "wizard/record.html", {"draft": draft, "story": story_of(draft), "character": character})


@for_players("GET")
def creation_record(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    character = get_object_or_404(Character.objects.visible_to(member), uid=uid)
    if not character.answers_to(member):
        raise PermissionDenied("Only a character's player and the GM can read how it was made.")
    draft = Draft.objects.filter(character=character).select_related("owner").first()
    context = {"draft": draft, "story": draft and story_of(draft), "character": character}
    return render(request, "wizard/record.html", context)
