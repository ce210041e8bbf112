"""The ways between a wiki page and the sheets, tokens and props that it is about."""

from typing import Any

from django import template

from campaigns.core.members import Member
from lore.people.queries import page_for
from lore.wiki.visibility import PageView, view_for
from play.people.queries import pages_made
from play.people.visibility import sheet_and_source
from play.props.visibility import PropView
from rules.sheets import Entry

register = template.Library()
register.simple_tag(page_for)


@register.inclusion_tag("people/facts.html")
def page_facts(member: Member, page: PageView, editable: bool) -> dict[str, object]:
    sheet, source = sheet_and_source(page, member)
    is_open = not member.campaign.archived_at
    return {
        **_reader(member),
        "page": page,
        "sheet": sheet,
        "source": source,
        "editable": editable and is_open,
    }


@register.inclusion_tag("people/buttons.html#character")
def page_button(member: Member, uid: str, *, offer: bool = False) -> dict[str, object]:
    """For a character whom the member can see. With `offer`, a GM can give a page to one that has none."""
    offers = offer and member.is_gm and not member.campaign.archived_at
    return {**_reader(member), "uid": uid, "found": page_for(member, uid), "offer": offers}


@register.inclusion_tag("people/buttons.html#acquaintance", takes_context=True)
def acquaintance_page(context: template.Context, entry: Entry) -> dict[str, object]:
    """On a game's sheet, beside one of `Game.acquaintances`. All of a sheet's share one query."""
    if not context["paper"].editable:
        return {}
    member, uid = context["member"], context["character"].uid
    kept: dict[Any, Any] = context.render_context.dicts[0]
    if acquaintance_page not in kept:
        made = pages_made(member).filter(origin__character__uid=uid).reverse()
        kept[acquaintance_page] = dict(made.values_list("origin__acquaintance", "uid"))
    return {**_reader(member), "uid": uid, "entry": entry, "page_uid": kept[acquaintance_page].get(entry.id)}


@register.inclusion_tag("people/buttons.html#prop")
def prop_page(member: Member, prop: PropView) -> dict[str, object]:
    page = pages_made(member).filter(origin__prop__uid=prop.uid).first()
    return {**_reader(member), "prop": prop, "page": page and view_for(page, member)}


def _reader(member: Member) -> dict[str, object]:
    return {"member": member, "campaign": member.campaign}
