"""Tags that show characters, here and on the pages of `campaigns`, which cannot import this app."""

from dataclasses import replace

from django import template
from django.utils.safestring import SafeString

from campaigns.core.members import Member
from characters.core.visibility import CharacterView, party_for, party_in
from characters.roster.queries import played_everywhere
from foundation.web.drawings import draw

register = template.Library()


@register.inclusion_tag("characters/mine.html", takes_context=True)
def my_characters(context: template.Context) -> dict[str, object]:
    """The user's living characters in every campaign, under a heading; nothing if there are none."""
    return {"played": played_everywhere(context["user"].pk)}


@register.inclusion_tag("characters/party.html", takes_context=True)
def party_cards(context: template.Context) -> dict[str, object]:
    member: Member = context["member"]
    return {"member": member, "campaign": member.campaign, "party": party_for(member)}


@register.simple_tag
def card(character: CharacterView, member: Member) -> SafeString:
    outside = replace(character, sheet=None, notes=None, gm_notes=None)
    return SafeString(draw("characters/card.html", character=outside, viewer=member.viewer))


@register.filter
def owns_one_in_the_party(member: Member) -> bool:
    return any(character.owner_id == member.pk for character in party_in(member.campaign))
