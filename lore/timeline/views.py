from django.http import HttpRequest, HttpResponse

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from foundation.web.responses import render_live
from lore.timeline.ordering import Sort
from lore.timeline.paging import TODAY, timeline_for


@for_members("GET")
def timeline(request: HttpRequest, member: Member) -> HttpResponse:
    only, asked = next((each for each in Sort if each == request.GET.get("only")), None), request.GET.get("page")
    shown = timeline_for(member, asked, only)
    context = {
        "timeline": shown,
        "sorts": list(Sort),
        "only": only,
        "query": f"only={only}&" if only else "",
        "number": TODAY if asked == TODAY else shown.page.number,
        "editable": member.is_gm and not member.campaign.archived_at,
    }
    return render_live(request, "timeline/page.html", "story", context)
