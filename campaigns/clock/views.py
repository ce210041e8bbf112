from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms
from campaigns.clock import actions
from campaigns.clock.forms import MomentForm
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done


@for_gms("GET", "POST")
def set_face(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaigns/clock_set.html", {"form": MomentForm.showing(member.campaign.moment)})
    actions.set_face(member, valid(MomentForm(request.POST))["moment"], key_of(request))
    return done()
