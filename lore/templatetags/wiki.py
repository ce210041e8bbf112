from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns.core.members import Member
from lore.wiki.passages import Parted
from lore.wiki.rendering import inline_passage, render

register = template.Library()


@register.simple_tag
def prose(member: Member, text: str) -> SafeString:
    """Markdown with the campaign's links and dice, and for a GM its secret passages."""
    return render(member, text)


@register.simple_tag
def jotting(member: Member, parted: Parted) -> SafeString:
    """Plain text, and for a GM its secret passages."""
    pieces = parted.pieces() if member.is_gm else [(parted.text, False)]
    drawn = (inline_passage(words) if secret else words for words, secret in pieces)
    return format_html_join("", "{}", ([each] for each in drawn))
