from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from campaigns.access.guards import for_gms, for_members
from campaigns.access.marks import takes_marks
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.sessions.queries import find_session, latest_session
from foundation.web.forms import refusals_on, valid
from foundation.web.keys import key_of
from lore.recaps import actions
from lore.recaps.drafting import SECRET_SCENE, draft_of, lines_for, news_for
from lore.recaps.forms import OpenedForm, RecapForm
from lore.recaps.models import Recap
from lore.recaps.queries import recap_of, starred_in
from lore.recaps.visibility import notes_for, recap_for
from lore.wiki import pasted_secrets
from lore.wiki.disclosure import WouldDisclose
from rules.refusal import Clash


@for_gms("GET", "POST")
@takes_marks("text")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    session = find_session(member.campaign, uid)
    if request.method != "POST":
        opened_at, recap = timezone.now().isoformat(), recap_of(member, session)
        text = draft_of(session, None if "fresh" in request.GET else recap)
        return _editor(request, member, session, recap, RecapForm(initial={"text": text, "opened_at": opened_at}))
    form, asking = RecapForm(typed := request.POST.copy()), dict[str, object]()
    if form.is_valid():
        with refusals_on(form):
            try:
                return _save(request, member, session, form)
            except Clash as clash:
                asking["theirs"], typed["overwriting"] = clash.current, clash.current.saved_at.isoformat()
                raise
            except WouldDisclose as opening:
                asking |= {"opening": opening, "publishing": "publish" in request.POST}
    return _editor(request, member, session, recap_of(member, session), form, **asking)


def _editor(
    request: HttpRequest, member: Member, session: GameSession, recap: Recap | None, form: RecapForm, **asking: object
) -> HttpResponse:
    book, opened_at = member.campaign.rulebook, form["opened_at"].value()
    context = {
        **asking,
        "session": session,
        "recap": recap,
        "form": form,
        "opened_at": opened_at,
        "news": _news(session, recap, form.data) if form.is_bound else [],
        "hides_scenes": SECRET_SCENE.search(form["text"].value() or ""),
        "starred": starred_in(member, session),
        "notes": notes_for(member, session),
        "may_award": session == latest_session(member.campaign),
        "award_moves": [move for move in book.game.moves if move.award and move.in_use(book)],
    }
    return render(request, "recaps/edit.html", context)


def _save(request: HttpRequest, member: Member, session: GameSession, form: RecapForm) -> HttpResponse:
    sent = form.cleaned_data
    publish = "publish" in request.POST or bool(sent["consent"] and "publishing" in request.POST)
    editing = actions.Editing(
        sent["opened_at"] or timezone.now(), sent["overwriting"], sent["consent"], sent["names_scenes"]
    )
    text, taken = pasted_secrets.sealed_for(member, sent["text"])
    recap = actions.save(member, session.uid, text, editing, publish=publish, key=key_of(request))
    pasted_secrets.tell_of(request, taken)
    saved = "The recap is saved." if recap.published_at else "The draft is saved. Only GMs can read it."
    messages.success(request, "The recap is published." if publish else saved)
    return redirect(session)


@for_gms("GET")
def news(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    session = find_session(member.campaign, uid)
    recap, opened_at = recap_of(member, session), request.GET.get("opened_at", "")
    context = {"session": session, "recap": recap, "opened_at": opened_at, "news": _news(session, recap, request.GET)}
    return render(request, "recaps/edit.html#news", context)


def _news(session: GameSession, recap: Recap | None, sent: Mapping[str, Any]) -> list[str]:
    opened_at = valid(OpenedForm(sent))["opened_at"] or timezone.now()
    return lines_for(told.highlight for told in news_for(session, recap, opened_at) if not told.scene)


@for_gms("POST")
def withdraw(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.withdraw(member, uid, key_of(request))
    messages.success(request, "The recap is a draft again. Only GMs can read it.")
    return redirect("session", member.campaign.slug, uid)


@for_members("GET")
def read(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    session = find_session(member.campaign, uid)
    return render(request, "recaps/recap.html", {"session": session, "recap": recap_for(member, session)})
