from django import template
from django.utils.safestring import SafeString

from campaigns.core.members import Member
from lore.wiki.rendering import render

register = template.Library()


@register.simple_tag
def prose(member: Member, text: str) -> SafeString:
    """Markdown with the campaign's links and dice, and for a GM its secret passages."""
    return render(member, text)
