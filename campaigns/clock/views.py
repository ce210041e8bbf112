from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.clock import actions
from campaigns.clock.forms import MomentForm
from campaigns.forms import valid
from campaigns.log.keys import key_of
from campaigns.members.access import for_gms, for_members
from campaigns.members.models import Member
from campaigns.methods import require_safe_or_POST
from campaigns.responses import done


@require_safe
@for_members
def face(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/clock.html#face")


@require_safe_or_POST
@for_gms
def set_face(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaigns/clock_set.html", {"form": MomentForm.showing(member.campaign.moment)})
    actions.set_face(member, valid(MomentForm(request.POST))["moment"], key_of(request))
    return done()
