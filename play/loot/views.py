from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_members, for_players
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, render_live
from play.loot.actions import trading, undoing
from play.loot.actions.shop import wares_of
from play.loot.forms import AwardForm, MoveForm, SplitForm, StripForm
from play.loot.holders import Holders
from play.loot.ledger import ledger_of
from play.loot.models import STASH
from play.loot.visibility import LootPage


@for_members("GET")
def loot(request: HttpRequest, member: Member) -> HttpResponse:
    holders = Holders(member)
    context = {"spread": LootPage(holders, request.GET.get("for", "")), "has_shop": bool(wares_of(member.campaign))}
    return render_live(request, "play/loot/loot.html", "spread", context | {"currency": holders.currency})


@for_members("GET")
def ledger(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    holders = Holders(member)
    holder = holders.stash if uid == STASH else holders.own(uid)
    before = request.GET.get("before", "").replace("\0", "")
    context = {
        "uid": holder.uid,
        "name": holder.name,
        "balance": holder.sheet.money,
        "ledger": ledger_of(member, holder, holders.currency, before),
        "before": before,
        "currency": holders.currency,
    }
    return render_live(request, "play/loot/ledger.html", "ledger", context)


@for_players("GET", "POST")
def move(request: HttpRequest, member: Member, uid: str, item_id: str = "") -> HttpResponse:
    holders = Holders(member)
    source = holders.source(uid)
    if request.method != "POST":
        item = source.item(item_id) if item_id else None
        form = MoveForm(holders, source, item=bool(item), alone=item is not None and item.quantity == 1)
        verb = "Take" if source.is_stash or source.fallen else "Give"
        holding = f"{item.quantity:,}" if item else holders.currency.show(source.sheet.money)
        context = {"verb": verb, "item": item, "name": source.name, "holding": holding, "form": form}
        return render(request, "play/loot/move.html", context)
    data = valid(MoveForm(holders, source, request.POST, item=bool(item_id)))
    parcel = trading.Parcel(data.get("amount", 0), item_id, data.get("count") or 1)
    return done(trading.move(member, uid, data["to"], parcel, data["reason"], key_of(request)))


@for_players("GET", "POST")
def strip(request: HttpRequest, member: Member) -> HttpResponse:
    holders = Holders(member)
    if request.method != "POST":
        bodies = {uid: holders.source(uid).name for uid in request.GET.getlist("body")}
        return render(request, "play/loot/strip.html", {"form": StripForm(holders), "bodies": bodies})
    target = valid(StripForm(holders, request.POST))["to"]
    return done(trading.strip(member, request.POST.getlist("body"), target, key_of(request)))


@for_players("GET", "POST")
def split(request: HttpRequest, member: Member) -> HttpResponse:
    holders = Holders(member)
    if request.method != "POST":
        return render(request, "play/loot/split.html", {"form": SplitForm(holders)})
    data = valid(SplitForm(holders, request.POST))
    return done(trading.split(member, data["amount"], data["among"], key_of(request)))


@for_players("GET")
def split_quote(request: HttpRequest, member: Member) -> HttpResponse:
    holders, quote = Holders(member), ""
    if (form := SplitForm(holders, request.GET)).is_valid():
        share, remainder = divmod(form.cleaned_data["amount"], len(set(form.cleaned_data["among"])))
        left_over = f", and {holders.currency.show(remainder)} stays in the stash" if remainder else ""
        quote = f"{holders.currency.show(share)} each{left_over}"
    return render(request, "play/loot/quote.html", {"quote": quote})


@for_gms("GET", "POST")
def award(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return render(request, "play/loot/award.html", {"form": AwardForm(Holders(member))})
    data = valid(form := AwardForm(Holders(member), request.POST))
    gift = trading.Award(data["amount"] or 0, form.item(), data["count"] or 1, data["reason"])
    return done(trading.award(member, data["to"], gift, key_of(request)))


@for_gms("POST")
def allow_looting(request: HttpRequest, member: Member) -> HttpResponse:
    trading.allow_looting(member, allowed=request.POST.get("allowed") == "yes")
    return done()


@for_players("POST")
def undo(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    undoing.undo(member, uid)
    return done()
