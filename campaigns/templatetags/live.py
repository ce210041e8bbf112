from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.core.members import Member
from campaigns.log.entries import cursor_for
from campaigns.stream.regions import REGIONS, drawn

register = template.Library()


@register.simple_tag
def stream_attributes(member: Member) -> SafeString:
    front_page = member.campaign.get_absolute_url()
    return format_html(
        'data-stream="{0}stream" data-regions="{0}regions/" data-cursor="{1}"', front_page, cursor_for(member)
    )


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str) -> SafeString:
    """A region that the stream keeps up to date. Its digest tells the server what this browser has."""
    drawing = drawn(REGIONS[name], context["member"])
    marks = format_html(' data-region="{}" data-digest="{}">', name, drawing.digest)
    return SafeString(str(drawing).replace(">", marks, 1))
