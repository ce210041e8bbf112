from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_members, for_players
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, render_live
from play.loot.actions import shop
from play.loot.forms import BuyForm, ResaleForm, SellForm
from play.loot.holders import Holders
from play.loot.visibility import LootPage
from rules.wares.trade import counted

LONGEST_SEARCH = 120


@for_members("GET")
def price_list(request: HttpRequest, member: Member) -> HttpResponse:
    holders, wares = Holders(member), shop.wares_of(member.campaign)
    sought, group = request.GET.get("search", "")[:LONGEST_SEARCH], request.GET.get("group", "")
    context = {
        "spread": LootPage(holders, request.GET.get("for", "")),
        "currency": holders.currency,
        "has_shop": bool(wares),
        "groups": list(dict.fromkeys(ware.group for ware in wares)),
        "found": shop.search(wares, sought, group),
        "sought": sought,
        "group": group,
    }
    return render_live(request, "play/loot/shop.html", "counter", context, others=["wares"])


@for_players("GET", "POST")
def buy(request: HttpRequest, member: Member, ware_id: str) -> HttpResponse:
    holders, ware = Holders(member), shop.find_ware(member.campaign, ware_id)
    shop.require_open(holders)
    if request.method != "POST":
        form = BuyForm(holders, ware, request.GET.get("for", ""))
        return render(request, "play/loot/buy.html", {"form": form, "ware": ware, "currency": holders.currency})
    data = valid(BuyForm(holders, ware, request.POST.get("buyer", ""), request.POST))
    return done(shop.buy(member, data["buyer"], ware_id, data["count"], data.get("price"), key_of(request)))


@for_players("GET")
def buy_quote(request: HttpRequest, member: Member, ware_id: str) -> HttpResponse:
    holders, ware, quote = Holders(member), shop.find_ware(member.campaign, ware_id), ""
    if (form := BuyForm(holders, ware, request.GET.get("buyer", ""), request.GET)).is_valid():
        data, show = form.cleaned_data, holders.currency.show
        cost = ware.cost(holders.currency, data["count"], data.get("price"))
        left = holders.own(data["buyer"]).sheet.money - cost
        quote = f"{show(cost)} in all, " + (f"which leaves {show(left)}" if left >= 0 else f"{show(-left)} too much")
    return render(request, "play/loot/quote.html", {"quote": quote})


@for_players("GET", "POST")
def sell(request: HttpRequest, member: Member, uid: str, item_id: str) -> HttpResponse:
    holders = Holders(member)
    seller = holders.own(uid)
    shop.require_open(holders)
    if request.method != "POST":
        context = {"form": SellForm(holders), "item": seller.item(item_id), "name": seller.name, "uid": uid}
        return render(request, "play/loot/sell.html", context)
    data = valid(SellForm(holders, request.POST))
    return done(shop.sell(member, uid, item_id, data["count"], data.get("price"), key_of(request)))


@for_players("GET")
def sell_quote(request: HttpRequest, member: Member, uid: str, item_id: str) -> HttpResponse:
    holders, quote = Holders(member), ""
    item = holders.own(uid).item(item_id)
    if (form := SellForm(holders, request.GET)).is_valid():
        count, price = form.cleaned_data["count"], form.cleaned_data.get("price")
        price = shop.offer_for(holders, item, count) if price is None else price
        quote = f"The shop offers {holders.currency.show(price) if price else 'nothing'} for {counted(item, count)}"
    return render(request, "play/loot/quote.html", {"quote": quote})


@for_gms("POST")
def set_open(request: HttpRequest, member: Member) -> HttpResponse:
    shop.set_open(member, is_open=request.POST.get("open") == "yes")
    return done()


@for_gms("POST")
def set_resale(request: HttpRequest, member: Member) -> HttpResponse:
    percent = valid(ResaleForm(request.POST))["percent"]
    shop.set_resale(member, percent)
    return done(f"The shop now pays {percent}% of the list price.")
