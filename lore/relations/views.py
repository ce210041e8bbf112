from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from campaigns.log.models import Event
from foundation.web.addresses import address_of
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done
from lore.relations import queries
from lore.relations.actions import editing, undoing
from lore.relations.forms import WAYS, RelationForm, WordsForm, ways_for
from lore.relations.models import LONGEST_WORDS, Fact, FactKind
from lore.relations.picking import picked
from lore.relations.visibility import FactView, views_of
from lore.wiki.actions import editing as wiki
from lore.wiki.models import LONGEST_TITLE, Page, PageKind
from lore.wiki.references import key_for
from lore.wiki.visibility import view_for
from rules.text.words import tidy


def undoable(member: Member, step: Event) -> HttpResponse:
    return done(f"{step.body.step_label()}.", undo=address_of("fact_undo", member.campaign.slug, step.uid))


def choices(member: Member, page: Page, kind: str, typed: str = "") -> dict[str, object]:
    """For `relations/picker.html`."""
    matches = queries.pages_called(member, typed, kind=kind, besides=page)
    is_taken = key_for(typed) in (page.sort_key, *(each.sort_key for each in matches))
    offer = {"matches": matches, "typed": typed, "is_taken": is_taken, "new_kind": PageKind(kind)}
    return {"page": view_for(page, member), **offer}


def view_of(member: Member, fact: Fact) -> FactView:
    return views_of(member, Fact.objects.filter(pk=fact.pk))[0]


@for_players("GET", "POST")
def add(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    page = wiki.find_editable(member, uid)
    if request.method != "POST":
        ways = ways_for(page.kind)
        first = next(iter(ways.values()))
        words = {"words": queries.words_for(member), "longest": LONGEST_WORDS}
        context = {"ways": ways, "starts_with_words": first.kind == FactKind.NAMED, **words}
        return render(request, "relations/add.html", context | choices(member, page, first.usual))
    sent, key = valid(RelationForm(request.POST)), key_of(request)
    way = WAYS[sent["way"]]
    editing.require_words(way.kind, sent["words"])  # before a page is made for it
    other = picked(member, sent, kind=way.usual, besides=page, key=key)
    source, target = (other, uid) if way.inward else (uid, other)
    step = editing.relate(member, source, way.kind, target, sent["words"], secret=sent["secret"], key=key)
    return undoable(member, step)


@for_players("GET")
def matches(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    way, typed = WAYS.get(request.GET.get("way", ""), WAYS["in"]), tidy(request.GET.get("name", "")[:LONGEST_TITLE])
    return render(request, "relations/picker.html#matches", choices(member, wiki.find(member, uid), way.usual, typed))


@for_players("GET", "POST")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if request.method == "POST":
        return undoable(member, editing.reword(member, uid, valid(WordsForm(request.POST))["words"], key_of(request)))
    fact = view_of(member, editing.find_editable(member, uid))
    words = queries.words_for(member) if fact.kind == FactKind.NAMED else ()
    return render(request, "relations/edit.html", {"fact": fact, "words": words, "longest": LONGEST_WORDS})


@for_gms("POST")
def set_secret(request: HttpRequest, member: Member, uid: str, *, secret: bool) -> HttpResponse:
    return undoable(member, editing.set_secret(member, uid, secret=secret, key=key_of(request)))


@for_players("POST")
def remove(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return undoable(member, editing.remove(member, uid, key_of(request)))


@for_players("POST")
def retrace(request: HttpRequest, member: Member, uid: str, *, back: bool) -> HttpResponse:
    undoing.retrace(member, uid, back=back, key=key_of(request))
    return done("Undone." if back else "Done again.")
