from django.http import FileResponse, HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404

from campaigns.access.guards import for_members, for_players
from campaigns.core.members import Member
from campaigns.pictures import files
from foundation.web.keys import key_of
from lore.wiki.actions import pictures
from lore.wiki.markdown import PICTURE
from lore.wiki.models import Picture


@for_members("GET")
def picture(request: HttpRequest, member: Member, uid: str) -> FileResponse:
    return files.serve(member.campaign, get_object_or_404(Picture.objects.visible_to(member), uid=uid).file)


@for_players("POST")
def upload(request: HttpRequest, member: Member) -> JsonResponse:
    kept = pictures.upload(member, request.FILES.get("picture"), key_of(request))
    return JsonResponse({"source": PICTURE + kept.uid})
