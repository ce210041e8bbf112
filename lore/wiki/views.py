from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject

from campaigns.access.guards import for_members, for_players
from campaigns.core.members import Member
from foundation.db.restorable import RESTORABLE_FOR
from foundation.web.responses import render_live
from lore.wiki import links, listing, rendering
from lore.wiki.actions import editing
from lore.wiki.attachments import missing_from
from lore.wiki.embedding import EmbedGatherer
from lore.wiki.models import Page, PageKind, Readership
from lore.wiki.statuses import statuses_for
from lore.wiki.visibility import view_for

MOST_BACKLINKS = 20


@for_members("GET")
def index(request: HttpRequest, member: Member) -> HttpResponse:
    linked = editing.find(member, uid) if (uid := request.GET.get("to")) else None
    asked = {name: request.GET.get(name, "") for name in ("kind", "tag", "name", "status")}
    context = {
        "listed": listing.batch_of(
            member, listing.filtered(member, **asked, linked=linked), request.GET.get("after", "")
        ),
        "kinds": list(PageKind),
        "statuses": statuses_for(PageKind.PERSON) if asked["kind"] == PageKind.PERSON else (),
        "lately": SimpleLazyObject(lambda: listing.lately_changed(member)),
        "narrowed": any(request.GET.get(name) for name in ("tag", "name", "status", "to", "after")),
        "linked": linked and view_for(linked, member),
    }
    return render_live(request, "wiki/index.html", "listing", context)


@for_members("GET")
def tags(request: HttpRequest, member: Member) -> HttpResponse:
    shown, secret = listing.tags_for(member)
    return render(request, "wiki/tags.html", {"tags": shown, "secret_tags": secret})


@for_members("GET")
def page(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    shown = editing.find(member, uid)
    written = shown.text or (shown.passages if member.is_gm else shown.parted.told_to(member.uid))
    names_readers = member.is_gm and shown.audience == Readership.CHOSEN
    drawn = EmbedGatherer(member, in_public=False).gather(shown.parted, shown, links.keys_of(shown))
    keys = links.keys_meaning(member, shown, drawn.targets.meanings)
    context = {
        "page": replace(view_for(shown, member), lacks=missing_from(shown)),
        "body": rendering.markup_of(member, drawn) if written else "",
        "changed_at": shown.changed_for(member),
        "backlinks": listing.batch_of(
            member, links.backlinks(member, shown, keys=keys, most_links=5 * MOST_BACKLINKS), size=MOST_BACKLINKS
        ),
        "readers": shown.readers.values_list("member__name", flat=True) if names_readers else (),
        "keys": keys,
        "editable": shown.is_editable_by(member),
        "kept": shown.is_kept_by(member),
    }
    return render_live(request, "wiki/page.html", "article", context)


@for_players("GET")
def deleted(request: HttpRequest, member: Member) -> HttpResponse:
    listed = listing.batch_of(member, Page.objects.restorable_by(member), request.GET.get("after", ""))
    return render(request, "wiki/deleted.html", {"listed": listed, "days": RESTORABLE_FOR.days})
