from django import template

from campaigns.core.members import Member
from lore.relations.card import PageFacts
from lore.wiki.visibility import PageView

register = template.Library()


@register.simple_tag
def facts_of(member: Member, page: PageView) -> PageFacts:
    return PageFacts.of(member, page)
