from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.access.guards import for_players
from campaigns.access.receipts import unsaved
from campaigns.core.members import Member
from characters.core.models import CharacterKind
from characters.wizard import actions
from characters.wizard.actions import Pace, Submission
from characters.wizard.models import DraftState
from characters.wizard.screens import Screen
from characters.wizard.story import lines_of, story_of
from foundation.web.forms import valid
from foundation.web.responses import go_to, in_place
from rules.dice import SystemDice
from rules.refusal import Clash


class SubmissionForm(forms.Form):
    at = forms.CharField()
    revision = forms.IntegerField()
    pace = forms.ChoiceField(choices=[(pace, pace) for pace in Pace], required=False)


class FinishForm(forms.Form):
    revision = forms.IntegerField()
    kind = forms.ChoiceField(choices=CharacterKind.choices, required=False)


@for_players("POST")
def start(request: HttpRequest, member: Member) -> HttpResponse:
    return go_to(request, _address(member, actions.start(member).uid))


@never_cache
@for_players("GET")
def wizard(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    draft = get_object_or_404(member.campaign.draft_set.visible_to(member), uid=uid)
    if draft.character:
        return go_to(request, draft.character)
    if draft.owner_id != member.pk or draft.state not in (DraftState.OPEN, DraftState.LOST):
        return go_to(request, reverse("draft_record", args=[member.campaign.slug, uid]))
    screen = Screen(draft, request.GET.get("at", ""), request.GET.get("after", "")) if draft.is_open else None
    context: dict[str, Any] = {"draft": draft, "card": f"games/{member.campaign.game_slug}/card.html"}
    context |= {"screen": screen, "story": None if screen and not screen.loss else story_of(draft)}
    return render(request, "wizard/screen.html" if in_place(request) else "wizard/page.html", context)


@for_players("GET")
def story(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    draft = get_object_or_404(member.campaign.draft_set.begun_by(member), uid=uid)
    lines = lines_of(draft.replay(until=request.GET.get("at", "")).trail)
    return render(request, "wizard/story.html", {"lines": lines, "revisable": draft.get_absolute_url()})


@for_players("POST")
def answer(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    sent = valid(SubmissionForm(request.POST))
    reply = Submission(sent["at"], sent["revision"], Pace(sent["pace"] or Pace.STEP), request.POST)
    try:
        following = actions.answer(member, uid, reply, SystemDice())
    except Clash:
        return _catch_up(request, member, uid)
    after = "" if reply.pace.leaps else reply.key
    return HttpResponseRedirect(_address(member, uid, at=following, after=after))


@for_players("POST")
def finish(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    sent = valid(FinishForm(request.POST))
    try:
        draft = actions.finish(member, uid, sent["revision"], CharacterKind(sent["kind"] or CharacterKind.PLAYER))
    except Clash:
        return _catch_up(request, member, uid)
    if draft.character and draft.character.kind == CharacterKind.PLAYER:
        messages.success(request, f"{draft.character.name} has joined the party. Open Table to play.")
    return go_to(request, draft.character or draft)


@for_players("POST")
def discard(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.discard(member, uid)
    messages.success(request, "The draft is discarded.")
    return go_to(request, reverse("characters", args=[member.campaign.slug]))


def _catch_up(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    messages.warning(request, "That page was out of date, so nothing was changed. This is where the draft stands now.")
    return unsaved(go_to(request, _address(member, uid)))


def _address(member: Member, uid: str, **place: str) -> str:
    return reverse("wizard", args=[member.campaign.slug, uid], query={name: key for name, key in place.items() if key})
