from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from characters.roster.views import kind_chosen
from characters.sheet.paper import SamplePaper
from characters.transfers import actions
from characters.transfers.files import NO_PORTRAIT, CharacterFile
from characters.transfers.fitting import settle
from foundation.uploads.names import file_name
from foundation.web.keys import key_of
from foundation.web.responses import go_to
from rules.refusal import Refusal


@never_cache
@for_players("GET")
def download(request: HttpRequest, member: Member, uid: str) -> FileResponse:
    file = actions.export(member, uid)
    written = BytesIO(file.model_dump_json(indent=2, exclude={"portrait_fault"}).encode())
    return FileResponse(written, as_attachment=True, filename=f"{file_name(file.name)}.tablekeep.json")


@for_players("POST")
def bring(request: HttpRequest, member: Member) -> HttpResponse:
    upload, key = request.FILES.get("file"), key_of(request)
    if member.is_gm:
        character = actions.bring_as_gm(member, upload, kind_chosen(request), key)
        if NO_PORTRAIT in character.gm_notes:
            messages.warning(request, f"{NO_PORTRAIT} The GM’s notes say why.")
        return go_to(request, character)
    return go_to(request, actions.bring(member, upload, key))


@never_cache
@for_players("GET")
def arrival(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    waiting, campaign = actions.find_arrival(member, uid), member.campaign
    file, game, book = CharacterFile.model_validate(waiting.stored_file), campaign.game, campaign.rulebook
    context: dict[str, object] = {"arrival": waiting, "file": file}
    try:
        settled = settle(file, campaign)
    except Refusal as refusal:  # The rules have changed since the upload. It can still be declined.
        context["fault"] = refusal.message
    else:
        context |= SamplePaper(campaign, settled.sheet).drawn_by(book)
        context["summary"] = game.summary(book, settled.sheet)
        context["remarks"] = [*settled.remarks, *game.broken_rules(book, settled.sheet)]
    return render(request, "characters/transfers/arrival.html", context)


@for_players("GET")
def portrait(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    file = CharacterFile.model_validate(actions.find_arrival(member, uid).stored_file)
    if not file.portrait:
        raise Http404
    return HttpResponse(file.picture, content_type="image/webp", headers={"Cache-Control": "private"})


@for_gms("POST")
def accept(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    character = actions.accept(member, uid, key_of(request))
    messages.success(request, f"{character.name} joins the party.")
    return go_to(request, character)


@for_gms("POST")
def decline(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.decline(member, uid, key_of(request))
    messages.success(request, "Declined. Its player has been told.")
    return go_to(request, reverse("characters", args=[member.campaign.slug]))


@for_players("POST")
def withdraw(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.withdraw(member, uid, key_of(request))
    return go_to(request, reverse("characters", args=[member.campaign.slug]))
