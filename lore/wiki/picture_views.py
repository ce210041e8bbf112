from django.http import FileResponse, HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.guards import for_members, for_players
from campaigns.core.members import Member
from campaigns.pictures import files
from foundation.web.keys import key_of
from lore.wiki.actions import pictures
from lore.wiki.markdown import PICTURE
from lore.wiki.models import Picture


@require_safe
@for_members
def picture(request: HttpRequest, member: Member, uid: str) -> FileResponse:
    return files.serve(member.campaign, get_object_or_404(Picture.objects.visible_to(member), uid=uid).file)


@require_POST
@for_players
def upload(request: HttpRequest, member: Member) -> JsonResponse:
    kept = pictures.upload(member, request.FILES.get("picture"), key_of(request))
    return JsonResponse({"source": PICTURE + kept.uid})
