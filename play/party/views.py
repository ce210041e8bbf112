from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.members.access import for_gms
from campaigns.members.models import Member
from campaigns.responses import render_live
from play.moves.offers import moves_for
from play.party.overview import overview_for
from rules.moves import Use


@require_safe
@for_gms
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"overview": overview_for(member), "decrees": moves_for(member.campaign.rulebook, Use.GM)}
    return render_live(request, "play/party/overview.html", "party", context)
