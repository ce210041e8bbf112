from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject

from campaigns.access.guards import for_gms
from campaigns.access.marks import takes_marks
from campaigns.core.members import Member
from campaigns.schedule.queries import next_evening
from campaigns.schedule.zones import LocalTime, reader_zone
from foundation.web.forms import valid
from foundation.web.responses import done, render_live
from lore.clues import visibility as clues
from lore.clues.queries import prepared_for
from lore.clues.visibility import ClueView
from lore.progress_clocks import visibility as progress_clocks
from play.preparation import actions, queries, things
from play.preparation.forms import NotesForm, SearchForm
from play.preparation.models import NEXT, Preparation
from play.preparation.saving import answer_save

PAGE = "play/preparation/page.html"
MOST_CLOCKS = 24


def _with_things(member: Member, preparation: Preparation) -> dict[str, object]:
    return {"preparation": preparation, "things": things.linked(member, preparation.links)}


def _clues(gm: Member, session: int | None) -> list[ClueView]:
    return clues.views_for(gm, prepared_for(gm, session))


def _notes_form(preparation: Preparation, notes: str) -> NotesForm:
    return NotesForm(initial={"preparation": preparation.address, "notes": notes, "base": notes})


@for_gms("GET")
def page(request: HttpRequest, member: Member, uid: str = NEXT) -> HttpResponse:
    preparation = queries.find(member, uid)
    context = _with_things(member, preparation)
    context["clues"] = SimpleLazyObject(lambda: _clues(member, preparation.session_id))
    if "live" in request.GET:
        return render_live(request, PAGE, "linked", context, others=["clue_list"])
    if not preparation.session_id:
        context["last"] = queries.last_prepared(member)
        if evening := next_evening(member.campaign):
            context |= {"evening": evening, "start": LocalTime(evening.starts_at, reader_zone(request))}
    return render(request, PAGE, context | {"form": _notes_form(preparation, preparation.notes)})


@for_gms("GET")
def tonight(request: HttpRequest, member: Member) -> HttpResponse:
    """The live session's or, between sessions, the next one's."""
    return redirect("preparation_of", member.campaign.slug, queries.at_the_table(member).address)


@for_gms("GET")
def at_hand(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "play/preparation/at_hand.html", _with_things(member, queries.at_the_table(member)))


@for_gms("GET")
def plots(request: HttpRequest, member: Member) -> HttpResponse:
    """The clues and progress clocks, for the table."""
    latest = progress_clocks.with_their_pages(member).filter(put_away=False).order_by("-pk")[:MOST_CLOCKS]
    context = {
        "clues": _clues(member, member.campaign.live_session_id),
        "clocks": progress_clocks.views_for(member, latest),
    }
    return render(request, "play/preparation/plots.html", context)


@for_gms("POST")
@takes_marks("notes")
def save_notes(request: HttpRequest, member: Member) -> HttpResponse:
    sent = valid(NotesForm(request.POST))
    preparation, merged = actions.write_notes(member, sent["preparation"], sent["notes"], sent["base"])
    return answer_save(request, f"{PAGE}#notes", "#notes", partial(_notes_form, preparation), sent["notes"], merged)


@for_gms("GET", "POST")
def add(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    words = valid(SearchForm(sent))["words"]
    if request.method == "POST":
        actions.link(member, uid, request.POST.get("thing", ""))
    context = {"offered": things.offered(member, queries.find(member, uid).links, words), "words": words}
    return render(request, f"play/preparation/add.html{'#offered' if 'words' in sent else ''}", context)


@for_gms("POST")
def remove(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.unlink(member, uid, request.POST.get("thing", ""))
    return done()


@for_gms("POST")
def carry_over(request: HttpRequest, member: Member) -> HttpResponse:
    actions.carry_over(member)
    return redirect("preparation", member.campaign.slug)
