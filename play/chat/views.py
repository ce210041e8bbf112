from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access.guards import for_players
from campaigns.core.members import Member
from campaigns.log.topics import Topic
from foundation.rates.allowances import MESSAGES, ODDS, ROLLS
from foundation.rates.middleware import counted_as
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, outdating
from play.chat import actions
from play.chat.actions import Manner
from play.chat.commands import ChatLine
from play.chat.forms import DiceForm, LineForm, MannerForm, OddsForm, SavedRollForm
from play.chat.models import SavedRoll
from play.state.roll_preferences import ROLL_AUDIENCES, as_shown, preferences_of
from rules import dice
from rules.dice import DiceError
from rules.dice.chart import chart
from rules.refusal import Refusal

COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


@for_players("POST")
@counted_as(MESSAGES)
def say(request: HttpRequest, member: Member) -> HttpResponse:
    sent = valid(LineForm(request.POST))
    try:
        actions.say(member, ChatLine(sent["text"], to=sent["to"]), _manner(request, member, sent), key_of(request))
    except DiceError as error:
        return _pointing_at(request, error, sent["text"])
    return done()


@for_players("GET")
def tray(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "preferences": as_shown(member, request.GET),
        "audiences": ROLL_AUDIENCES,
        "common_dice": COMMON_DICE,
        "character_uid": request.GET.get("character", ""),
    }
    return render(request, "play/chat/tray.html", context)


@for_players("GET")
def real_dice(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "play/secrecy.html#real_dice", {"preferences": preferences_of(member)})


@for_players("POST")
@counted_as(ROLLS)
def roll(request: HttpRequest, member: Member) -> HttpResponse:
    sent = valid(DiceForm(request.POST))
    try:
        actions.roll(member, sent["expression"], _manner(request, member, sent), key_of(request))
    except DiceError as error:
        return _pointing_at(request, error, sent["expression"])
    return done()


@for_players("GET")
@counted_as(ODDS, "GET")
def odds(request: HttpRequest, member: Member) -> HttpResponse:
    if not request.GET.get("expression", "").strip():
        return render(request, "play/chat/odds.html")
    sent = valid(OddsForm(request.GET))
    try:
        found = actions.odds(member, sent["expression"], sent["character"])
    except DiceError as error:
        return _pointing_at(request, error, sent["expression"])
    context: dict[str, object] = {"odds": found, "chart": chart(found), "target": sent["target"]}
    if sent["target"] is not None:
        context["at_least"] = dice.percent(found.at_least(sent["target"]))
        context["at_most"] = dice.percent(found.at_most(sent["target"]))
    return render(request, "play/chat/odds.html", context)


@for_players("GET")
def saved_rolls(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "play/chat/saved.html#" + ("list" if "list" in request.GET else "chips"))


@for_players("POST")
def save_roll(request: HttpRequest, member: Member) -> HttpResponse:
    sent = valid(SavedRollForm(request.POST))
    try:
        actions.save_roll(member, sent["name"], sent["expression"])
    except DiceError as error:
        return _pointing_at(request, error, sent["expression"])
    return outdating(HttpResponse(headers={"HX-Reswap": "none"}), Topic.SAVED_ROLLS)


@for_players("POST")
@counted_as(ROLLS)
def roll_saved(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    saved = get_object_or_404(SavedRoll, member=member, uid=uid)
    manner = _manner(request, member, valid(MannerForm(request.POST)))
    try:
        actions.roll(member, saved.expression, manner, key_of(request), name=saved.name)
    except DiceError as error:
        raise Refusal(error.with_offers) from error
    return done()


@for_players("POST")
def forget_roll(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.forget_roll(member, uid)
    return outdating(HttpResponse(), Topic.SAVED_ROLLS)


def _manner(request: HttpRequest, member: Member, sent: dict[str, Any]) -> Manner:
    return Manner(as_shown(member, request.POST).audience, sent["voice"], sent["character"], sent["faces"].strip())


def _pointing_at(request: HttpRequest, error: DiceError, text: str) -> HttpResponse:
    context: dict[str, object] = {"error": error}
    if (place := error.position) is not None:
        context |= {"before": text[:place][-40:], "at": text[place : place + 1] or " ", "after": text[place + 1 :][:40]}
    return render(request, "play/chat/dice_error.html", context, status=HTTPStatus.UNPROCESSABLE_ENTITY)
