from django.http import HttpRequest, HttpResponse

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from foundation.web.responses import done
from play.fights.actions import turn_taking


@for_players("POST")
def end_turn(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    turn_taking.end_turn(member, uid, request.POST.get("turn", ""))
    return done()


@for_players("POST")
def delay(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    turn_taking.delay(member, uid, request.POST.get("turn", ""))
    return done()


@for_players("POST")
def step_in(request: HttpRequest, member: Member, uid: str, character: str) -> HttpResponse:
    turn_taking.step_in(member, uid, character, request.POST.get("round", ""))
    return done()


@for_players("POST")
def roll_initiative(request: HttpRequest, member: Member, uid: str, character: str) -> HttpResponse:
    turn_taking.roll_initiative(member, uid, character, request.POST, request.POST.get("round", ""))
    return done()


@for_gms("POST")
def roll_the_rest(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    turn_taking.roll_the_rest(member, uid, request.POST.get("round", ""))
    return done()
