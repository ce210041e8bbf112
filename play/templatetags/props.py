"""Tags for a prop's templates, which also use the `field` tag from `sheets`."""

from typing import Any

from django import template

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from characters.core.models import Character
from play.moves import prop_offers
from play.props import visibility
from rules.moves import Actor
from rules.props import PropKind

register = template.Library()


@register.simple_tag
def prop_kinds(member: Member) -> list[PropKind[Any]]:
    return visibility.kinds_for(member)


@register.simple_tag
def prop_buttons(prop: visibility.PropView, character: Character) -> list[prop_offers.PropButton]:
    actor = Actor(character.uid, character.name, character.sheet)
    return prop_offers.buttons(prop.book, prop.kind, prop.document.sheet, actor)


@register.inclusion_tag("play/props/tool.html#button", takes_context=True)
def tool(
    context: template.Context, slug: str, subject: str = "", label: str = "", icon: str = "", of: str = ""
) -> dict[str, object]:
    """A button for one of the GM's tools. `of` names its subject to screen readers."""
    prop: visibility.PropView = context["prop"]
    chosen = prop.kind.tool(slug)
    words = {"label": label or chosen.title, "icon_name": icon, "of": of}
    return {"campaign": context["campaign"], "prop": prop, "tool": chosen, "subject": subject, **words}


@register.filter
def on_the_clock(seconds: int, campaign: Campaign) -> str:
    return str(campaign.moment_at(seconds))
