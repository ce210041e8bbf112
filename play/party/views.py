from django.http import HttpRequest, HttpResponse

from campaigns.access.guards import for_gms
from campaigns.core.members import Member
from foundation.web.responses import render_live
from play.party.overview import overview_for
from rules.moves import Use


@for_gms("GET")
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "overview": overview_for(member),
        "gm_moves": member.campaign.game.moves_in_use(member.campaign.rulebook, Use.GM),
    }
    return render_live(request, "play/party/overview.html", "party", context)
